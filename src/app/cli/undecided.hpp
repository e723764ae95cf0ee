#pragma once

#include <span>
#include <string_view>

#include "app/cli/output.hpp"
#include "insanity/puzzle.hpp"

// The one rule for the files of a run that ends undecided, which loses nothing and leaves nothing
// in a false light. An earlier file stays if it may hold a better answer to the same question, and
// the run's own output goes elsewhere. Any other makes way. A note says which it was.
namespace insanity::cli {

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
