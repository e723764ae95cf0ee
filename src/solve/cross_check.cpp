#include "solve/steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "insanity/error.hpp"
#include "solve/engines/search_engine.hpp"
#include "support/names.hpp"
#include "support/parallel.hpp"

namespace insanity {

Engine backtracker_for(const Puzzle& puzzle) {
  // Spare colors leave the plain backtracker far more to try.
  const std::size_t small = puzzle.color_count() <= puzzle.cube_count() ? 10 : 6;
  return puzzle.cube_count() <= small ? Engine::backtrack : search_engine_for(puzzle.shape());
}

Result cross_check(Engine backtracker, const Budget& budget,
                   const std::function<Result(Engine, const Budget&)>& decide) {
  const std::array engines{Engine::sat, backtracker};
  std::array<Result, 2> results;
  // Two threads at least, or the first engine could take all the time there is.
  race(engines.size(), budget.share(std::max(budget.threads(), 2U)),
       [&](std::size_t index, const Budget& share) {
         results[index] = decide(engines[index], share);
         return false;
       });
  const auto decided = [](const Result& result) { return result.status != Status::unknown; };
  const bool confirmed = std::ranges::all_of(results, decided);
  if (confirmed && results[0].status != results[1].status) {
    throw CheckError(fmt::format("the engines disagree: sat says {}, but {} says {}",
                                 name_of(results[0].status), name_of(backtracker),
                                 name_of(results[1].status)));
  }
  Result result = decided(results[0]) ? results[0] : results[1];
  if (results[1].evidence) result.evidence = results[1].evidence;
  result.cross_check = {.backtracker = backtracker, .confirmed = confirmed};
  return result;
}

}  // namespace insanity
