#include "solve/engines/methods.hpp"

#include <algorithm>
#include <set>

#include "search/bounds/propagator.hpp"
#include "search/pairs/pair_explorer.hpp"
#include "solve/engines/beliefs.hpp"
#include "solve/engines/local_search.hpp"
#include "solve/engines/loose_split.hpp"

namespace insanity {
namespace {

constexpr Effort sweep_effort_per_cube = 400;

/// Beliefs that settle at all do so within the first run. After that, many short runs find a tower
/// sooner than a few long ones.
constexpr unsigned first_sweeps = 60;
constexpr unsigned sweeps_per_run = 40;
/// The first noise only breaks ties. The later one must lead away from where the last run stalled.
constexpr float first_noise = 0.01F;
constexpr float restart_noise = 0.35F;
/// See `Beliefs::sweep`.
constexpr float restart_trust = 0.96F;
/// Reinforcement rises to this over a run. More freezes wrong guesses.
constexpr float last_reinforcement = 0.06F;
/// A firm guess costs about a sweep to test, and an open one a search.
constexpr unsigned sweeps_per_firm_guess = 4;
constexpr unsigned sweeps_per_open_guess = 20;
/// An open guess keeps the edges whose belief is at least this share of their cube's best.
constexpr float open_doubt = 0.001F;
/// Up to so many open colors, trying all solutions of the parity equations is quick.
constexpr std::size_t few_open_colors = 8;

class BeliefSearch : public Decider {
 public:
  BeliefSearch(const PairGraph& graph, std::uint64_t seed, const Budget& budget)
      : graph_(graph),
        random_(seed),
        sweep_effort_(sweep_effort_per_cube * static_cast<Effort>(graph.cube_count())),
        bounds_(hidden_bounds_for(graph, Goal::every)),
        beliefs_(graph, bounds_),
        hopeless_(!Propagator(graph, bounds_, budget).consistent()) {}

  std::optional<Finding> advance(Effort effort, const Budget& budget) override {
    for (credit_ += effort; credit_ > 0 && !hopeless_; credit_ -= sweep_effort_) {
      budget.report("propagating beliefs");
      if (auto result = sweep(budget)) return result;
    }
    return std::nullopt;
  }

  [[nodiscard]] Outlook outlook() const override { return {.promise = hopeless_ ? 0 : promise_}; }

 private:
  /// The first run is plain. Where that stalls, later ones start from noise and are reinforced.
  std::optional<Finding> sweep(const Budget& budget) {
    const bool first_run = sweeps_ < first_sweeps;
    const unsigned age = first_run ? sweeps_ : (sweeps_ - first_sweeps) % sweeps_per_run;
    ++sweeps_;
    if (age == 0) beliefs_.restart(random_, first_run ? first_noise : restart_noise);
    beliefs_.sweep(first_run ? 1 : restart_trust, budget);
    if (!first_run)
      beliefs_.reinforce(last_reinforcement * static_cast<float>(age) / sweeps_per_run);
    if ((age + 1) % sweeps_per_firm_guess != 0) return std::nullopt;
    if (sweeps_ == first_sweeps) {
      // Where the colors are used evenly, beliefs favor no edge.
      const auto doubtful = static_cast<double>(open_cubes(beliefs_.guess(0.5F)));
      promise_ = std::clamp(2 - (2 * doubtful / static_cast<double>(graph_.cube_count())),
                            tuning::least_promise, 1.0);
    }
    if (graph_.spare_faces() > 0 && graph_.cube_count() > tuning::few_open_cubes) {
      const LooseGuess loose(graph_, beliefs_);
      if (loose.open_colors() > few_open_colors && loose.within_reach())
        return finish_loosely(loose, budget);
    }
    if (auto result = finish(beliefs_.guess(1), budget)) return result;
    return (age + 1) % sweeps_per_open_guess == 0 ? finish(beliefs_.guess(open_doubt), budget)
                                                  : std::nullopt;
  }

  /// For a few spare colors. Local search mends what the equations leave wrong.
  std::optional<Finding> finish_loosely(const LooseGuess& guess, const Budget& budget) {
    // A split costs tens of sweeps, so the guess must have stopped changing.
    const std::uint64_t print = guess.fingerprint();
    if (std::exchange(last_loose_, print) != print || !tried_.insert(print).second)
      return std::nullopt;
    credit_ -= sweeps_per_open_guess * sweep_effort_;
    const std::optional<FactorPair> near = guess.split(budget);
    if (!near) return std::nullopt;
    LocalSearch search(Placements(graph_), random_.next());
    const Layout start = search.placements().layout_of(*near);
    // A walk that has left the neighborhood does not come back, so short ones are best.
    constexpr int walks = 40;
    for (int walk = 0; walk < walks; ++walk) {
      search.restart(start);
      if (auto result = search.advance(millisecond_effort, budget))
        return solved(Engine::infer, std::move(result->tower));
    }
    return std::nullopt;
  }

  /// Searches briefly under a guess. With every cube guessed, that is just the parity step.
  std::optional<Finding> finish(const DegreeBounds& guess, const Budget& budget) {
    Fingerprint print;
    print.add_all(guess.allowed);
    if (open_cubes(guess) > tuning::few_open_cubes ||
        !Propagator(graph_, guess, budget).consistent() || !tried_.insert(print.value()).second) {
      return std::nullopt;
    }
    const SelectionProblem problem(graph_, guess, budget);
    PairExplorer explorer(problem, Goal::any);
    explorer.add(explorer.root());
    std::vector<Selection> found;
    Effort spent = 0;
    for (; found.empty() && !explorer.idle() && spent < sweeps_per_open_guess * sweep_effort_;
         budget.check()) {
      spent += explorer.step(found, budget);
    }
    credit_ -= spent;
    budget.record({.nodes = explorer.nodes()});
    if (found.empty()) return std::nullopt;
    return solved(Engine::infer, build_tower(graph_, factor_pair_of(found.front())));
  }

  const PairGraph& graph_;
  Random random_;
  Effort sweep_effort_;
  DegreeBounds bounds_;
  Beliefs beliefs_;
  bool hopeless_;
  std::set<std::uint64_t> tried_;
  std::uint64_t last_loose_ = 0;
  double promise_ = 1;
  unsigned sweeps_ = 0;
  Effort credit_ = 0;
};

}  // namespace

std::unique_ptr<Decider> make_belief_search(const PairGraph& graph, std::uint64_t seed,
                                            const Budget& budget) {
  return std::make_unique<BeliefSearch>(graph, seed, budget);
}

}  // namespace insanity
