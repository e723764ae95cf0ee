#include "app/bench/summary.hpp"

#include <algorithm>
#include <cmath>

#include "support/random.hpp"

// Growth is the slope of a line through the logarithms of the sizes' medians. A median needs no
// guess at how long a stopped run would have taken, and drawing the puzzles again (a bootstrap)
// needs none at how times scatter. tests/growth_test.cpp measures how often the interval is right.
namespace insanity::bench {
namespace {

/// At this many times the least median, start-up is at most a quarter of a cost. More would leave
/// too few sizes, and the interval allows for the rest.
constexpr double clear_of_start_up = 4;
/// Under this many times the least median, start-up may be most of a cost.
constexpr double hidden_by_start_up = 2;
/// Start-up never costs more than half of the sizes, or leaves fewer than these.
constexpr std::size_t fewest_sizes = 3;
/// Fewer puzzles of a size say too little of their scatter.
constexpr std::size_t fewest_puzzles = 3;
/// Enough for the ends of the interval to move by only some percent of its width.
constexpr int bootstrap_rounds = 1000;

struct Size {
  Group runs;
  /// Of each puzzle, in order. One that was not decided is infinite.
  std::vector<double> costs{};
  double median = 0;
};

/// Nothing if the median is not known.
std::optional<Size> size_of(const Group& runs, Measure measure) {
  Size size{.runs = runs};
  std::vector<Observation> observed;
  for (const Group& puzzle : runs.by(&Record::kind_and_seed)) {
    const auto quartiles = puzzle.quartiles(measure);
    if (!quartiles) continue;
    const Observation cost = observed.emplace_back((*quartiles)[1]);
    size.costs.push_back(cost.censored ? HUGE_VAL : cost.value);
  }
  if (observed.empty()) return std::nullopt;
  std::ranges::sort(size.costs);
  size.median = median(size.costs);
  // A stopped run took longer than the others, unless it had a lower limit than they.
  if (std::isinf(size.median) || (measure == Measure::seconds && quantile(observed, 0.5).censored))
    return std::nullopt;
  return size;
}

/// In order, up to the first whose median is unknown. A later one would be known only by luck.
std::vector<Size> known_sizes(const Group& runs, Measure measure) {
  std::vector<Group> groups = runs.by(&Record::size);
  std::ranges::sort(groups, {}, [](const Group& group) { return group.first().cubes; });
  std::vector<Size> sizes;
  for (const Group& group : groups) {
    const std::optional<Size> size = size_of(group, measure);
    if (!size && !sizes.empty()) break;
    if (size && size->median > 0) sizes.push_back(*size);
  }
  return sizes;
}

/// By least squares, through the medians that are known and above the start-up, less that.
std::optional<double> slope_of(const std::vector<Size>& sizes, double start_up) {
  double count = 0;
  double sum_x = 0;
  double sum_y = 0;
  double sum_xx = 0;
  double sum_xy = 0;
  for (const Size& size : sizes) {
    if (std::isinf(size.median) || size.median <= start_up) continue;
    const auto x = static_cast<double>(size.runs.first().cubes - sizes.front().runs.first().cubes);
    const double y = std::log(size.median - start_up);
    count += 1;
    sum_x += x;
    sum_y += y;
    sum_xx += x * x;
    sum_xy += x * y;
  }
  if (count < 2) return std::nullopt;
  return ((count * sum_xy) - (sum_x * sum_y)) / ((count * sum_xx) - (sum_x * sum_x));
}

/// The low end supposes no start-up, and the high end the most that there can be.
std::optional<Interval> bootstrap(std::vector<Size> sizes, double slope, double most_start_up) {
  Random random(1);
  std::vector<double> lows;
  std::vector<double> highs;
  std::vector<double> drawn;
  for (int round = 0; round < bootstrap_rounds; ++round) {
    for (Size& size : sizes) {
      drawn.resize(size.costs.size());
      for (double& cost : drawn) cost = size.costs[random.below(drawn.size())];
      size.median = median(drawn);
    }
    if (const auto low = slope_of(sizes, 0)) lows.push_back(*low);
    if (const auto high = slope_of(sizes, most_start_up)) highs.push_back(*high);
  }
  if (highs.empty()) return std::nullopt;
  std::size_t puzzles = 0;
  for (const Size& size : sizes) puzzles += size.costs.size();
  const double widening = small_sample_widening(puzzles, sizes.size());
  const auto widened = [&](double end) { return std::exp(slope + ((end - slope) * widening)); };
  return Interval{widened(std::min(slope, interpolate(lows, 0.025))),
                  widened(std::max(slope, interpolate(highs, 0.975)))};
}

}  // namespace

std::optional<Trend> trend_of(const Group& runs, Measure measure) {
  std::vector<Size> sizes = known_sizes(runs, measure);
  if (sizes.empty()) return std::nullopt;
  double least_median = 0;
  double most_start_up = 0;
  if (!is_count(measure)) {
    least_median = std::ranges::min(sizes, {}, &Size::median).median;
    most_start_up = least_median;
    for (const Size& size : sizes) most_start_up = std::min(most_start_up, size.costs.front());
  }
  const auto is_thin = [](const Size& size) { return size.costs.size() < fewest_puzzles; };
  const bool sampled = std::ssize(sizes) - std::ranges::count_if(sizes, is_thin) >= 2;
  if (sampled) std::erase_if(sizes, is_thin);
  const std::size_t kept = std::max(fewest_sizes, (sizes.size() + 1) / 2);
  while (sizes.size() > kept && sizes.front().median < clear_of_start_up * least_median)
    sizes.erase(sizes.begin());

  const std::optional<double> slope = slope_of(sizes, 0);
  if (!slope) return std::nullopt;
  Trend trend{.growth = {.factor = std::exp(*slope)},
              .sizes = {sizes.front().runs.first().cubes, sizes.back().runs.first().cubes},
              .shallow = sizes.back().median < hidden_by_start_up * least_median};
  for (const Size& size : sizes) {
    trend.runs += size.runs.records.size();
    trend.censored += size.runs.records.size() - size.runs.decided();
  }
  if (sampled && !trend.shallow) trend.growth.interval = bootstrap(sizes, *slope, most_start_up);
  return trend;
}

}  // namespace insanity::bench
