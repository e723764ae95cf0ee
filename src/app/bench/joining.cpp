#include "app/bench/joining.hpp"

#include <fmt/format.h>

#include <functional>
#include <map>
#include <set>

namespace insanity::bench {
namespace {

struct FiledRun {
  const Record* run;
  std::size_t file;
};

/// Compares a run that decided with the first of each engine and verdict on its puzzle.
void note_verdict(const std::string& puzzle, FiledRun next,
                  std::map<std::string, std::vector<FiledRun>>& verdicts, JoinedRuns& joined) {
  const Record& run = *next.run;
  bool is_new = true;
  for (const auto& [other, file] : verdicts[puzzle]) {
    is_new = is_new && (other->engine != run.engine || other->status != run.status);
    if (const auto words = disagreement(*other, run)) {
      const bool hashed = !run.puzzle_hash.empty() && !other->puzzle_hash.empty();
      joined.disagreements.push_back(
          {*words, other->engine, run.engine, hashed || file == next.file});
    }
  }
  if (is_new) verdicts[puzzle].push_back(next);
}

/// By engine.
std::map<std::string, std::string> solver_versions_in(const Records& file) {
  std::map<std::string, std::string> versions;
  for (const Record& run : file) {
    if (!run.solver_version.empty()) versions[run.engine] = run.solver_version;
  }
  return versions;
}

/// Gives each engine whose runs differ in a setting a name for each value. A blank is no value.
void split_engines_by(const auto& setting, Records& records) {
  std::map<std::string, std::set<std::string>> values;
  for (const Record& run : records) {
    if (const std::string value = std::invoke(setting, run); !value.empty())
      values[run.engine].insert(value);
  }
  std::erase_if(values, [](const auto& engine) { return engine.second.size() < 2; });
  for (Record& run : records) {
    const std::string value = std::invoke(setting, run);
    if (values.contains(run.engine) && !value.empty()) run.engine += "@" + value;
  }
}

}  // namespace

void split_unlike_engines(Records& records) {
  split_engines_by(&Record::program, records);
  split_engines_by(&Record::solver_version, records);
  split_engines_by(&Record::thread_count, records);
}

JoinedRuns join(const std::vector<Records>& files) {
  std::map<std::string, std::set<std::string>> hashes;
  for (const Records& file : files) {
    for (const Record& run : file) {
      if (!run.puzzle_hash.empty()) hashes[run.kind_and_seed()].insert(run.puzzle_hash);
    }
  }
  JoinedRuns joined;
  std::map<std::string, std::size_t> places;
  std::map<std::string, std::vector<FiledRun>> verdicts;
  for (std::size_t file = 0; file < files.size(); ++file) {
    auto solver_versions = solver_versions_in(files[file]);
    for (const Record& run : files[file]) {
      Record kept = run;
      // A solver that is killed may not have printed its version.
      if (kept.solver_version.empty()) kept.solver_version = solver_versions[run.engine];
      // A run without a hash is on the puzzle of its name, if there is just one.
      if (const auto& known = hashes[run.kind_and_seed()]; known.size() == 1)
        kept.puzzle_hash = *known.begin();
      if (run.decided()) note_verdict(specimen_name(kept), {&run, file}, verdicts, joined);
      const auto [place, is_new] = places.try_emplace(
          fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", run.kind_and_seed(), run.engine,
                      run.puzzle_hash, run.time_limit, run.threads.value_or(0), run.program(),
                      run.host, run.solver_version),
          joined.records.size());
      if (is_new || run.puzzle_hash.empty()) {
        joined.records.push_back(kept);
        continue;
      }
      ++joined.repeats;
      if (Record& earlier = joined.records[place->second]; earlier.status == Outcome::skipped)
        earlier = kept;
    }
  }
  for (Record& run : joined.records) {
    std::set<Outcome> answers;
    for (const FiledRun& other : verdicts[specimen_name(run)]) answers.insert(other.run->status);
    if (answers.size() == 1) run.answer = *answers.begin();
  }
  return joined;
}

}  // namespace insanity::bench
