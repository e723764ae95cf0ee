#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "insanity/puzzle.hpp"
#include "puzzle/refutation.hpp"
#include "support/budget.hpp"
#include "support/groups.hpp"

namespace insanity {

/// One side of a tower gives each cube a color of its own: it is a matching. So where k cubes have
/// fewer than k colors there is no tower (Hall's theorem), and where they have just k, no other
/// cube can show those. This is Regin's filter for all-different (AAAI 1994). Invariant: some
/// matching gives a color to a cube exactly when the cube and the color's owner are in one strong
/// component.
class ColorMatching {
 public:
  /// `choices` lists the colors of each cube, and must outlive this.
  ColorMatching(const Groups& choices, std::size_t color_count, const Budget& budget);

  /// Cubes with one color fewer than their number, ascending; or none, if all cubes are matched.
  [[nodiscard]] const std::vector<std::size_t>& crowded_cubes() const { return crowded_; }

  /// Requires that no cubes are crowded.
  [[nodiscard]] Color color_of(std::size_t cube) const { return color_of_[cube]; }

  /// Unless cubes are crowded, the members below need this first.
  void find_components(const Budget& budget);

  /// Whether some side can show this color of this cube. Requires that no cubes are crowded.
  [[nodiscard]] bool can_show(std::size_t cube, Color color) const {
    return component_[cube] == component_[owner_[color]];
  }

  /// Weights for the colors that prove the same: that the cubes are crowded, or else all that
  /// `can_show` denies.
  [[nodiscard]] std::vector<std::int64_t> weights() const;

 private:
  bool augment(std::vector<std::uint32_t> roots, const Budget& budget);

  const Groups& choices_;
  /// The index after the last cube: it owns the free colors, and can give way to any cube.
  std::uint32_t nobody_;
  std::vector<Color> color_of_;
  std::vector<std::uint32_t> owner_;
  std::vector<std::size_t> crowded_;
  /// Cubes in one component can pass their colors round. Each is numbered after all that it
  /// reaches.
  std::vector<std::uint32_t> component_;
};

/// Why there is no tower, if some cubes have fewer colors than their number.
std::optional<Refutation> refute_by_matching(const Puzzle& puzzle, const Budget& budget);

}  // namespace insanity
