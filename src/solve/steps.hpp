#pragma once

#include <functional>
#include "insanity/solve.hpp"
#include "puzzle/finding.hpp"
#include "search/presolve/presolve.hpp"
#include "solve/engines/decider.hpp"
#include "support/budget.hpp"

// What `solve` may do in place of one plain decision, or after it.
namespace insanity {

/// Searches one shard to its end, or to the budget's. The result always has a shard report.
Result search_shard(const Puzzle& puzzle, Shard shard, const SolveOptions& options,
                    const Budget& budget);

/// Plain backtracking while that takes moments, and for cubes `graph` beyond.
Engine backtracker_for(const Puzzle& puzzle);

/// Calls `decide` for `Engine::sat` and for `backtracker`, at once. Throws `CheckError` if their
/// verdicts differ. If only one gives a verdict, that is the result, marked as not confirmed.
Result cross_check(Engine backtracker, const Budget& budget,
                   const std::function<Result(Engine, const Budget&)>& decide);

/// `result_of`, with a simpler reason than a search if one is quick to find. If the finding is
/// `presolved`, counting and matching have been tried.
Result explained(Finding finding, const Puzzle& puzzle, bool presolved, const Budget& budget);

/// Proves anew, with a certificate, that a puzzle has no tower. `part` are cubes that are known to
/// have none, or empty. Gives nothing once the checker has confirmed it, and otherwise a tower.
std::optional<Tower> certify(const Puzzle& puzzle, std::vector<std::size_t> part, std::ostream* out,
                             const Budget& budget);

/// The same for one shard of a search of all cubes. It sets `partition` as soon as it is cut.
std::optional<Tower> certify_shard(const Puzzle& puzzle, const Part& whole, Shard shard,
                                   std::ostream* out, std::uint64_t& partition,
                                   const Budget& budget);

}  // namespace insanity
