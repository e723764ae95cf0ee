#pragma once

#include <optional>
#include <string>
#include <string_view>
#include "insanity/stats.hpp"
#include "sat/cnf.hpp"

namespace insanity::sat {

/// Reads what a solver printed: the `s`, `v` and `o` lines of the SAT, MaxSAT and pseudo-Boolean
/// competitions, MiniSat's result file, or the answer of SCIP, HiGHS or CBC.
/// Keeps the first `variable_count` variables. Output with nothing but comments is `unknown`.
/// Throws `InputError`, naming `source`, for text that is none of these or that contradicts itself.
Answer parse_solver_output(std::string_view text, std::size_t variable_count,
                           const std::string& source);

/// The counts that a solver's closing statistics give in full.
Stats parse_solver_counts(std::string_view text);

/// The number after the first word "version" or "HiGHS" in a solver's opening lines, or nothing.
std::string parse_solver_version(std::string_view text);

/// `parse_solver_output` for the log or the solution file of SCIP, HiGHS or CBC, and nothing for
/// text that has none of their status lines.
std::optional<Answer> parse_mip_output(std::string_view text, std::size_t variable_count,
                                       const std::string& source);

}  // namespace insanity::sat
