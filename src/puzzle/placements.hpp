#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "insanity/solve.hpp"
#include "puzzle/factor_pair.hpp"

namespace insanity {

enum class Remedy : std::uint8_t { leave_out, repaint };

/// One way to place a piece, or to leave it out.
using Option = std::uint8_t;
/// An option for each piece.
using Layout = std::vector<Option>;
using OptionSet = std::uint32_t;

inline constexpr std::size_t most_options = 25;

inline Option first_of(OptionSet options) {
  return static_cast<Option>(std::countr_zero(options));
}

/// A puzzle as a cost to minimize. An option puts a piece's faces into slots, each of which
/// is a color on a group of sides: on an axis of cubes or `prism:4`, where it has room for two, or
/// on one side of other prisms. A layout costs 1 for each face beyond a slot's room, and 1 for each
/// piece left out.
///
/// Such a face can be repainted in a color that its side lacks, or its piece left out. So the least
/// cost is the fewest faces to repaint, or with the option to leave pieces out, the fewest of
/// those.
class Placements {
 public:
  Placements(const Puzzle& puzzle, Remedy remedy);
  /// As cubes to repaint, which may not show their dead edges.
  explicit Placements(const PairGraph& graph);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::size_t pieces() const { return faces_.size() / face_count_; }
  [[nodiscard]] std::size_t colors() const { return colors_; }
  [[nodiscard]] std::span<const Color> faces(std::size_t piece) const {
    return std::span(faces_).subspan(piece * face_count_, face_count_);
  }
  [[nodiscard]] std::size_t slots() const { return colors_ * groups_; }
  [[nodiscard]] std::size_t groups() const { return groups_; }
  [[nodiscard]] int room() const { return static_cast<int>(sides_ / groups_); }

  /// The options that place a piece come first. The one after them leaves it out.
  [[nodiscard]] Option left_out() const { return static_cast<Option>(rotations_.size()); }
  [[nodiscard]] bool may_leave_out() const { return remedy_ == Remedy::leave_out; }
  [[nodiscard]] Option options() const {
    return static_cast<Option>(left_out() + (may_leave_out() ? 1 : 0));
  }
  /// The options that show the same faces as this one.
  [[nodiscard]] OptionSet showing_same(Option option) const { return showing_same_[option]; }

  /// The options that show no dead edge and can obey the rules. No other may be placed or priced.
  [[nodiscard]] OptionSet allowed(std::size_t piece) const {
    return allowed_.empty() ? (OptionSet{1} << options()) - 1 : allowed_[piece];
  }

  /// Calls `visit` with the slot of each face that the option shows.
  void for_each_slot(std::size_t piece, Option option, const auto& visit) const {
    if (option == left_out()) return;
    const Color* colors = faces(piece).data();
    for (const auto [face, group] : std::span(shown_).subspan(option * sides_, sides_))
      visit((colors[face] * groups_) + group);
  }

  /// A layout that costs no more than these rotations do.
  [[nodiscard]] Layout layout_of(const Tower& rotations) const;
  [[nodiscard]] Layout layout_of(const FactorPair& factors) const;
  /// The pieces that are placed, turned so that no more faces repeat on a side than exceed a slot.
  [[nodiscard]] Stack stack_of(const Layout& layout) const;

 private:
  struct Shown {
    std::uint8_t face;
    std::uint8_t group;
    auto operator<=>(const Shown&) const = default;
  };

  Placements(Shape shape, std::size_t colors, Remedy remedy);

  Shape shape_;
  std::size_t colors_;
  Remedy remedy_;
  std::size_t face_count_;
  std::size_t sides_;
  std::size_t groups_;
  /// For each option a rotation, and its faces; for each rotation its option.
  std::vector<Rotation> rotations_;
  std::vector<Shown> shown_;
  std::vector<Option> option_of_;
  std::vector<OptionSet> showing_same_;
  std::vector<Color> faces_;
  /// Empty if all options are.
  std::vector<OptionSet> allowed_;
  /// Only for a graph: `PairGraph::of_prisms`, and under rules `PairGraph::allowed`.
  bool of_prisms_ = false;
  std::vector<RotationSet> rotations_left_;
};

/// A layout, with its cost and how full each slot is.
class Loads {
 public:
  /// The placements must outlive this.
  Loads(const Placements& placements, const Layout& layout);
  /// With so many pieces, all lifted.
  Loads(const Placements& placements, std::size_t pieces);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] int cost() const { return cost_; }
  [[nodiscard]] int load(std::size_t slot) const { return loads_[slot]; }

  /// Takes a piece away, until `place` is called for it.
  void lift(std::size_t piece) {
    cost_ -= layout_[piece] == placements_->left_out() ? 1 : 0;
    placements_->for_each_slot(piece, layout_[piece],
                               [&](std::size_t slot) { cost_ -= --loads_[slot] >= room_ ? 1 : 0; });
  }

  void place(std::size_t piece, Option option) {
    layout_[piece] = option;
    cost_ += option == placements_->left_out() ? 1 : 0;
    placements_->for_each_slot(piece, option,
                               [&](std::size_t slot) { cost_ += loads_[slot]++ >= room_ ? 1 : 0; });
  }

  /// What placing a lifted piece would add to the cost.
  [[nodiscard]] int price(std::size_t piece, Option option) const {
    int price = option == placements_->left_out() ? 1 : 0;
    // Only two faces of one axis can go into one slot, and they come in a row.
    std::size_t last = SIZE_MAX;
    placements_->for_each_slot(piece, option, [&](std::size_t slot) {
      price += loads_[slot] + (slot == last ? 1 : 0) >= room_ ? 1 : 0;
      last = slot;
    });
    return price;
  }

 private:
  const Placements* placements_;
  int room_;
  Layout layout_;
  std::vector<int> loads_;
  int cost_ = 0;
};

}  // namespace insanity
