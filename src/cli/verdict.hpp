#pragma once

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "insanity/solve.hpp"

namespace insanity::cli {

/// Prints a result, for people or with `--json`, commits it, and gives the exit code for it.
ExitCode print_verdict(const Puzzle& puzzle, const Result& result, const Arguments& arguments,
                       Output& output);

/// Commits the output, unless the run was interrupted and that would replace a file.
void commit_unless_interrupted(Output& output);

}  // namespace insanity::cli
