#pragma once

#include <string>

#include "bench/record.hpp"

namespace insanity::cli {

/// Reads a CSV of `bench`, and warns of a last line that was cut off.
bench::Records load_runs(const std::string& path);

}  // namespace insanity::cli
