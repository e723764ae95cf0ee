#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sat/cnf.hpp"

namespace insanity::sat {

/// `parse_solver_output` for the log or the solution file of SCIP, HiGHS or CBC, and nothing for
/// text that has none of their status lines.
std::optional<Answer> parse_mip_output(std::string_view text, std::size_t variable_count,
                                       const std::string& source);

}  // namespace insanity::sat
