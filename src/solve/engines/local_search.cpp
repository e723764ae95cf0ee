#include "solve/engines/local_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace insanity {
namespace {

/// Random puzzles freeze between these temperatures, and annealing outside them is wasted.
constexpr double hottest = 0.26;
constexpr double coldest = 0.09;
/// From 0.31 on, the walk stays too hot to finish. Below 0.26 it is slow to leave its traps.
constexpr double walking_temperature = 0.28;
constexpr Effort priced_face_effort = 3;
constexpr Effort pick_effort = 100;

}  // namespace

LocalSearch::LocalSearch(Placements placements, std::uint64_t seed)
    : placements_(std::move(placements)),
      random_(seed),
      turn_effort_(priced_face_effort * placements_.options() *
                   static_cast<Effort>(placements_.shape().side_count())),
      loads_(placements_, std::size_t{0}) {
  restart(Layout(placements_.pieces()));
}

void LocalSearch::restart(Layout layout) {
  for (std::size_t piece = 0; piece < layout.size(); ++piece) {
    const OptionSet allowed = placements_.allowed(piece);
    stuck_ = allowed == 0;
    if (stuck_) return;
    if (((allowed >> layout[piece]) & 1) == 0) layout[piece] = first_of(allowed);
  }
  loads_ = Loads(placements_, layout);
  keep(loads_);
  overfull_.clear();
}

LocalSearch::Odds LocalSearch::odds_at(double temperature) {
  Odds odds{1};
  for (std::size_t extra = 1; temperature > 0 && extra < odds.size(); ++extra)
    odds[extra] = static_cast<float>(std::exp(-static_cast<double>(extra) / temperature));
  return odds;
}

void LocalSearch::turn(Loads& loads, std::size_t piece, const Odds& odds) {
  const OptionSet allowed = placements_.allowed(piece);
  loads.lift(piece);
  std::array<int, most_options> prices;
  int least = INT_MAX;
  for (OptionSet rest = allowed; rest != 0; rest &= rest - 1)
    least = std::min(least, prices[first_of(rest)] = loads.price(piece, first_of(rest)));
  std::array<float, most_options> sums;
  float sum = 0;
  for (Option option = 0; option < placements_.options(); ++option)
    sums[option] = sum += ((allowed >> option) & 1) != 0 ? odds[prices[option] - least] : 0;
  const double drawn = static_cast<double>(sum) * random_.unit();
  const auto passed = std::count_if(sums.begin(), sums.begin() + placements_.options() - 1,
                                    [&](double below) { return below <= drawn; });
  loads.place(piece, static_cast<Option>(passed));
}

std::optional<Finding> LocalSearch::advance(Effort effort, const Budget& budget) {
  if (stuck_) return std::nullopt;
  budget.report("walking");
  promise_ = std::max(promise_ / 2, tuning::least_promise);
  if (overfull_.empty()) prepare_walk(budget);
  const Odds odds = odds_at(walking_temperature);
  for (std::size_t picks = 0; effort > 0 && !overfull_.empty(); effort -= pick_effort) {
    budget.check_rarely(picks++);
    std::uint32_t& slot = overfull_[random_.below(overfull_.size())];
    if (loads_.load(slot) <= placements_.room()) {
      listed_[slot] = false;
      slot = overfull_.back();
      overfull_.pop_back();
      continue;
    }
    const auto pieces = pieces_by_color_[slot / placements_.groups()];
    const std::size_t piece = pieces[random_.below(pieces.size())];
    bool inside = false;
    placements_.for_each_slot(piece, loads_.layout()[piece],
                              [&](std::size_t own) { inside = inside || own == slot; });
    if (!inside) continue;
    turn(loads_, piece, odds);
    effort -= turn_effort_;
    placements_.for_each_slot(piece, loads_.layout()[piece],
                              [&](std::size_t own) { list_if_overfull(own); });
    if (loads_.cost() < lowest_walked_) promise_ = 1;
    lowest_walked_ = std::min(lowest_walked_, loads_.cost());
  }
  if (loads_.cost() > 0) return std::nullopt;
  return solved(Engine::automatic, placements_.stack_of(loads_.layout()).rotations);
}

void LocalSearch::prepare_walk(const Budget& budget) {
  if (pieces_by_color_.size() == 0) {
    pieces_by_color_ = Groups(placements_.colors(), [&](auto add) {
      for (std::size_t piece = 0; piece < placements_.pieces(); budget.check_rarely(++piece)) {
        for (const Color color : placements_.faces(piece)) {
          if (color != Edge::no_color) add(color, piece);
        }
      }
    });
  }
  listed_.assign(placements_.slots(), false);
  for (std::size_t slot = 0; slot < listed_.size(); ++slot) list_if_overfull(slot);
}

void LocalSearch::list_if_overfull(std::size_t slot) {
  if (loads_.load(slot) <= placements_.room() || listed_[slot]) return;
  listed_[slot] = true;
  overfull_.push_back(static_cast<std::uint32_t>(slot));
}

void LocalSearch::anneal(Effort effort, int goal, const Budget& budget) {
  const Effort sweep_effort = turn_effort_ * static_cast<Effort>(placements_.pieces());
  for (credit_ += effort; credit_ > 0 && least_cost_ > goal; credit_ -= sweep_effort) {
    const double cooled = static_cast<double>(++swept_) / static_cast<double>(sweeps_);
    // The last sweeps of a cooling take what is left of its heat away.
    constexpr double quenched = 0.97;
    sweep(loads_, cooled > quenched ? 0 : hottest + ((coldest - hottest) * cooled), budget);
    if (swept_ < sweeps_) continue;
    swept_ = 0;
    sweeps_ += 1 + (sweeps_ / 2);
  }
}

// Only moves that cost nothing, since heat would melt what is right.
void LocalSearch::offer(const Layout& layout, const Budget& budget) {
  constexpr int sweeps = 30;
  Loads loads(placements_, layout);
  keep(loads);
  for (int done = 0; done < sweeps && loads.cost() > 0; ++done) sweep(loads, 0, budget);
}

void LocalSearch::sweep(Loads& loads, double temperature, const Budget& budget) {
  const Odds odds = odds_at(temperature);
  for (std::size_t piece = 0; piece < loads.layout().size(); ++piece) {
    budget.check_rarely(piece);
    turn(loads, piece, odds);
  }
  keep(loads);
}

void LocalSearch::keep(const Loads& loads) {
  if (loads.cost() >= least_cost_) return;
  least_cost_ = loads.cost();
  best_ = loads.layout();
}

}  // namespace insanity
