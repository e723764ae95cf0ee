#pragma once

#include <string>
#include <string_view>

#include "sat/cnf.hpp"

namespace insanity::sat {

/// Reads what a solver printed: the competition's `s` and `v` lines, or MiniSat's result file.
/// Keeps the first `variable_count` variables. Output with nothing but comments is `unknown`.
/// Throws `InputError`, naming `source`, for text that is neither or that contradicts itself.
Answer parse_solver_output(std::string_view text, std::size_t variable_count,
                           const std::string& source);

}  // namespace insanity::sat
