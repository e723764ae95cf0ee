#pragma once

#include <optional>
#include <vector>
#include "insanity/puzzle.hpp"
#include "proof/check/reader.hpp"
#include "proof/check/rules.hpp"

namespace insanity::proof {

/// Replays the certificates of one proof. Every call throws `Rejection` for a fault, after which
/// the checker is of no further use. The puzzle and the observer must outlive it.
class Checker {
 public:
  Checker(const Puzzle& puzzle, Observer& observer) : puzzle_(puzzle), observer_(observer) {}

  /// A whole certificate. Throws `InputError` if it is none, or of another version. Where several
  /// checkers read it at once, each confirms its share of the cases, and skips the others.
  void read(Reader& in, std::size_t share = 0, std::size_t shares = 1);

  /// Its parts: all that comes before the cases, and one case, unless the cases are at their end.
  void read_head(Reader& in);
  bool read_case(Reader& in, bool skip = false);

  /// Takes over the cases that another checker of the same proof has confirmed.
  void join(const Checker& other);

  /// Returns only if the puzzle has no tower.
  void conclude() const;

 private:
  void read_cut(Reader& in);
  void read_rule(Reader& in, Step step, Rules& rules);

  const Puzzle& puzzle_;
  Observer& observer_;
  std::optional<Rules> rules_;
  std::vector<CutNode> cut_;
  /// For each node of the cut, whether it is a case that is not yet refuted.
  std::vector<bool> open_;
  std::vector<bool> shards_seen_;
  std::vector<std::int64_t> weights_;
};

/// Replays a certificate of `obstacle --proof`. It returns only if the pieces that it gives have no
/// tower and every smaller set has one, and otherwise throws as `Checker::read` does.
std::vector<std::size_t> check_obstacle(const Puzzle& puzzle, Reader& in);

/// The same for one of `obstacle --minimal --proof`, which shows only that they have no tower.
std::vector<std::size_t> check_subset(const Puzzle& puzzle, Reader& in);

}  // namespace insanity::proof
