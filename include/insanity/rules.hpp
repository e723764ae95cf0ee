#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "insanity/puzzle.hpp"

// Rules as text, which numbers pieces from 1. `Puzzle::under` checks them against a puzzle.
namespace insanity {

/// Reads such as `3:front=R`. Throws `InputError` for anything else.
[[nodiscard]] Rule parse_rule(std::string_view text, bool required);

/// Reads lines such as `require 3:front=R` and `forbid 3:left=G`, with comments after `#`. Throws
/// `InputError`, with `source` and the line, for any other.
[[nodiscard]] std::vector<Rule> read_rules(std::istream& in, const std::string& source = "rules");

}  // namespace insanity
