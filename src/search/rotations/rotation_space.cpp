#include "search/rotations/rotation_space.hpp"

#include <algorithm>
#include <numeric>

#include "search/rotations/mask_explorer.hpp"
#include "search/rotations/slice_explorer.hpp"
#include "search/walk/cut.hpp"
#include "support/parallel.hpp"
#include "support/tuning.hpp"

namespace insanity {
namespace {

constexpr std::size_t most_sliced_pieces = 1 << slices::piece_bits;

/// The pieces, from the one that is likely to make the best anchor. That one shares several colors
/// with some other pieces, which it so leaves little choice.
std::vector<std::size_t> anchors_of(const Cover& cover) {
  const Puzzle& puzzle = cover.puzzle();
  std::vector<std::size_t> pieces(std::min(puzzle.cube_count(), most_sliced_pieces));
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

class RotationSpace : public Space {
 public:
  RotationSpace(const Puzzle& puzzle, Goal goal, const Budget& budget,
                std::span<const std::uint8_t> hidden)
      : cover_(puzzle, goal, budget, hidden),
        goal_(goal),
        anchors_(anchors_of(cover_)),
        sliced_(puzzle.cube_count() < tuning::least_sliced_pieces ? std::nullopt
                                                                  : slices::Problem::of(cover_)) {}

  [[nodiscard]] Traits traits() const override {
    return {.engine = Engine::cover,
            .stage = "searching rotations",
            .pieces = cover_.puzzle().cube_count(),
            .open_pieces = cover_.puzzle().cube_count(),
            .most_cheap_pieces = most_sliced_pieces,
            .bundles = sliced_ ? slices::lane_count / bundle_size : 1,
            .view = cover_.puzzle().shape().side_count(),
            .anchor = anchors_.front()};
  }

  [[nodiscard]] std::unique_ptr<Explorer> explore() const override {
    std::vector<RotationSet> root =
        goal_ == Goal::resumed ? cover_.options() : cover_.options_around(anchors_.front());
    return sliced_ ? make_slice_explorer(*sliced_, root)
                   : make_mask_explorer(cover_, std::move(root));
  }

  [[nodiscard]] Tower tower_of(const Selection& leaf) const override { return leaf; }
  [[nodiscard]] Choice choice_of(OptionId option) const override {
    return Cover::choice_of(option);
  }

  /// The trees under different anchors differ severalfold. So as many as the tree can pay for are
  /// probed, and the better third of them again, until one is left.
  [[nodiscard]] std::optional<std::vector<Node>> look_ahead(const Node& /*root*/, double nodes,
                                                            const Budget& budget) const override {
    const auto affordable = static_cast<std::size_t>(
        std::min(nodes / tuning::nodes_per_anchor, static_cast<double>(anchors_.size())));
    if (!sliced_ || affordable < 3) return std::nullopt;
    budget.report("looking ahead");
    std::vector<std::pair<double, std::size_t>> sizes;
    for (const std::size_t anchor : std::span(anchors_).first(affordable))
      sizes.emplace_back(0, anchor);
    for (; sizes.size() > 1; sizes.resize((sizes.size() + 2) / 3)) {
      race(sizes.size(), budget, [&](std::size_t index, const Budget& share) {
        share.check();
        auto& [size, anchor] = sizes[index];
        Random random(sizes.size());
        size += probe_slices(*sliced_, cover_.options_around(anchor), random);
        return false;
      });
      std::ranges::sort(sizes);
    }
    return std::vector{
        make_slice_explorer(*sliced_, cover_.options_around(sizes.front().second))->root()};
  }

 private:
  Cover cover_;
  Goal goal_;
  std::vector<std::size_t> anchors_;
  std::optional<slices::Problem> sliced_;
};

}  // namespace

std::unique_ptr<Space> make_rotation_space(const Puzzle& puzzle, Goal goal, const Budget& budget,
                                           std::span<const std::uint8_t> hidden) {
  return std::make_unique<RotationSpace>(puzzle, goal, budget, hidden);
}

}  // namespace insanity
