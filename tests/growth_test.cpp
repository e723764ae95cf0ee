#include "app/bench/summary.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "support/process.hpp"
#include "support/random.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

constexpr double true_growth = 1.2;

/// An engine whose median work grows by `true_growth` for each cube, from one second at 5 cubes.
struct Simulation {
  std::string name{};
  std::uint64_t most_cubes = 50;
  std::uint64_t seeds = 9;
  /// The standard deviation of the work's logarithm, at the smallest and the largest size.
  std::array<double, 2> spread{1, 1};
  double start_up = 0;
  double time_limit = 1e9;
  bench::Measure measure = bench::Measure::seconds;

  /// Like an outside solver, it tells no count if it is stopped.
  bench::Records runs(Random& random) const {
    bench::Records records;
    for (std::uint64_t cubes = 5; cubes <= most_cubes; cubes += 5) {
      const auto added = static_cast<double>(cubes - 5);
      const double deviation =
          std::lerp(spread[0], spread[1], added / static_cast<double>(most_cubes - 5));
      for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        const double radius = std::sqrt(-2 * std::log(1 - random.unit()));
        const double normal = radius * std::cos(2 * std::numbers::pi * random.unit());
        const double work = std::pow(true_growth, added) * std::exp(deviation * normal);
        bench::Record& run = records.emplace_back(bench::Record{.cubes = cubes,
                                                                .seed = seed,
                                                                .status = bench::Outcome::timeout,
                                                                .time_limit = time_limit});
        if (start_up + work >= time_limit) continue;
        run.status = bench::Outcome::unsolvable;
        run.seconds = start_up + work;
        run.stats.conflicts = static_cast<std::uint64_t>(1000 * work);
      }
    }
    return records;
  }
};

bench::Trend trend_in(const bench::Records& runs,
                      bench::Measure measure = bench::Measure::seconds) {
  return bench::trend_of(bench::group_of(runs), measure).value_or(bench::Trend{});
}

}  // namespace

TEST_CASE("the interval for growth covers the truth as often as the manual says") {
  const std::string manual = contents_of(INSANITY_SOURCE_FOLDER "/docs/experiments.md");
  const std::vector<Simulation> simulations{
      {.name = "none"},
      {.name = "start-up of 1 s", .start_up = 1},
      {.name = "start-up of 30 s", .start_up = 30},
      {.name = "start-up of 1 s, spread 0.1, 30 seeds",
       .seeds = 30,
       .spread = {0.1, 0.1},
       .start_up = 1},
      {.name = "limit of 400 s", .time_limit = 400},
      {.name = "that limit, and a spread from 0.3 to 2", .spread = {0.3, 2}, .time_limit = 400},
      {.name = "those, and start-up of 1 s", .spread = {0.3, 2}, .start_up = 1, .time_limit = 400},
      {.name = "those three, with 30 seeds",
       .seeds = 30,
       .spread = {0.3, 2},
       .start_up = 1,
       .time_limit = 400},
      {.name = "those three, with 3 seeds",
       .seeds = 3,
       .spread = {0.3, 2},
       .start_up = 1,
       .time_limit = 400},
      {.name = "those three, in counts that a time-out loses",
       .spread = {0.3, 2},
       .start_up = 1,
       .time_limit = 400,
       .measure = bench::Measure::conflicts},
      {.name = "only 5 to 20 cubes, with 3 seeds", .most_cubes = 20, .seeds = 3}};
  constexpr int experiments = 200;
  for (const Simulation& simulation : simulations) {
    Random random(1);
    int covered = 0;
    std::vector<double> factors;
    std::vector<double> lows;
    std::vector<double> highs;
    for (int experiment = 0; experiment < experiments; ++experiment) {
      const auto [factor, interval] = trend_in(simulation.runs(random), simulation.measure).growth;
      // An experiment without an interval counts as a miss.
      if (!interval) continue;
      covered += interval->low <= true_growth && true_growth <= interval->high ? 1 : 0;
      factors.push_back(factor);
      lows.push_back(interval->low);
      highs.push_back(interval->high);
    }
    const std::string row =
        fmt::format("| {} | {:.0f}% | {:.3f} ({:.3f} to {:.3f}) |", simulation.name,
                    100.0 * covered / experiments, bench::median(factors), bench::median(lows),
                    bench::median(highs));
    CAPTURE(row);
    CHECK(covered >= 0.9 * experiments);
    CHECK(manual.find(row) != std::string::npos);
  }
}

TEST_CASE("growth has no interval that the runs cannot support") {
  Random random(1);
  const bench::Trend single = trend_in(Simulation{.seeds = 1, .spread = {0, 0}}.runs(random));
  CHECK(std::abs(single.growth.factor - true_growth) < 1e-9);
  CHECK(!single.growth.interval);
  const bench::Trend hidden = trend_in(Simulation{.start_up = 1e5}.runs(random));
  CHECK(hidden.shallow);
  CHECK(!hidden.growth.interval);
  const bench::Records one_size = Simulation{.spread = {0, 0}, .time_limit = 2}.runs(random);
  CHECK(!bench::trend_of(bench::group_of(one_size), bench::Measure::seconds));
}

TEST_CASE("growth depends neither on the order of the runs nor on their being repeated") {
  Random random(1);
  const bench::Records runs = Simulation{.time_limit = 400}.runs(random);
  bench::Records twice = runs;
  twice.insert(twice.end(), runs.begin(), runs.end());
  random.shuffle(twice);
  const auto high_end = [](const bench::Records& records) {
    return trend_in(records).growth.interval.value_or(bench::Interval{}).high;
  };
  CHECK(high_end(runs) > true_growth);
  CHECK(high_end(twice) == high_end(runs));
}

}  // namespace insanity::tests
