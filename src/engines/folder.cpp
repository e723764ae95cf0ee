#include "engines/folder.hpp"

#include "engines/graph_engine.hpp"
#include "presolve/folding.hpp"

namespace insanity {
namespace {

class Folder : public Decider {
 public:
  Folder(const PairGraph& graph, std::uint64_t seed, const Budget& budget)
      : graph_(graph), folding_(fold(graph, seed, budget)) {
    if (folding_) search_ = make_graph_decider(folding_->graph, seed, budget);
  }

  std::optional<Result> advance(Effort effort, const Budget& budget) override {
    if (!folding_ || !search_) return std::nullopt;
    const std::optional<Result> result = search_->advance(effort, budget);
    if (!result) return std::nullopt;
    search_.reset();
    if (result->status != Status::solved) return std::nullopt;
    return solved(Engine::automatic,
                  build_tower(graph_, unfold(*folding_, factors_of(result->tower))));
  }

 private:
  const PairGraph& graph_;
  std::optional<Folding> folding_;
  std::unique_ptr<Decider> search_;
};

}  // namespace

std::unique_ptr<Decider> make_folder(const PairGraph& graph, std::uint64_t seed,
                                     const Budget& budget) {
  return std::make_unique<Folder>(graph, seed, budget);
}

}  // namespace insanity
