#pragma once

#include "search/presolve/presolve.hpp"
#include "search/walk/walk.hpp"
#include "solve/engines/decider.hpp"

namespace insanity {

/// `graph` for pieces that have one, unless `cover` is wanted.
Engine search_engine_for(const Shape& shape, Engine wanted = Engine::automatic);

/// The whole puzzle, in the form that this engine searches.
Part as_one_part(const Puzzle& puzzle, Engine wanted = Engine::automatic);

/// The space in which every command searches a part. The part must outlive it.
std::unique_ptr<Space> choose_space(const Part& part, Goal goal, const Budget& budget,
                                    const WeightsListener& listen = {});

/// Walks a space until it finds a tower, on all threads.
class SearchDecider : public Decider {
 public:
  /// With a shard, `unsolvable` is only about that part of the search.
  SearchDecider(std::unique_ptr<Space> space, std::uint64_t seed, const Budget& budget,
                Shard shard = {})
      : space_(std::move(space)), walk_(*space_, seed, budget, shard) {}

  std::optional<Finding> advance(Effort effort, const Budget& budget) override;
  [[nodiscard]] Outlook outlook() const override;

  [[nodiscard]] std::uint64_t partition() const { return walk_.partition(); }

 private:
  std::unique_ptr<Space> space_;
  Walk walk_;
  Effort spent_ = 0;
};

}  // namespace insanity
