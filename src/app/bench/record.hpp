#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "insanity/stats.hpp"
#include "support/text.hpp"

namespace insanity::bench {

enum class Outcome : std::uint8_t {
  solved,
  unsolvable,
  unknown,  ///< a solver gave up by itself
  timeout,
  skipped,  ///< not run, since the engine had timed out on easier puzzles
  memout,
  crash,
};

constexpr auto names_of(Outcome /*kind*/) {
  return std::to_array<std::string_view>(
      {"solved", "unsolvable", "unknown", "timeout", "skipped", "memout", "crash"});
}

/// One run of one engine on one puzzle: a line of the CSV.
struct Record {
  /// A file's path, or a family and a size. All seeds share it.
  std::string puzzle{};
  std::uint64_t cubes = 0;
  std::uint64_t seed = 0;
  std::string engine{};
  Outcome status = Outcome::unknown;
  /// Only a run that decided has a time.
  std::optional<double> seconds{};
  double time_limit = 0;
  /// Version 1 of the CSV has none of the rest.
  std::optional<std::uint64_t> threads{};
  /// With its constant and its shape. Empty for a file.
  std::string family{};
  /// The colors that the family draws on, and the entry of `--colors` that gave them.
  std::optional<std::uint64_t> colors{};
  std::string color_rule{};
  Stats stats{};
  std::string puzzle_hash{};
  /// The name under which the puzzle was saved.
  std::string file{};
  /// What went wrong.
  std::string note{};
  std::string version{};
  /// Version 2 has none of the rest. This is of the run's whole process, and its children.
  std::optional<double> cpu_seconds{};
  std::string host{};
  std::string solver_version{};
  /// Version 3 lacks this. It tells two programs of one version apart.
  std::string build{};
  /// Not stored: what the engines that decided this puzzle agree on, or else `unknown`.
  Outcome answer = Outcome::unknown;

  [[nodiscard]] bool decided() const {
    return status == Outcome::solved || status == Outcome::unsolvable;
  }
  /// `puzzle`, with what else tells it from others of that name.
  [[nodiscard]] std::string kind() const;
  /// The version and the build, as in `1.2.0+b5d41402abc4`, as far as they are recorded.
  [[nodiscard]] std::string program() const;
  /// Puzzles that differ only in size and seed are a series.
  [[nodiscard]] std::string series() const;
  /// These are equal for runs that are alike in that, and so can group them.
  [[nodiscard]] std::string size() const { return std::to_string(cubes); }
  [[nodiscard]] std::string kind_and_seed() const { return kind() + "\n" + std::to_string(seed); }
  [[nodiscard]] std::string thread_count() const {
    return threads ? count_of(*threads, "thread") : "";
  }
};

using Records = std::vector<Record>;

/// Equal for the runs of all engines on one puzzle.
std::string specimen_name(const Record& record);

/// A sentence, if one says that a puzzle has a tower, and the other that it has none.
std::optional<std::string> disagreement(const Record& first, const Record& second);

}  // namespace insanity::bench
