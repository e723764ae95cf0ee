#include "solve/engines/methods.hpp"

#include <algorithm>

#include "puzzle/verifier.hpp"
#include "search/gfp/null_vector.hpp"

// With w a root of unity of order K, give a face on side s the value w^s. A color is on all K
// sides, so its values add up to 0. The values around a prism are z w^position, with one unknown z
// for how it is turned. That is a square linear system, and its kernel is nearly always one line.
//
// Turning a prism over makes that z w^-position, a second unknown. But (-1)^s takes no notice of
// it, so for an even K a first system tells which faces are on even sides. A color's values add up
// to 0 on the even sides and on the odd ones apart, and so there are two equations for each.
namespace insanity {
namespace {

using gfp::Residue;

constexpr Effort entry_effort = 2;
constexpr Effort row_effort = 8;

bool flips(const Shape& shape) {
  return shape.rotation_count() > shape.side_count();
}

class TurnSearch : public Decider {
 public:
  TurnSearch(const Puzzle& prisms, std::uint64_t seed)
      : prisms_(prisms),
        sides_(prisms.shape().side_count()),
        random_(seed),
        tower_(prisms.cube_count()) {
    begin({gfp::root_of_unity(flips(prisms.shape()) ? 2 : sides_)});
  }

  std::optional<Finding> advance(Effort effort, const Budget& budget) override {
    for (credit_ += effort; search_ && credit_ > 0; budget.check()) {
      const std::size_t unknowns = roots_.size() * tower_.size();
      const Effort step_effort = static_cast<Effort>(unknowns) *
                                 (row_effort + (entry_effort * static_cast<Effort>(sides_)));
      credit_ -= step_effort;
      done_ += 1 / static_cast<double>(tower_.size()) * static_cast<double>(roots_.size()) /
               (flips(prisms_.shape()) ? 5 : 1);
      if (search_->step()) continue;
      const bool turned = turn_by(search_->solution());
      search_.reset();
      if (!turned) break;
      if (!find_repeat(prisms_, tower_)) return solved(Engine::automatic, tower_);
      const Residue root = gfp::root_of_unity(sides_);
      if (flips(prisms_.shape()) && roots_.size() == 1) begin({root, gfp::inverse(root)});
    }
    budget.report("solving for the turns", done_);
    return std::nullopt;
  }

  [[nodiscard]] Outlook outlook() const override {
    return search_ ? Outlook{.done = done_} : Outlook{.promise = 0};
  }

 private:
  /// Each prism gets an unknown for each root. With two, `tower_` has the parity of each turn.
  void begin(std::vector<Residue> roots) {
    roots_ = std::move(roots);
    const auto count = static_cast<std::uint32_t>(roots_.size());
    std::vector<gfp::Entry> entries;
    for (std::uint32_t prism = 0; prism < tower_.size(); ++prism) {
      for (std::uint32_t face = 0; const Color color : prisms_.faces(prism)) {
        for (std::uint32_t index = 0; index < count; ++index) {
          entries.push_back({.row = (count * color) + ((face + tower_[prism]) % count),
                             .column = (count * prism) + index,
                             .value = gfp::power(roots_[index], face)});
        }
        ++face;
      }
    }
    // Parities that put a color on too many even sides are no tower's.
    std::vector<std::size_t> lengths(count * tower_.size());
    if (std::ranges::all_of(
            entries, [&](const gfp::Entry& entry) { return ++lengths[entry.row] <= sides_; }))
      search_.emplace(lengths.size(), entries, random_);
  }

  /// In a tower, a face's value depends only on its side. So each prism is turned until its values
  /// line up with the first one's. Tells whether they all can be.
  bool turn_by(const std::vector<Residue>& unknowns) {
    const auto values_of = [&](std::size_t prism) {
      std::vector<Residue> values(sides_);
      for (std::size_t face = 0; face < sides_; ++face) {
        for (std::size_t index = 0; index < roots_.size(); ++index) {
          values[face] =
              gfp::reduce(values[face] + gfp::times(unknowns[(roots_.size() * prism) + index],
                                                    gfp::power(roots_[index], face)));
        }
      }
      return values;
    };
    const Shape& shape = prisms_.shape();
    const std::vector<Residue> wanted = values_of(0);
    for (std::size_t prism = 0; prism < tower_.size(); ++prism) {
      const std::vector<Residue> values = values_of(prism);
      const auto lines_up = [&](Rotation rotation) {
        std::size_t side = 0;
        while (side < sides_ && values[shape.face_at(rotation, side)] == wanted[side]) ++side;
        return side == sides_;
      };
      for (tower_[prism] = 0; !lines_up(tower_[prism]);) {
        if (++tower_[prism] == shape.rotation_count()) return false;
      }
    }
    return true;
  }

  const Puzzle& prisms_;
  std::size_t sides_;
  Random random_;
  Tower tower_;
  std::vector<Residue> roots_;
  std::optional<gfp::NullVectorSearch> search_;
  Effort credit_ = 0;
  /// The second system is four times the work of the first.
  double done_ = 0;
};

}  // namespace

bool has_linear_turns(const Puzzle& prisms) {
  const std::size_t sides = prisms.shape().side_count();
  return (!flips(prisms.shape()) || (sides % 2 == 0 && sides >= 6)) &&
         std::ranges::all_of(prisms.face_counts(),
                             [&](std::size_t faces) { return faces == sides; });
}

std::unique_ptr<Decider> make_turn_search(const Puzzle& prisms, std::uint64_t seed) {
  return std::make_unique<TurnSearch>(prisms, seed);
}

}  // namespace insanity
