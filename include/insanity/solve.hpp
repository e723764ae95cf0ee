#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "insanity/encoding.hpp"
#include "insanity/limits.hpp"
#include "insanity/puzzle.hpp"
#include "insanity/stats.hpp"

namespace insanity {

enum class Engine : std::uint8_t {
  automatic,  ///< a presolve, then whichever methods suit each part of the puzzle
  sat,        ///< encode, run a SAT solver, decode
  backtrack,  ///< plain search over rotations
  graph,      ///< search over factors of the opposite-face graph
  infer,      ///< belief propagation, then parity, with a SAT solver for what stays open
  cover,      ///< search over rotations as exact cover, for any shape
};

/// The linked SAT solvers. A build on a system without CryptoMiniSat has only CaDiCaL.
enum class SatBackend : std::uint8_t { cryptominisat, cadical };

/// Their names and versions, with the default first.
[[nodiscard]] std::string linked_solvers();

enum class Status : std::uint8_t { solved, unsolvable, unknown };

/// What `unsolvable` rests on.
enum class Evidence : std::uint8_t {
  certificate,  ///< the checker has confirmed one
  argument,     ///< a complete argument by this library's own code
  claim,        ///< a SAT solver's word, the linked one included
};

/// Why a status is `unknown`.
enum class Cause : std::uint8_t {
  time,      ///< the deadline has passed
  canceled,  ///< the cancel flag was set
  memory,    ///< memory or threads ran out, with `SolveOptions::survive_exhaustion`
  gave_up,   ///< an outside solver stopped without an answer, or `without` left too little
  shard,     ///< only some shards were searched, and they hold no tower
};

/// One of several disjoint sets of subtrees that make up the search of `Engine::graph` or `cover`.
struct Shard {
  /// From 1 to `of`.
  std::size_t index = 1;
  std::size_t of = 1;
};

inline constexpr std::size_t max_shards = 10'000;

struct SolveOptions {
  Engine engine = Engine::automatic;
  /// For `Engine::sat` and the cross-check. Unset, it is `pairs`, or for prisms `orientation`.
  std::optional<Encoding> encoding{};
  /// A solver and its arguments, to run in place of the linked CryptoMiniSat. `{cnf}` stands for
  /// the formula, as do `{lp}` and the like in the other formats, and `{out}` for a
  /// result file. Needs `Engine::sat` or the cross-check.
  std::vector<std::string> solver{};
  std::uint64_t seed = 0;
  /// Decide both by SAT and by a search of our own, at once, on at least two threads. `engine` may
  /// choose that search; otherwise it is `backtrack` for a few pieces, and then `graph` or `cover`.
  bool cross_check = false;
  /// Search only this shard, with `Engine::graph` or `cover`. The status is then never
  /// `unsolvable`.
  std::optional<Shard> shard{};
  /// Say `unsolvable`, or that a shard is exhausted, only once the checker has confirmed a
  /// certificate.
  bool certify = false;
  /// The same, and write the certificate here. With any other result, what was written is of no
  /// use.
  std::ostream* proof = nullptr;
  /// For `Engine::sat` and the cross-check. Unset, it is CryptoMiniSat if that is linked.
  std::optional<SatBackend> backend{};
  /// Say `unknown` if memory or threads run out, and do not throw `std::bad_alloc` or
  /// `std::system_error`.
  bool survive_exhaustion = false;
  /// Methods that `Engine::automatic` leaves out, by their names in `MethodStats`. If none is left
  /// that is sure to decide, the others give up after a while.
  std::vector<std::string> without{};
  /// A file that keeps the state of the search of `graph` or `cover`, alone or in `automatic`. If
  /// it holds one already, the search goes on from there. Not for a certificate or the cross-check.
  std::optional<std::string> checkpoint{};
};

struct CrossCheck {
  /// `Engine::backtrack`, `graph` or `cover`; the other party is always `Engine::sat`.
  Engine backtracker = Engine::backtrack;
  /// Whether both finished. If they finish and disagree, there is no result but a `CheckError`.
  bool confirmed = false;
};

struct ShardReport {
  Shard shard{};
  /// Whether the whole shard was searched, and holds no tower.
  bool exhausted = false;
  /// These identify the puzzle, and how its search was cut. Shards add up only if both are equal.
  std::string puzzle_hash{};
  std::string partition{};
};

/// A tower of some of a puzzle's cubes.
struct Stack {
  /// Ascending.
  std::vector<std::size_t> cubes{};
  /// One for each of those.
  Tower rotations{};
};

struct Result {
  Status status = Status::unknown;
  /// Verified if the status is `solved`, and empty otherwise.
  Tower tower{};
  /// In plain words, why the status is `unsolvable` or `unknown`.
  std::string reason{};
  /// The engine that decided. It stays `automatic` if that was no single named engine.
  Engine engine = Engine::automatic;
  /// Wall-clock time.
  double seconds = 0;
  std::optional<CrossCheck> cross_check{};
  std::optional<ShardReport> shard{};
  /// Set if the status is `unsolvable`.
  std::optional<Evidence> evidence{};
  Stats stats{};
  /// The verified partial tower of a MaxSAT solver that left some cubes out.
  std::optional<Stack> partial{};
  /// Set if the status is `unknown`.
  std::optional<Cause> cause{};
};

/// Throws `InputError` for options that contradict each other or the shape.
void check_options(const Shape& shape, const SolveOptions& options);

/// Decides a puzzle. `unsolvable` comes only from a complete argument or a SAT solver's claim, and
/// the evidence says which. A limit that is reached gives `unknown`.
/// Throws `InputError` for bad options or a checkpoint that is refused, `SystemError` if an
/// external solver or a save fails, and `CheckError` if an answer fails its check.
[[nodiscard]] Result solve(const Puzzle& puzzle, const SolveOptions& options = {},
                           const Limits& limits = {});

}  // namespace insanity
