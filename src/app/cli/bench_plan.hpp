#pragma once

#include "app/bench/experiment.hpp"
#include "app/cli/arguments.hpp"

namespace insanity::cli {

/// The runs that the flags of `bench` ask for. Throws `InputError` if one of them cannot be made.
bench::Plan plan_from(const Arguments& arguments);

}  // namespace insanity::cli
