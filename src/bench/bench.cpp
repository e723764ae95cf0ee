#include "bench/bench.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "insanity/error.hpp"
#include "support/budget.hpp"
#include "support/names.hpp"

namespace insanity::bench {
namespace {

void check_agreement(const Plan& plan, std::span<const Run> same_puzzle) {
  const Run& last = same_puzzle.back();
  for (const Run& other : same_puzzle) {
    if (other.status == last.status || other.status == Status::unknown ||
        last.status == Status::unknown) {
      continue;
    }
    throw CheckError(fmt::format("the engines disagree on {}, seed {}: {} says {}, but {} says {}",
                                 printable(plan.rows[last.row].name), last.seed,
                                 plan.contestants[other.contestant].name, name_of(other.status),
                                 plan.contestants[last.contestant].name, name_of(last.status)));
  }
}

bool has_given_up(const Plan& plan, const std::vector<Run>& runs, const Run& next) {
  for (std::size_t row = 0; plan.give_up && row <= next.row; ++row) {
    if (2 * summarize(runs, row, next.contestant).timed_out > plan.rows[row].seeds.size())
      return true;
  }
  return false;
}

Run time_one(const Plan& plan, const Puzzle& puzzle, Run run, const Limits& limits) {
  const Result result = solve(puzzle, plan.contestants[run.contestant].options,
                              {.deadline = deadline_after(plan.time_limit),
                               .cancel = limits.cancel,
                               .threads = limits.threads});
  run.status = result.status;
  run.timed_out = result.seconds >= plan.time_limit;
  if (result.status == Status::unknown && result.seconds > 0.99 * plan.time_limit)
    run.timed_out = true;
  if (!run.timed_out && result.status != Status::unknown) run.seconds = result.seconds;
  return run;
}

}  // namespace

Cell summarize(const std::vector<Run>& runs, std::size_t row, std::size_t contestant) {
  Cell cell;
  std::vector<double> times;
  for (const Run& run : runs) {
    if (run.row != row || run.contestant != contestant) continue;
    ++cell.runs;
    if (run.seconds) times.push_back(*run.seconds);
    if (run.timed_out) ++cell.timed_out;
  }
  cell.undecided = cell.runs - times.size();
  std::ranges::sort(times);
  if (cell.runs / 2 < times.size())
    cell.median = (times[(cell.runs - 1) / 2] + times[cell.runs / 2]) / 2;
  return cell;
}

void run(const Plan& plan, const Limits& limits, std::vector<Run>& runs) {
  const Budget budget(limits);
  std::size_t planned = 0;
  std::size_t passed = 0;
  for (const Row& row : plan.rows) planned += row.seeds.size() * plan.contestants.size();
  for (std::size_t row = 0; row < plan.rows.size(); ++row) {
    for (const std::uint64_t seed : plan.rows[row].seeds) {
      const Puzzle puzzle = plan.rows[row].puzzle(seed);
      const std::size_t first = runs.size();
      for (Run next{.row = row, .seed = seed}; next.contestant < plan.contestants.size();
           ++next.contestant) {
        ++passed;
        if (has_given_up(plan, runs, next)) continue;
        budget.report(fmt::format("run {} of {}: {}, seed {}, {}", passed, planned,
                                  printable(plan.rows[row].name), seed,
                                  plan.contestants[next.contestant].name));
        const Run finished = time_one(plan, puzzle, next, limits);
        if (budget.exhausted()) return;
        runs.push_back(finished);
        check_agreement(plan, std::span(runs).subspan(first));
      }
    }
  }
}

}  // namespace insanity::bench
