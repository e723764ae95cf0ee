#pragma once

#include "app/cli/run.hpp"
#include "insanity/solve.hpp"

namespace insanity::cli {

/// Prints a result, and gives the exit code for it.
ExitCode print_verdict(const Puzzle& puzzle, const Result& result, Run& run);

}  // namespace insanity::cli
