#pragma once

#include <bit>
#include <vector>

#include "puzzle/side_occupancy.hpp"
#include "search/space.hpp"
#include "support/groups.hpp"

namespace insanity {

/// A puzzle as exact cover (Knuth, TAOCP 7.2.2.1). An option is a rotation of a piece. Its items
/// are that piece, and each side with the color that it shows there. Every piece must be covered
/// once, and so must the items of a primary color. Those of the other colors may stay uncovered.
class Cover {
 public:
  /// A face of a piece, as one number.
  using Face = std::uint32_t;
  static constexpr std::size_t piece_of(Face face) { return face / 16; }
  static constexpr std::size_t index_of(Face face) { return face % 16; }

  static constexpr OptionId option_id(std::size_t piece, unsigned rotation) {
    return static_cast<OptionId>((32 * piece) + rotation);
  }
  static constexpr Choice choice_of(OptionId option) { return {option / 32, 1U << (option % 32)}; }
  /// What a decision leaves to its piece.
  static constexpr RotationSet kept_by(Decision decision) {
    const RotationSet rotation = choice_of(decision.option).rotations;
    return decision.select ? rotation : ~rotation;
  }

  /// The puzzle must outlive this.
  Cover(const Puzzle& puzzle, Goal goal, const Budget& budget,
        std::span<const RotationSet> kept = {});

  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  /// Those that may show.
  [[nodiscard]] std::span<const Face> faces_of(Color color) const { return faces_[color]; }
  [[nodiscard]] bool is_primary(Color color) const {
    return tight_ ? !faces_[color].empty()
                  : all_show_ && faces_[color].size() >= puzzle_.shape().side_count();
  }

  /// The rotations that bring a piece's face to a position.
  [[nodiscard]] RotationSet bringing(std::size_t face, std::size_t position) const {
    return bringing_[face][position];
  }

  /// For each piece, one of each set of rotations that look alike.
  [[nodiscard]] const std::vector<RotationSet>& options() const { return options_; }
  /// The same, but unless the goal is a proof or rules forbid that, the anchor stands still, so
  /// that no tower comes again turned as a whole.
  [[nodiscard]] std::vector<RotationSet> options_around(std::size_t anchor) const;

 private:
  const Puzzle& puzzle_;
  Goal goal_;
  Groups faces_;
  /// Whether no color is spare, and whether all faces are known to show.
  bool tight_ = false;
  bool all_show_;
  std::array<std::array<RotationSet, 12>, 12> bringing_{};
  std::vector<RotationSet> options_;
};

/// The tower at a leaf. Throws `CheckError` unless each piece has just one rotation left.
Tower tower_of(std::span<const RotationSet> left);

}  // namespace insanity
