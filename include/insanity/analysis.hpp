#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "insanity/limits.hpp"
#include "insanity/solve.hpp"

// Questions beyond "is there a tower?". None of these calls prints, and a limit never makes one
// lie.
namespace insanity {

/// Exact numbers, in decimal. All of them tell faces of the same color apart.
struct Counts {
  /// The ways to give each cube a rotation that make a tower.
  std::string arrangements;
  /// Arrangements, up to turning or inverting the whole tower. Rules tell the sides apart, so under
  /// them each arrangement is a tower of its own.
  std::string towers;
  /// Unordered pairs of factors that share no pair of faces. Not for prisms, nor under rules.
  std::optional<std::string> factor_pairs;
};

/// Nothing if a limit is reached. The time grows with the factor pairs of each independent part.
[[nodiscard]] std::optional<Counts> count(const Puzzle& puzzle, const Limits& limits = {});

/// Calls `visit` with a verified tower for each look: towers that show the same colors, or without
/// rules do so after turning or inverting the whole tower, have one look. `visit` returns false to
/// stop early. Returns the result of `solve` with these options, whose tower is the first one
/// visited; but its status is `unknown` if a limit cut the list short.
Result for_each_look(const Puzzle& puzzle, const std::function<bool(const Tower&)>& visit,
                     const SolveOptions& options = {}, const Limits& limits = {});

struct ObstacleOptions {
  /// Stop at a set from which no cube can be dropped, without looking for a smaller one.
  bool minimal_only = false;
  std::uint64_t seed = 0;
  /// Gets a certificate for `ProofChecker` that the obstacle is one and, unless `minimal_only`,
  /// that it is smallest. What is written is of use only if the result is `certified`.
  std::ostream* proof = nullptr;
};

/// A set of cubes that has no tower.
struct Obstacle {
  /// The whole puzzle's. There are cubes only if this is `unsolvable`.
  Status status = Status::unknown;
  /// The smallest obstacle found, as ascending indexes from 0.
  std::vector<std::size_t> cubes{};
  /// Every set of fewer cubes than this has a tower.
  std::size_t lower_bound = 2;
  /// Whether it was proved that no cube can be dropped.
  bool minimal = false;
  /// Whether `ObstacleOptions::proof` has had a whole certificate.
  bool certified = false;
  /// Whether `for_each_obstacle` has visited all that are smallest.
  bool listed = false;

  [[nodiscard]] bool smallest() const { return cubes.size() == lower_bound; }
};

/// At a limit, gives the best set and the best bound so far.
[[nodiscard]] Obstacle find_obstacle(const Puzzle& puzzle, const ObstacleOptions& options = {},
                                     const Limits& limits = {});

/// The same, but once the smallest size is proved, it calls `visit` on the calling thread with each
/// obstacle of that size, as it finds them. The first is the one that it returns. `visit` returns
/// false to stop early. Throws `InputError` for `minimal_only`.
Obstacle for_each_obstacle(const Puzzle& puzzle, const std::function<bool(const Obstacle&)>& visit,
                           const ObstacleOptions& options = {}, const Limits& limits = {});

/// The classic method, worked as far as is quick.
struct GraphMethod {
  /// The verdict does not depend on the lists being whole.
  Result result;
  /// Each has a pair of opposite faces from each cube: 0, 1 or 2, as the cube is written. They are
  /// in ascending order, and a tower's two are always among them.
  std::vector<std::vector<std::uint8_t>> factors{};
  bool all_factors = false;
  /// Indexes of two factors that share no edge. The tower is made of the first such pair.
  std::vector<std::array<std::size_t, 2>> pairs{};
  bool all_pairs = false;
};

inline constexpr std::size_t default_most_factors = 2000;

/// Lists up to about `most_factors`, from 1 to 20,000. Throws `InputError` for prisms.
[[nodiscard]] GraphMethod work_graph_method(const Puzzle& puzzle,
                                            std::size_t most_factors = default_most_factors,
                                            const Limits& limits = {});

enum class Winner : std::uint8_t { first, second, draw };

struct GameResult {
  Winner winner = Winner::draw;
  /// The rotations played, from cube 1 on, until a player is stuck or all cubes are on. The winner
  /// never gives up the win, and in a draw neither player gives up the draw.
  Tower line{};
};

inline constexpr std::size_t max_game_cubes = 10'000;

/// Two players take turns adding the next cube, in any rotation that repeats no color on a side.
/// The first who cannot loses. Gives the result of best play, or nothing if a limit is reached.
/// Throws `InputError` for more than `max_game_cubes` cubes.
[[nodiscard]] std::optional<GameResult> play_game(const Puzzle& puzzle, const Limits& limits = {});

}  // namespace insanity
