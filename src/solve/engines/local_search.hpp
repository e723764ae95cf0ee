#pragma once

#include <array>
#include <climits>
#include <memory>

#include "puzzle/placements.hpp"
#include "solve/engines/decider.hpp"
#include "support/random.hpp"

namespace insanity {

/// Lowers the cost of a layout by one move: it lifts a piece, and draws its new option with odds
/// that fall with the price (a heat bath). It can find a tower, but never says that there is none.
class LocalSearch : public Decider {
 public:
  /// Starts from the pieces as they are written.
  LocalSearch(Placements placements, std::uint64_t seed);
  LocalSearch(const LocalSearch&) = delete;
  LocalSearch& operator=(const LocalSearch&) = delete;
  ~LocalSearch() override = default;

  [[nodiscard]] const Placements& placements() const { return placements_; }
  void restart(Layout layout);

  /// Walks toward a cost of 0, for puzzles with many colors to spare. It turns only pieces in
  /// overfull slots, so a move's chance of helping does not shrink as the puzzle grows.
  std::optional<Finding> advance(Effort effort, const Budget& budget) override;
  /// It is getting on as long as each turn brings a new low.
  [[nodiscard]] Outlook outlook() const override { return {.promise = stuck_ ? 0 : promise_}; }

  /// Turns all pieces, for about `effort` or until the least cost is down to `goal`. It cools again
  /// and again, each time more slowly, so it needs no notion of how much time there is.
  void anneal(Effort effort, int goal, const Budget& budget);
  /// Takes a layout from elsewhere, and mends what it can of it nearby.
  void offer(const Layout& layout, const Budget& budget);
  /// Of the start, and of all that was annealed or offered.
  [[nodiscard]] const Layout& best() const { return best_; }
  [[nodiscard]] int least_cost() const { return least_cost_; }

 private:
  /// By how much more than the cheapest option one costs.
  using Odds = std::array<float, 13>;

  static Odds odds_at(double temperature);
  void turn(Loads& loads, std::size_t piece, const Odds& odds);
  void sweep(Loads& loads, double temperature, const Budget& budget);
  void keep(const Loads& loads);
  void list_if_overfull(std::size_t slot);
  void prepare_walk(const Budget& budget);

  Placements placements_;
  Random random_;
  Effort turn_effort_;
  Loads loads_;
  /// Whether some cube has two dead edges.
  bool stuck_ = false;
  Effort credit_ = 0;

  Groups pieces_by_color_;
  /// Every overfull slot, and some that have ceased to be.
  std::vector<std::uint32_t> overfull_;
  std::vector<bool> listed_;
  int lowest_walked_ = INT_MAX;
  double promise_ = 1;

  Layout best_;
  int least_cost_ = INT_MAX;
  /// The sweeps of the present cooling, and how many of them are done.
  std::size_t sweeps_ = 1;
  std::size_t swept_ = 0;
};

inline std::unique_ptr<Decider> make_local_search(const PairGraph& graph, std::uint64_t seed) {
  return std::make_unique<LocalSearch>(Placements(graph), seed);
}

inline std::unique_ptr<Decider> make_local_search(const Puzzle& puzzle, std::uint64_t seed) {
  return std::make_unique<LocalSearch>(Placements(puzzle, Remedy::repaint), seed);
}

}  // namespace insanity
