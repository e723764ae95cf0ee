#include "solve/engines/search_engine.hpp"

#include <algorithm>

#include <numeric>

#include "search/pairs/pair_explorer.hpp"
#include "search/rotations/rotation_space.hpp"
#include "support/tuning.hpp"

namespace insanity {
namespace {

const Remainder* stored_in(const Bookmark* bookmark) {
  return bookmark != nullptr && bookmark->remainder ? &*bookmark->remainder : nullptr;
}

}  // namespace

Engine search_engine_for(const Shape& shape, Engine wanted) {
  return has_pair_graph(shape) && wanted != Engine::cover ? Engine::graph : Engine::cover;
}

Part as_one_part(const Puzzle& puzzle, Engine wanted) {
  std::vector<std::size_t> cubes(puzzle.cube_count());
  std::iota(cubes.begin(), cubes.end(), 0);
  std::vector<Color> colors(puzzle.color_count());
  std::iota(colors.begin(), colors.end(), 0);
  if (search_engine_for(puzzle.shape(), wanted) != Engine::graph)
    return {std::move(cubes), puzzle, std::move(colors)};
  return {std::move(cubes), PairGraph(puzzle), std::move(colors)};
}

std::unique_ptr<Space> choose_space(const Part& part, Goal goal, const Budget& budget,
                                    const WeightsListener& listen) {
  const auto* graph = std::get_if<PairGraph>(&part.pieces);
  return graph != nullptr ? make_pair_space(*graph, goal, budget, listen)
                          : make_rotation_space(std::get<Puzzle>(part.pieces), goal, budget);
}

void Bookmark::settle(const Tower& tower) {
  remainder = {.regions = {{}}, .partition = walk != nullptr ? walk->partition() : 0};
  walk = nullptr;
  for (std::size_t piece = 0; piece < tower.size(); ++piece)
    remainder->regions.front().push_back({piece, 1U << tower[piece]});
}

SearchDecider::SearchDecider(std::unique_ptr<Space> space, std::uint64_t seed, const Budget& budget,
                             Shard shard, Bookmark* bookmark)
    : space_(std::move(space)),
      walk_(*space_, seed, budget, shard, {}, stored_in(bookmark)),
      bookmark_(bookmark) {
  if (bookmark_ != nullptr) bookmark_->walk = &walk_;
}

SearchDecider::SearchDecider(const Part& part, std::uint64_t seed, const Budget& budget,
                             Shard shard, Bookmark* bookmark)
    : SearchDecider(
          choose_space(part, stored_in(bookmark) != nullptr ? Goal::resumed : Goal::any, budget),
          seed, budget, shard, bookmark) {}

SearchDecider::~SearchDecider() {
  if (bookmark_ != nullptr) bookmark_->walk = nullptr;
}

std::optional<Finding> SearchDecider::advance(Effort effort, const Budget& budget) {
  const Engine engine = space_->traits().engine;
  std::optional<Finding> found;
  for (Effort left = effort; left > 0; budget.check()) {
    const Effort turn = std::min(left, tuning::least_search_turn + (spent_ / tuning::turn_growth));
    walk_.advance(turn, budget, [&](const Selection& leaf) {
      found = solved(engine, space_->tower_of(leaf));
      return true;
    });
    if (found && bookmark_ != nullptr) bookmark_->settle(found->tower);
    if (found) return found;
    if (walk_.exhausted()) return exhausted_by(engine);
    walk_.plan(budget);
    spent_ += turn;
    left -= turn;
  }
  return std::nullopt;
}

Outlook SearchDecider::outlook() const {
  const std::optional<double> done = walk_.share_done();
  const bool hopeful = spent_ < tuning::lucky_effort ||
                       static_cast<double>(spent_) < done.value_or(0) * tuning::hopeless_effort;
  return {.promise = hopeful ? 1 : tuning::hopeless_promise, .done = done};
}

}  // namespace insanity
