#include "solve/engines/methods.hpp"

#include <algorithm>

#include "search/pairs/pair_explorer.hpp"
#include "solve/engines/quotient.hpp"
#include "solve/engines/search_engine.hpp"

namespace insanity {
namespace {

/// The colors of the six faces that would make all colors equally common, if there are such.
std::vector<Color> missing_faces(const PairGraph& graph) {
  std::vector<Color> faces;
  for (Color color = 0; color < graph.color_count() && faces.size() <= 6; ++color) {
    if (graph.ends(color).size() > 6) return {};
    faces.insert(faces.end(), 6 - graph.ends(color).size(), color);
  }
  return faces.size() == 6 ? faces : std::vector<Color>();
}

/// Looking for symmetries in vain.
constexpr Effort try_effort_per_cube = 2'000;

class QuotientSearch : public Decider {
 public:
  QuotientSearch(const PairGraph& graph, std::uint64_t seed, const Budget& budget)
      : graph_(graph),
        seed_(seed),
        missing_(missing_faces(graph)),
        pairings_left_(missing_.empty() ? 0 : 15) {
    divide(graph, budget);
  }

  std::optional<Finding> advance(Effort effort, const Budget& budget) override {
    for (credit_ += effort; !quotient_ && pairings_left_ > 0 && credit_ > 0;) {
      credit_ -= try_effort_per_cube * static_cast<Effort>(graph_.cube_count());
      divide(completed(), budget);
    }
    if (!quotient_ || !search_) return std::nullopt;
    const std::optional<Finding> result = search_->advance(effort, budget);
    if (!result) return std::nullopt;
    search_.reset();
    if (result->status != Status::solved) return std::nullopt;
    FactorPair factors = lift_factors(*quotient_, factors_of(result->tower));
    factors.resize(graph_.cube_count());
    return solved(Engine::automatic, build_tower(graph_, factors));
  }

  [[nodiscard]] Outlook outlook() const override {
    return {.promise = search_ || (!quotient_ && pairings_left_ > 0) ? 1.0 : 0.0};
  }

 private:
  void divide(const PairGraph& graph, const Budget& budget) {
    quotient_ = find_quotient(graph, seed_, budget);
    if (quotient_)
      search_ = std::make_unique<SearchDecider>(
          make_pair_space(quotient_->graph, Goal::any, budget), seed_, budget);
  }

  /// The graph with its missing cube, in the next of the 15 ways to pair its faces.
  PairGraph completed() {
    std::vector<Edge> edges(graph_.edge_count());
    for (EdgeId id = 0; id < edges.size(); ++id) edges[id] = graph_.edge(id);
    for (std::size_t face = 0; face < 6; face += 2)
      edges.push_back({missing_[face], missing_[face + 1]});
    std::rotate(missing_.begin() + 3, missing_.begin() + 4, missing_.end());
    if (--pairings_left_ % 3 == 0)
      std::rotate(missing_.begin() + 1, missing_.begin() + 2, missing_.end());
    return {std::move(edges), graph_.color_count()};
  }

  const PairGraph& graph_;
  std::uint64_t seed_;
  std::vector<Color> missing_;
  int pairings_left_;
  Effort credit_ = 0;
  std::optional<Quotient> quotient_;
  std::unique_ptr<Decider> search_;
};

}  // namespace

std::unique_ptr<Decider> make_quotient_search(const PairGraph& graph, std::uint64_t seed,
                                              const Budget& budget) {
  return std::make_unique<QuotientSearch>(graph, seed, budget);
}

}  // namespace insanity
