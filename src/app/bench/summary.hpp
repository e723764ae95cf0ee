#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>
#include "app/bench/record.hpp"
#include "app/bench/statistics.hpp"

namespace insanity::bench {

enum class Measure : std::uint8_t {
  seconds,
  steps,  ///< a search's nodes and a SAT solver's conflicts together
  nodes,
  decisions,
  conflicts,
  propagations,
  memory,
  cpu,
};

constexpr auto names_of(Measure /*kind*/) {
  return std::to_array<std::string_view>(
      {"seconds", "steps", "nodes", "decisions", "conflicts", "propagations", "memory", "cpu"});
}

constexpr bool is_count(Measure measure) {
  return measure != Measure::seconds && measure != Measure::memory && measure != Measure::cpu;
}

/// What a run took. For one that did not decide it is censored, at what the run is known to have
/// spent. Nothing if the run decided and its engine does not keep that figure.
std::optional<Observation> observe(const Record& record, Measure measure);

/// Some records, which must outlive it.
struct Group {
  std::string name;
  std::vector<const Record*> records{};

  /// In the order in which their names first appear.
  [[nodiscard]] std::vector<Group> by(const auto& name_of) const {
    std::vector<Group> groups;
    std::map<std::string, std::size_t> places;
    for (const Record* record : records) {
      const std::string& key = std::invoke(name_of, *record);
      const auto [place, is_new] = places.try_emplace(key, groups.size());
      if (is_new) groups.push_back({.name = key});
      groups[place->second].records.push_back(record);
    }
    return groups;
  }

  [[nodiscard]] Group where(const auto& holds) const {
    Group part{.name = name};
    for (const Record* record : records) {
      if (holds(*record)) part.records.push_back(record);
    }
    return part;
  }

  [[nodiscard]] Group of_engine(const std::string& engine) const {
    return where([&](const Record& record) { return record.engine == engine; });
  }

  /// Nothing, unless both answers occur. Then the parts `solved`, `unsolvable`, and `open` if any
  /// are.
  [[nodiscard]] std::vector<Group> by_answer() const;

  [[nodiscard]] std::size_t puzzle_count() const { return by(specimen_name).size(); }
  [[nodiscard]] const Record& first() const { return *records.front(); }
  [[nodiscard]] std::size_t count(Outcome status) const;
  [[nodiscard]] std::size_t decided() const;
  [[nodiscard]] bool all_skipped() const { return count(Outcome::skipped) == records.size(); }

  /// The mean time, with twice the limit for each run that did not decide.
  [[nodiscard]] double par2() const;
  /// The lower quartile, the median and the upper quartile.
  [[nodiscard]] std::optional<std::array<Observation, 3>> quartiles(Measure measure) const;
};

Group group_of(const Records& records);

/// How many puzzles some engine solved, some engine refuted, and none decided.
struct Verdicts {
  std::size_t solved = 0;
  std::size_t unsolvable = 0;
  std::size_t open = 0;
};

Verdicts verdicts_of(const Group& group);

struct Trend {
  /// For each added cube.
  Factor growth;
  /// The fewest and the most cubes of the runs that were fitted.
  std::array<std::uint64_t, 2> sizes{};
  std::size_t runs = 0;
  /// How many of those did not decide.
  std::size_t censored = 0;
  /// Whether even the largest size may be mostly start-up, so that there is no interval.
  bool shallow = false;
};

/// Of one engine in one series. Nothing unless two sizes have a known median.
std::optional<Trend> trend_of(const Group& runs, Measure measure);

}  // namespace insanity::bench
