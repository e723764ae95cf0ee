#pragma once

#include "insanity/solve.hpp"
#include "puzzle/finding.hpp"
#include "search/presolve/presolve.hpp"

namespace insanity {

/// Proves anew, with a certificate, that a puzzle has no tower. `part` are cubes that are known to
/// have none, or empty. Gives nothing once the checker has confirmed it, and otherwise a tower.
std::optional<Tower> certify(const Puzzle& puzzle, std::vector<std::size_t> part, std::ostream* out,
                             const Budget& budget);

/// The same for one shard of a search of all cubes. It sets `partition` as soon as it is cut.
std::optional<Tower> certify_shard(const Puzzle& puzzle, const Part& whole, Shard shard,
                                   std::ostream* out, std::uint64_t& partition,
                                   const Budget& budget);

}  // namespace insanity
