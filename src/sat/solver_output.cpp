#include "sat/solver_output.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "insanity/error.hpp"
#include "support/text.hpp"

namespace insanity::sat {
namespace {

using Words = std::span<const std::string_view>;

std::optional<Verdict> verdict_named(std::string_view word) {
  const std::string name = lowercase(word);
  if (name == "sat" || name == "satisfiable") return Verdict::satisfiable;
  if (name == "unsat" || name == "unsatisfiable") return Verdict::unsatisfiable;
  if (name == "indet" || name == "indeterminate" || name == "unknown" || name == "timeout")
    return Verdict::unknown;
  return std::nullopt;
}

class OutputParser {
 public:
  OutputParser(std::size_t variable_count, std::string source)
      : source_(std::move(source)), model_(variable_count), assigned_(variable_count + 1) {}

  Answer parse(std::string_view text) && {
    Lines lines(text);
    std::vector<std::string_view> words;
    while (const auto line = lines.next()) {
      line_ = lines.number();
      split(*line, " \t", words);
      if (!words.empty() && words.front() != "c" && !read_line(words) && !stray_) {
        stray_ =
            fmt::format("{}:{}: {} is not a SAT solver's answer", source_, line_, quote(*line));
      }
    }
    // MiniSat prints statistics that are not comments, so stray lines may stand next to a verdict.
    if (!verdict_ && stray_) throw InputError(*stray_);
    const Verdict verdict =
        verdict_.value_or(has_values_ ? Verdict::satisfiable : Verdict::unknown);
    if (verdict == Verdict::satisfiable && !has_values_) {
      throw InputError(source_ +
                       ": it says satisfiable, but has no model; MiniSat writes the model to the "
                       "file that is its second argument, as in 'minisat {cnf} {out}'");
    }
    if (verdict == Verdict::unsatisfiable && has_values_) {
      throw InputError(source_ + ": it says unsatisfiable, yet has a model");
    }
    return {.verdict = verdict, .model = std::move(model_), .stated = verdict_.has_value()};
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(fmt::format("{}:{}: {}", source_, line_, cause));
  }

  /// Returns false for a line that is neither a verdict nor values.
  bool read_line(Words words) {
    if (words.front() == "p" && words.size() > 1 && words[1] == "cnf") {
      fail("this is a formula; run a SAT solver on it, and pass the solver's output");
    }
    if (words.front() == "v") {
      read_values(words.subspan(1));
    } else if (!stray_ && parse_number<std::int64_t>(words.front())) {
      read_values(words);
    } else {
      const auto verdict = verdict_named(words.back());
      if (!verdict || words.size() != (words.front() == "s" ? 2 : 1)) return false;
      if (verdict_ && verdict_ != verdict) fail("this verdict contradicts an earlier one");
      verdict_ = verdict;
    }
    return true;
  }

  void read_values(Words words) {
    has_values_ = true;
    for (const std::string_view word : words) {
      const auto value = parse_number<std::int32_t>(word);
      if (!value || *value == INT32_MIN) fail(quote(word) + " is not a literal");
      const Lit lit(*value);
      if (lit.variable() == 0 || lit.variable() >= assigned_.size()) continue;
      if (assigned_[lit.variable()] && !model_.holds(lit)) {
        fail(fmt::format("variable {} is both true and false", lit.variable()));
      }
      assigned_[lit.variable()] = true;
      if (!lit.negated()) model_.set_true(lit.variable());
    }
  }

  std::string source_;
  std::size_t line_ = 0;
  std::optional<Verdict> verdict_;
  std::optional<std::string> stray_;
  bool has_values_ = false;
  Model model_;
  std::vector<bool> assigned_;
};

}  // namespace

Answer parse_solver_output(std::string_view text, std::size_t variable_count,
                           const std::string& source) {
  return OutputParser(variable_count, source).parse(text);
}

}  // namespace insanity::sat
