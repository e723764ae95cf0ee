#pragma once

#include <string_view>

#include "insanity/solve.hpp"
#include "search/explorer.hpp"

namespace insanity {

/// Which towers a search must not lose. The fewer they are, the more symmetry it can break.
enum class Goal : std::uint8_t {
  any,      ///< some tower, if there is one
  every,    ///< each, up to turning the whole tower and exchanging faces of one color
  resumed,  ///< some tower in each region that it is given, so it breaks no symmetry at the root
  proof,    ///< each, and it takes only steps that the checker of certificates can follow
};

/// Some rotations of one piece, with a bit for each.
struct Choice {
  std::size_t piece = 0;
  std::uint32_t rotations = 0;
};

/// What is left to choose in a puzzle, as a tree whose leaves stand for towers. It is all that the
/// walk knows of a shape, and is safe to share between threads.
class Space {
 public:
  struct Traits {
    Engine engine = Engine::automatic;
    /// For the line of progress.
    std::string_view stage;
    std::size_t pieces = 0;
    /// The pieces that still have a choice at the root.
    std::size_t open_pieces = 0;
    /// With more pieces than this, a node may take milliseconds.
    std::size_t most_cheap_pieces = 0;
    /// The checker's view in which the search starts.
    std::size_t view = 1;
    /// In a space of rotations, the piece that stands still.
    std::size_t anchor = 0;
  };

  virtual ~Space() = default;

  [[nodiscard]] virtual Traits traits() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Explorer> explore() const = 0;

  /// One of the towers that a leaf stands for.
  [[nodiscard]] virtual Tower tower_of(const Selection& leaf) const = 0;
  /// What selecting an option means.
  [[nodiscard]] virtual Choice choice_of(OptionId option) const = 0;

  /// Subtrees that can take the place of a tree of so many nodes, and are
  /// smaller together. They cost much to find. Gives nothing where that would not pay.
  [[nodiscard]] virtual std::optional<std::vector<Node>> look_ahead(
      double /*nodes*/, const Budget& /*budget*/) const {
    return std::nullopt;
  }
};

}  // namespace insanity
