#include "app/cli/undecided.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace insanity::cli {
namespace {

using Answers = std::vector<StoredAnswer>;

/// How the file of an earlier run stands to the output of this one.
enum class Standing : std::uint8_t {
  /// It holds nothing that the new output lacks.
  superseded,
  /// It answers something else or is no better, but may be of use.
  outdated,
  better,
  /// It cannot be told from a better answer to the same question.
  perhaps_better,
};

Standing standing_of(const Answers& earlier, Answers own, std::string_view question) {
  own.resize(earlier.size());
  bool superseded = true;
  bool better = false;
  bool certain = true;
  for (std::size_t index = 0; const StoredAnswer& old : earlier) {
    const StoredAnswer& fresh = own[index++];
    if (old.blank) continue;
    if (old.same_puzzle == false || !(question.empty() || question.starts_with(old.question)))
      return Standing::outdated;
    // Only what can be ranked may take the place of another.
    better = better || fresh.question.empty() || old.merits > fresh.merits;
    certain = certain && old.same_puzzle.has_value();
    superseded = superseded && old.question == fresh.question &&
                 std::ranges::equal(old.merits, fresh.merits, std::less_equal());
  }
  if (better) return certain ? Standing::better : Standing::perhaps_better;
  return superseded && certain ? Standing::superseded : Standing::outdated;
}

/// Tells whether the name is now free for this run's own answers, of which there may be none.
bool make_way(Output& output, const Answers& own, const Question& question) {
  const std::string earlier = opening_of(output.target()).value_or("unreadable");
  const Standing standing =
      standing_of(read_answers(earlier, question.puzzles), own, question.name);
  if (standing == Standing::superseded && !own.empty()) return true;
  if (standing == Standing::outdated && output.set_aside()) return true;
  tell("note",
       fmt::format("{} keeps what it had, which is from an earlier run and {}", output.name(),
                   standing == Standing::better ? "is the better answer for this puzzle"
                                                : "may be for another puzzle"));
  return false;
}

}  // namespace

void commit_undecided(Output& output, const Question& question) {
  if (!output.replaces_a_file()) {
    output.commit();
    return;
  }
  const std::string text = opening_of(output.draft()).value_or("unreadable");
  const Answers own = read_answers(text, question.puzzles);
  if (make_way(output, own, question)) {
    output.commit();
  } else if (std::ranges::all_of(own, &StoredAnswer::blank)) {
    Output standard("-");
    standard.stream() << text;
    standard.commit();
  } else {
    output.commit_beside();
  }
}

void withhold(Output& output, const Question& question) {
  if (output.replaces_a_file()) make_way(output, {}, question);
}

}  // namespace insanity::cli
