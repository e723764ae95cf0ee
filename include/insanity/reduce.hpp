#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include "insanity/solve.hpp"

namespace insanity {

enum class Problem : std::uint8_t {
  cnf,          ///< satisfiability, in DIMACS
  exact_cover,  ///< Knuth's DLX text: a line of items, then one set a line
};

/// What a stored result says of the problem. Without a tower, its status is an unchecked claim.
struct Lifted {
  Status status = Status::unknown;
  std::vector<bool> values{};
};

/// Another problem as a puzzle of n cubes and n colors, with n linear in the problem's size.
class Reduction {
 public:
  /// Reads the problem, which may be compressed.
  /// Throws `InputError` with `source`, the line and the cause.
  Reduction(Problem problem, std::istream& in, const std::string& source = "input");

  /// Has a tower exactly when the problem has a solution.
  [[nodiscard]] const Puzzle& puzzle() const;

  /// The value of each variable, or whether each set is chosen, checked against the problem.
  /// Throws `InputError` if `tower` does not solve the puzzle.
  [[nodiscard]] std::vector<bool> lift(const Tower& tower) const;
  /// The same for what `write_result` wrote. Throws `InputError` if it is for another puzzle.
  [[nodiscard]] Lifted lift(std::istream& result, const std::string& source) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace insanity
