#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include "app/cli/output.hpp"
#include "insanity/puzzle.hpp"

namespace insanity::cli {

/// The start of a file, unpacked: enough to compare answers in the moment after a time limit.
/// Nothing if it is no regular file, or cannot be read.
std::optional<std::string> opening_of(const std::string& path);

/// What an output says of one puzzle, as far as its text or JSON shows.
struct StoredAnswer {
  /// The command, and then what narrows its question. Empty if the text is not recognized.
  std::string question{};
  /// Whether it is empty, or says only "unknown".
  bool blank = false;
  /// Whether it is about the puzzle that it was read against, if it tells.
  std::optional<bool> same_puzzle{};
  /// More is better, and the first weighs most: the answer's size, its bound, whether an obstacle
  /// is minimal, and the length of a list.
  std::array<double, 4> merits{-HUGE_VAL};
};

/// Reads the opening of an output of this or an earlier version, with an answer for each puzzle of
/// `--each`. `puzzles` is empty if they are yet to be read. What lies beyond the opening counts as
/// one more answer, which may be the best of all.
std::vector<StoredAnswer> read_answers(std::string_view opening, std::span<const Puzzle> puzzles);

// The one rule for the files of a run that ends undecided, which loses nothing and leaves nothing
// in a false light. An earlier file stays if it may hold a better answer to the same question, and
// the run's own output goes elsewhere. Any other makes way. A note says which it was.

struct Question {
  /// In the words of `StoredAnswer`, or empty if any will do.
  std::string_view name;
  std::span<const Puzzle> puzzles;
};

/// In place of `Output::commit`, for a best so far or an "unknown".
void commit_undecided(Output& output, const Question& question);

/// For an output that gets nothing. What was written to it is dropped.
void withhold(Output& output, const Question& question);

}  // namespace insanity::cli
