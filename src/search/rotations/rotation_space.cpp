#include "search/rotations/rotation_space.hpp"

#include <algorithm>
#include <numeric>

#include "search/walk/cut.hpp"
#include "support/parallel.hpp"
#include "support/tuning.hpp"

namespace insanity {
namespace {

/// The pieces, from the one that is likely to make the best anchor. That one shares several colors
/// with some other pieces, which it so leaves little choice.
std::vector<std::size_t> anchors_of(const Cover& cover) {
  const Puzzle& puzzle = cover.puzzle();
  if (puzzle.ruled()) return {puzzle.rules().front().piece};
  std::vector<std::size_t> pieces(std::min(puzzle.cube_count(), lanes::max_pieces));
  std::iota(pieces.begin(), pieces.end(), 0);
  std::vector<std::size_t> pulls(pieces.size());
  std::vector<std::size_t> met(pieces.size());
  for (const std::size_t piece : pieces) {
    std::ranges::fill(met, 0);
    for (const Color color : puzzle.faces(piece)) {
      for (const Cover::Face face : cover.faces_of(color)) {
        const std::size_t other = Cover::piece_of(face);
        if (other >= pieces.size()) break;
        if (other != piece) pulls[piece] += met[other]++;
      }
    }
  }
  std::ranges::stable_sort(pieces, std::greater(), [&](std::size_t piece) { return pulls[piece]; });
  return pieces;
}

/// A cube's many rotations leave the weights too much room, and so do many spare colors.
bool weights_pay(const Puzzle& puzzle) {
  const std::size_t pieces = puzzle.cube_count();
  const auto sides = static_cast<double>(puzzle.shape().side_count());
  return !puzzle.shape().is_cube() && pieces >= tuning::least_weighed_prisms &&
         pieces <= lanes::max_pieces &&
         static_cast<double>(puzzle.color_count()) <
             tuning::walking_colors_per_side * (sides + 2) * static_cast<double>(pieces);
}

class RotationSpace : public Space {
 public:
  RotationSpace(const Puzzle& puzzle, Goal goal, const Budget& budget,
                std::span<const RotationSet> kept)
      : cover_(puzzle, goal, budget, kept),
        goal_(goal),
        anchors_(anchors_of(cover_)),
        in_lanes_(weights_pay(puzzle)) {}

  [[nodiscard]] Traits traits() const override {
    return {.engine = Engine::cover,
            .stage = "searching rotations",
            .pieces = cover_.puzzle().cube_count(),
            .open_pieces = cover_.puzzle().cube_count(),
            // Outside the lanes, a cut goes down from the root again for each node.
            .most_cheap_pieces = lanes::max_pieces / (in_lanes_ ? 1 : 4),
            .view = cover_.puzzle().shape().side_count(),
            .anchor = anchors_.front()};
  }

  [[nodiscard]] std::unique_ptr<Explorer> explore() const override {
    std::vector<RotationSet> root =
        goal_ == Goal::resumed ? cover_.options() : cover_.options_around(anchors_.front());
    return in_lanes_ ? make_lane_explorer(for_lanes(cover_, std::move(root)))
                     : make_mask_explorer(cover_, std::move(root));
  }

  [[nodiscard]] Tower tower_of(const Selection& leaf) const override { return leaf; }
  [[nodiscard]] Choice choice_of(OptionId option) const override {
    return Cover::choice_of(option);
  }

  /// The trees under different anchors differ severalfold. So as many as the tree can pay for are
  /// probed, and the better third of them again, until one is left.
  [[nodiscard]] std::optional<std::vector<Node>> look_ahead(double nodes,
                                                            const Budget& budget) const override {
    const auto affordable = static_cast<std::size_t>(
        std::min(nodes / tuning::nodes_per_anchor, static_cast<double>(anchors_.size())));
    if (!in_lanes_ || affordable < 3) return std::nullopt;
    budget.report("looking ahead");
    std::vector<std::pair<double, std::size_t>> sizes;
    for (const std::size_t anchor : std::span(anchors_).first(affordable))
      sizes.emplace_back(0, anchor);
    for (; sizes.size() > 1; sizes.resize((sizes.size() + 2) / 3)) {
      race(sizes.size(), budget, [&](std::size_t index, const Budget& share) {
        auto& [size, anchor] = sizes[index];
        Random random(sizes.size());
        const auto explorer = around(anchor);
        size += probe(*explorer, explorer->root(), random, share);
        return false;
      });
      std::ranges::sort(sizes);
    }
    return std::vector{around(sizes.front().second)->root()};
  }

 private:
  [[nodiscard]] std::unique_ptr<Explorer> around(std::size_t anchor) const {
    return make_lane_explorer(for_lanes(cover_, cover_.options_around(anchor)));
  }

  Cover cover_;
  Goal goal_;
  std::vector<std::size_t> anchors_;
  bool in_lanes_;
};

}  // namespace

std::unique_ptr<Space> make_rotation_space(const Puzzle& puzzle, Goal goal, const Budget& budget,
                                           std::span<const RotationSet> kept) {
  return std::make_unique<RotationSpace>(puzzle, goal, budget, kept);
}

}  // namespace insanity
