#include "app/bench/experiment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "insanity/formats.hpp"
#include "support/parallel.hpp"
#include "support/process.hpp"

namespace insanity::bench {
namespace {

/// A run's place in the plan.
struct Place {
  std::size_t row = 0;
  std::uint64_t seed = 0;
  std::size_t contestant = 0;

  auto operator<=>(const Place&) const = default;
};

std::optional<Place> place_of(const Plan& plan, const Record& record) {
  const auto row = std::ranges::find_if(plan.rows, [&](const Row& own) {
    return own.common.puzzle == record.puzzle && own.common.color_rule == record.color_rule;
  });
  const auto contestant = std::ranges::find(plan.contestants, record.engine, &Contestant::name);
  if (row == plan.rows.end() || contestant == plan.contestants.end() ||
      std::ranges::find(row->seeds, record.seed) == row->seeds.end()) {
    return std::nullopt;
  }
  return Place{.row = static_cast<std::size_t>(row - plan.rows.begin()),
               .seed = record.seed,
               .contestant = static_cast<std::size_t>(contestant - plan.contestants.begin())};
}

/// The rest of the host, the cores and the kernel, may change between two nights on one machine.
std::string processor_of(const Record& record) {
  return record.host.substr(0, record.host.find(" / "));
}

/// A puzzle in a file, for as long as a run needs it.
struct Specimen {
  TemporaryFolder folder;
  std::string path = folder.file("puzzle.txt");
  Record common;
};

class Experiment {
 public:
  Experiment(const Plan& plan, const Records& earlier, std::function<void(const Record&)> keep)
      : plan_(plan), keep_(std::move(keep)) {
    std::set<Place> done;
    for (const Record& record : earlier) {
      const Place place = place_of(plan, record).value_or(Place{});
      done.insert(place);
      note(place, record);
    }
    for (std::size_t row = 0; row < plan.rows.size(); ++row) {
      for (const std::uint64_t seed : plan.rows[row].seeds) {
        for (Place place{row, seed}; place.contestant < plan.contestants.size();
             ++place.contestant) {
          if (!done.contains(place)) missing_.push_back(place);
        }
      }
    }
  }

  void run(const Budget& budget) {
    race(missing_.size(), budget, [&](std::size_t index, const Budget& share) {
      share.check();
      const Place place = missing_[index];
      const std::shared_ptr<const Specimen> specimen = specimen_for(place);
      const Contestant& contestant = plan_.contestants[place.contestant];
      Record record = specimen->common;
      record.engine = contestant.name;
      record.solver_version = contestant.version;
      record.status = Outcome::skipped;
      share.report(fmt::format("run {} of {}: {}, seed {}, {}", index + 1, missing_.size(),
                               record.puzzle, record.seed, record.engine));
      const bool faulty =
          !has_given_up(place) && run_trial(record, specimen->path, contestant.flags, share);
      // The signal that stops us may have reached the run first.
      if (!record.decided()) share.check();
      const std::scoped_lock lock(noting_);
      keep_(record);
      if (faulty)
        throw CheckError(fmt::format("{}, seed {}: {}", record.puzzle, record.seed, record.note));
      note(place, record);
      return false;
    });
  }

 private:
  std::shared_ptr<const Specimen> specimen_for(Place place) {
    const std::scoped_lock lock(preparing_);
    place.contestant = 0;
    if (latest_ && latest_place_ == place) return latest_;
    const Puzzle puzzle = plan_.rows[place.row].puzzle(place.seed);
    auto specimen = std::make_shared<Specimen>();
    specimen->common = plan_.rows[place.row].common;
    specimen->common.seed = place.seed;
    specimen->common.puzzle_hash = puzzle_hash(puzzle);
    if (plan_.save) specimen->common.file = plan_.save(puzzle, specimen->common);
    write_scratch_file(specimen->path, [&](std::ostream& out) { write_puzzle(out, puzzle); });
    latest_place_ = place;
    return latest_ = std::move(specimen);
  }

  bool has_given_up(Place place) {
    const std::scoped_lock lock(noting_);
    for (std::size_t row = 0; plan_.give_up && row <= place.row; ++row) {
      if (plan_.rows[row].common.color_rule == plan_.rows[place.row].common.color_rule &&
          2 * timeouts_[{row, place.contestant}] > plan_.rows[row].seeds.size())
        return true;
    }
    return false;
  }

  void note(Place place, const Record& record) {
    if (record.status == Outcome::timeout) ++timeouts_[{place.row, place.contestant}];
    if (!record.decided()) return;
    const Record& first = verdicts_.try_emplace(record.puzzle_hash, record).first->second;
    if (const auto words = disagreement(first, record)) throw CheckError(*words);
  }

  const Plan& plan_;
  std::function<void(const Record&)> keep_;
  std::vector<Place> missing_;
  std::mutex preparing_;
  std::shared_ptr<const Specimen> latest_;
  Place latest_place_;
  std::mutex noting_;
  /// By row and contestant.
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> timeouts_;
  std::map<std::string, Record> verdicts_;
};

}  // namespace

void check_resumable(const Plan& plan, const Records& records, const std::string& source) {
  std::set<Place> seen;
  std::map<std::pair<std::size_t, std::uint64_t>, std::string> hashes;
  for (const Record& record : records) {
    const auto refusal = [&](const std::string& difference) {
      return InputError(
          fmt::format("{} is from another experiment: its run of {} on {}, seed {}, {}; use "
                      "another --csv, and 'report' can join them",
                      source, quote(record.engine), quote(record.puzzle), record.seed, difference));
    };
    const std::optional<Place> place = place_of(plan, record);
    if (!place) throw refusal("is not one of these");
    const Row& row = plan.rows[place->row];
    if (record.program() != row.common.program()) {
      throw refusal(fmt::format("was made by another build ({}, and this is {})",
                                printable(record.program()), row.common.program()));
    }
    if (processor_of(record) != processor_of(row.common)) throw refusal("was on another processor");
    const std::string& solver = plan.contestants[place->contestant].version;
    if (!solver.empty() && record.solver_version != solver)
      throw refusal("had the solver's version " + quote(record.solver_version));
    if (record.time_limit != row.common.time_limit)
      throw refusal(fmt::format("had a --time-limit of {:g}", record.time_limit));
    if (record.threads != row.common.threads) throw refusal("had other --threads");
    if (record.status == Outcome::skipped && !plan.give_up)
      throw refusal("was skipped by --give-up");
    if (!seen.insert(*place).second) throw refusal("is there twice");
    std::string& hash = hashes[{place->row, place->seed}];
    if (hash.empty()) hash = puzzle_hash(row.puzzle(place->seed));
    if (record.puzzle_hash != hash) throw refusal("had another puzzle");
  }
}

void run(const Plan& plan, const Records& earlier, const Limits& limits,
         const std::function<void(const Record&)>& keep) {
  try {
    Experiment(plan, earlier, keep).run(Budget(limits));
  } catch (const Stopped&) {
    return;
  }
}

void sort_by_plan(const Plan& plan, Records& records) {
  std::multimap<std::optional<Place>, Record> placed;
  for (const Record& record : records) placed.emplace(place_of(plan, record), record);
  records.clear();
  for (auto& [place, record] : placed) records.push_back(std::move(record));
}

}  // namespace insanity::bench
