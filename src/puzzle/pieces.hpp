#pragma once

#include <span>
#include <string>
#include <string_view>

#include "insanity/solve.hpp"
#include "support/interner.hpp"

namespace insanity {

/// As `require_cubes`, but square prisms that may be turned over pass too.
void require_pair_graph(const Shape& shape, std::string_view what);

/// "the front side", or for a prism "side 1".
std::string side_name(const Shape& shape, std::size_t side);

/// The puzzle in which color 0 is named 1, and so on.
Puzzle named_by_numbers(std::vector<Color> faces, std::size_t colors, const Shape& shape);

/// The puzzle of these cubes alone, in this order and with their rules. Its cost does not depend on
/// the others.
Puzzle select_cubes(const Puzzle& puzzle, std::span<const std::size_t> cubes);

/// Looks up the colors that a user names. Case matters only if it does in the puzzle, which must
/// outlive this.
class ColorFinder {
 public:
  explicit ColorFinder(const Puzzle& puzzle) : puzzle_(puzzle) {}
  std::optional<Color> find(const std::string& name);

 private:
  const Puzzle& puzzle_;
  Interner exact_, folded_;
  bool case_matters_ = false;
};

/// The cubes that are not in the stack, ascending.
std::vector<std::size_t> left_out_of(const Stack& stack, const Puzzle& puzzle);

}  // namespace insanity
