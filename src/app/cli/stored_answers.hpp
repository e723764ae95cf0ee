#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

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
  std::array<double, 4> merits{};
};

/// An output of this or an earlier version, with an answer for each puzzle of `--each`.
struct StoredAnswers {
  /// `puzzles` is empty if they are yet to be read.
  StoredAnswers(std::string_view opening, std::span<const Puzzle> puzzles);

  [[nodiscard]] bool blank() const;

  std::vector<StoredAnswer> answers;
  /// False if the opening was not all of the file.
  bool whole;
};

/// How the file of an earlier run stands to the output of a run that ended undecided.
enum class Standing : unsigned char {
  /// It holds nothing that the new output lacks.
  superseded,
  /// It answers something else or is no better, but may be of use.
  outdated,
  better,
  /// It cannot be told from a better answer to the same question.
  perhaps_better,
};

/// `question` is that of the new run, in the words of `StoredAnswer`, or empty if any will do.
Standing standing_of(const StoredAnswers& earlier, const StoredAnswers& own,
                     std::string_view question);

}  // namespace insanity::cli
