#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "make/reductions/gadgets.hpp"

namespace insanity {

/// A problem whose solution is a truth value for each of its choices.
class SourceProblem {
 public:
  virtual ~SourceProblem() = default;

  /// Adds constraints that hold exactly for its solutions, and returns a variable for each choice.
  virtual std::vector<Term> build(Gadgets& gadgets) const = 0;

  /// Checks values against the problem as it was read, without the gadgets.
  [[nodiscard]] virtual std::optional<std::string> find_fault(
      const std::vector<bool>& values) const = 0;
};

/// These throw `InputError` with `source`, the line and the cause.
std::unique_ptr<SourceProblem> parse_cnf(std::string_view text, const std::string& source);
std::unique_ptr<SourceProblem> parse_exact_cover(std::string_view text, const std::string& source);

}  // namespace insanity
