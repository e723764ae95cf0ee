#pragma once

#include "insanity/solve.hpp"

namespace insanity {

/// Throws `InputError` for options that contradict each other or the shape.
void check_options(const Shape& shape, const SolveOptions& options);

}  // namespace insanity
