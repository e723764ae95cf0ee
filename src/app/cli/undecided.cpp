#include "app/cli/undecided.hpp"

#include <fmt/format.h>

#include "app/cli/stored_answers.hpp"

namespace insanity::cli {
namespace {

/// Tells whether the name is now free for this run's own output.
bool make_way(Output& output, const StoredAnswers& own, const Question& question, bool withheld) {
  const StoredAnswers earlier(opening_of(output.target()).value_or("unreadable"), question.puzzles);
  const Standing standing = standing_of(earlier, own, question.name);
  if (standing == Standing::superseded && !withheld) return true;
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
  const StoredAnswers own(text, question.puzzles);
  if (make_way(output, own, question, false)) {
    output.commit();
  } else if (own.blank()) {
    Output standard("-");
    standard.stream() << text;
    standard.commit();
  } else {
    output.commit_beside();
  }
}

void withhold(Output& output, const Question& question) {
  if (output.replaces_a_file()) make_way(output, {"", {}}, question, true);
}

}  // namespace insanity::cli
