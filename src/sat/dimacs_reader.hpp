#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sat/cnf.hpp"

namespace insanity::sat {

struct StoredCnf {
  std::size_t variable_count = 0;
  std::vector<std::vector<Lit>> clauses;
};

inline constexpr std::size_t max_stored_variables = 10'000'000;

/// Reads DIMACS CNF as it occurs: comments anywhere, clauses over several lines, and SATLIB's `%`
/// trailer. Throws `InputError`, with `source` and the line, also if the header's counts are false.
StoredCnf parse_dimacs(std::string_view text, const std::string& source);

}  // namespace insanity::sat
