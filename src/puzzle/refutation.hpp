#pragma once

#include <string>
#include <variant>
#include <vector>

#include "insanity/solve.hpp"

namespace insanity {

struct TooFewColors {};

/// With no color to spare, one cannot show on every side.
struct RareColor {
  Color color = 0;
  std::size_t faces = 0;
  /// How many of its faces can show at once.
  std::size_t showable = 0;
};

/// However they are turned, some cubes show a color more often than there are sides.
struct CommonColor {
  Color color = 0;
  std::vector<std::size_t> cubes;
  std::size_t shown = 0;
};

/// All colors together cannot fill the sides.
struct TooFewFaces {
  std::size_t showable = 0;
};

/// Cubes that have one color fewer than their number.
struct HallSet {
  std::vector<std::size_t> cubes;
  /// Whether that leaves out the colors on pairs of faces that must stay hidden.
  bool without_dead_edges = false;
};

/// Hiding the pairs of faces that must be hidden leads to a contradiction.
struct ForcedConflict {};

/// No rotation of one piece obeys its rules, or two pieces must both do what this rule says.
struct RuleClash {
  std::vector<std::size_t> pieces;
  Rule rule;
};

struct CompleteSearch {
  Engine engine = Engine::graph;
  /// Nonzero if it was cut into shards.
  std::size_t shards = 0;
};

/// An outside solver says so.
struct SolverClaim {
  std::string solver;
};

/// Why a puzzle has no tower.
struct Refutation {
  std::variant<TooFewColors, RareColor, CommonColor, TooFewFaces, HallSet, ForcedConflict,
               RuleClash, CompleteSearch, SolverClaim>
      cause;
  /// The cubes that it is about, ascending, unless it is about all.
  std::vector<std::size_t> part{};
};

Evidence evidence_of(const Refutation& refutation);

/// The refutation in plain words.
std::string describe(const Refutation& refutation, const Puzzle& puzzle);

}  // namespace insanity
