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

/// The state of one part's search, from which a `SearchDecider` goes on and a checkpoint is saved.
struct Bookmark {
  /// Nothing if no search has begun.
  std::optional<Remainder> remainder{};
  /// While a search runs, this knows better.
  const Walk* walk = nullptr;

  /// Leaves only this tower to be found again.
  void settle(const Tower& tower);
};

/// Walks a space until it finds a tower, on all threads.
class SearchDecider : public Decider {
 public:
  /// With a shard, `unsolvable` is only about that part of the search.
  SearchDecider(std::unique_ptr<Space> space, std::uint64_t seed, const Budget& budget,
                Shard shard = {}, Bookmark* bookmark = nullptr);
  /// In the part's space. The bookmark may be null, and otherwise must outlive this.
  SearchDecider(const Part& part, std::uint64_t seed, const Budget& budget, Shard shard,
                Bookmark* bookmark);
  ~SearchDecider() override;
  SearchDecider(const SearchDecider&) = delete;
  SearchDecider& operator=(const SearchDecider&) = delete;

  std::optional<Finding> advance(Effort effort, const Budget& budget) override;
  [[nodiscard]] Outlook outlook() const override;

  [[nodiscard]] std::uint64_t partition() const { return walk_.partition(); }

 private:
  std::unique_ptr<Space> space_;
  Walk walk_;
  Bookmark* bookmark_;
  Effort spent_ = 0;
};

}  // namespace insanity
