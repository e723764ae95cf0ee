#pragma once

#include <string>

#include "insanity/solve.hpp"

// What a paper must state about a run.
namespace insanity::bench {

/// The processor and the system, and never the machine's name.
std::string describe_host();

/// A hash of the running program's file, so that another source, compiler or flag gives another.
/// It starts with a letter, so that no spreadsheet takes it for a number.
std::string describe_build();

/// Of what decides with these options. It is empty for an outside solver that is not known to
/// answer `--version`, since any other program might take that for a file.
std::string solver_version_of(const SolveOptions& options);

}  // namespace insanity::bench
