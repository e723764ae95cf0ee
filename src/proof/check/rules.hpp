#pragma once

#include <map>
#include <vector>

#include "proof/check/observer.hpp"

namespace insanity::proof {

/// The rotations that are left for each piece, and the rules of docs/proofs.md that take some away.
/// Invariant: no rule takes away a rotation of a tower that is within those left.
class Rules {
 public:
  /// Starts in view 1, with all rotations that the puzzle's own rules allow.
  Rules(const Puzzle& puzzle, Observer& observer);

  [[nodiscard]] bool refuted() const { return refuted_; }
  [[nodiscard]] std::size_t groups() const { return view_->groups; }

  /// Leaves a piece only these rotations. `force_moves` must follow.
  void restrict(std::size_t piece, Mask mask);
  void force_moves();

  /// Forgets the other pieces for good, and goes to view 1.
  void keep(std::vector<std::size_t> pieces);
  /// Requires a number that divides the sides.
  void view(std::size_t groups);
  /// Takes a weight for each item of the view.
  void weigh(std::span<const std::int64_t> weights);
  /// Takes different colors.
  void sum_parity(std::span<const std::size_t> colors);

  struct Mark {
    std::size_t changes, groups;
    bool refuted;
  };
  [[nodiscard]] Mark mark() const { return {changes_.size(), groups(), refuted_}; }
  /// Requires that only finer views were entered since the mark.
  void undo(Mark mark);

 private:
  /// Holds if the piece has one of these rotations.
  struct Fact {
    std::uint32_t piece;
    Mask mask;
  };
  /// At most `limit` of the facts hold. Those of one piece are in a row, each implying those
  /// before.
  struct Bound {
    std::vector<Fact> facts{};
    std::int64_t limit = 0;
    std::int64_t most_of_one_piece = 0;

    bool queued = false;
  };
  /// The sides in groups, where item `color * groups + group` is a color on a side of that group.
  struct View {
    std::size_t groups = 0;
    /// The sets of rotations that put the same faces in each group.
    std::vector<Mask> classes{};
    /// For each kept piece, class and side.
    std::vector<std::uint32_t> items{};
    /// For each item, its most and then its least.
    std::vector<Bound> bounds{};
    /// For each piece, the masks of its facts with their bounds.
    std::vector<std::vector<std::pair<Mask, std::uint32_t>>> facts_of{};
  };

  [[nodiscard]] View make_view(std::size_t groups) const;
  [[nodiscard]] std::int64_t certain(const Bound& bound) const;
  void enforce(std::uint32_t index);

  const Puzzle& puzzle_;
  Observer& observer_;
  std::size_t sides_;
  std::vector<Mask> left_;
  /// What `restrict` has replaced.
  std::vector<Fact> changes_;
  bool refuted_ = false;
  std::vector<std::size_t> kept_;
  std::map<std::size_t, View> views_;
  View* view_ = nullptr;
  /// The bounds that may force a move.
  std::vector<std::uint32_t> queue_;
  std::vector<std::int64_t> losses_;
};

}  // namespace insanity::proof
