#include "search/presolve/presolve.hpp"

#include <algorithm>

#include "puzzle/symmetry.hpp"

namespace insanity {
namespace {

/// The fewest and the most times that a color can be shown.
struct Showings {
  std::size_t least = 0;
  std::size_t most = 0;
};

class FaceCounter {
 public:
  FaceCounter(const Puzzle& puzzle, const Budget& budget)
      : puzzle_(puzzle),
        sides_(puzzle.shape().side_count()),
        rotations_(rotations_up_to_symmetry(puzzle.shape())),
        totals_(puzzle.color_count()) {
    for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
      budget.check_rarely(cube + 1);
      const auto faces = puzzle.faces(cube);
      for (auto face = faces.begin(); face != faces.end(); ++face) {
        if (std::find(faces.begin(), face, *face) != face) continue;
        const Showings own = showings(cube, *face);
        totals_[*face].least += own.least;
        totals_[*face].most += own.most;
      }
    }
  }

  [[nodiscard]] std::optional<Refutation> too_rare() const {
    if (puzzle_.color_count() > puzzle_.cube_count()) return std::nullopt;
    const auto rarest = std::ranges::min_element(totals_, {}, &Showings::most);
    if (rarest->most >= sides_) return std::nullopt;
    const auto faces = puzzle_.face_counts();
    auto color = static_cast<Color>(std::ranges::min_element(faces) - faces.begin());
    if (faces[color] >= sides_) color = static_cast<Color>(rarest - totals_.begin());
    return Refutation{RareColor{color, faces[color], totals_[color].most}};
  }

  [[nodiscard]] std::optional<Refutation> too_common() const {
    const auto commonest = std::ranges::max_element(totals_, {}, &Showings::least);
    if (commonest->least <= sides_) return std::nullopt;
    const auto color = static_cast<Color>(commonest - totals_.begin());
    std::vector<std::size_t> cubes;
    std::size_t shown = 0;
    std::vector<std::uint8_t> leasts(puzzle_.cube_count());
    for (std::size_t cube = 0; cube < leasts.size(); ++cube)
      leasts[cube] = static_cast<std::uint8_t>(showings(cube, color).least);
    for (std::size_t least = sides_; least > 0; --least) {
      for (std::size_t cube = 0; cube < leasts.size() && shown <= sides_; ++cube) {
        if (leasts[cube] != least) continue;
        cubes.push_back(cube);
        shown += least;
      }
    }
    std::ranges::sort(cubes);
    return Refutation{CommonColor{color, std::move(cubes), shown}};
  }

  [[nodiscard]] std::optional<Refutation> too_few_faces() const {
    std::size_t usable = 0;
    for (const Showings& total : totals_) usable += std::min(total.most, sides_);
    if (usable >= sides_ * puzzle_.cube_count()) return std::nullopt;
    return Refutation{TooFewFaces{usable}};
  }

 private:
  [[nodiscard]] Showings showings(std::size_t cube, Color color) const {
    Showings range{.least = sides_, .most = 0};
    for (const Rotation rotation : rotations_) {
      std::size_t shown = 0;
      for (std::size_t side = 0; side < sides_; ++side) {
        shown += puzzle_.color_at(cube, rotation, side) == color ? 1 : 0;
      }
      range = {.least = std::min(range.least, shown), .most = std::max(range.most, shown)};
    }
    return range;
  }

  const Puzzle& puzzle_;
  std::size_t sides_;
  std::vector<Rotation> rotations_;
  std::vector<Showings> totals_;
};

}  // namespace

std::optional<Refutation> refute_by_counting(const Puzzle& puzzle, const Budget& budget) {
  if (puzzle.color_count() < puzzle.cube_count()) return Refutation{TooFewColors{}};
  const FaceCounter counter(puzzle, budget);
  if (auto reason = counter.too_rare()) return reason;
  if (auto reason = counter.too_common()) return reason;
  return counter.too_few_faces();
}

std::optional<Refutation> refute_by_common_color(const Puzzle& puzzle, const Budget& budget) {
  return FaceCounter(puzzle, budget).too_common();
}

}  // namespace insanity
