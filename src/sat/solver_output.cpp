#include "sat/solver_output.hpp"

#include <fmt/format.h>

#include <algorithm>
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
  if (name == "indet" || name == "indeterminate" || name == "unknown" || name == "timeout" ||
      name == "timelimit")
    return Verdict::unknown;
  return std::nullopt;
}

/// A line of statistics may start with a number too, as in CryptoMiniSat 5.14.
bool all_numbers(Words words) {
  return std::ranges::all_of(
      words, [](std::string_view word) { return parse_number<std::int64_t>(word).has_value(); });
}

class OutputParser {
 public:
  OutputParser(std::size_t variable_count, std::string source)
      : source_(std::move(source)), assigned_(variable_count + 1) {}

  Answer parse(std::string_view text) && {
    Lines lines(text);
    std::vector<std::string_view> words;
    while (const auto line = lines.next()) {
      line_ = lines.number();
      split(*line, " \t", words);
      // clasp announces each model so.
      if (line->starts_with("c Answer:")) next_is_new_ = true;
      if (!words.empty() && words.front() != "c" && !read_line(words) && !stray_) {
        stray_ = Message(source_, line_, quote(*line) + " is not a SAT solver's answer");
      }
    }
    // MiniSat prints statistics that are not comments, so stray lines may stand next to a verdict.
    if (!verdict_ && stray_) throw InputError(*stray_);
    const bool has_values = !models_.empty();
    Verdict verdict = verdict_.value_or(has_values ? Verdict::satisfiable : Verdict::unknown);
    // A MaxSAT solver that was stopped may still have a model.
    if (verdict == Verdict::unknown && has_values && cost_) verdict = Verdict::satisfiable;
    if (verdict == Verdict::satisfiable && !has_values) {
      throw InputError(source_,
                       "it says satisfiable, but has no model; MiniSat writes the model to the "
                       "file that is its second argument, as in 'minisat {cnf} {out}', and "
                       "RoundingSat prints it with --print-sol=1");
    }
    if (verdict == Verdict::unsatisfiable && has_values) {
      throw InputError(source_, "it says unsatisfiable, yet has a model");
    }
    return {.verdict = verdict,
            .model = has_values ? models_[cost_ ? models_.size() - 1 : 0] : Model(),
            .listed = std::move(models_),
            .exhausted = exhausted_,
            .stated = verdict_.has_value(),
            .cost = cost_,
            .optimal = optimal_};
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(source_, cause, line_);
  }

  /// Returns false for a line that is neither a verdict nor values.
  bool read_line(Words words) {
    if (words.front() == "p" && words.size() > 1 && words[1].ends_with("cnf")) {
      fail("this is a formula; run a SAT solver on it, and pass the solver's output");
    }
    if (words.front() == "v") {
      read_values(words.subspan(1));
    } else if (words.front() == "o" && words.size() == 2) {
      cost_ = parse_number<std::uint64_t>(words[1]);
      next_is_new_ = true;
    } else if (!stray_ && all_numbers(words)) {
      read_values(words);
    } else {
      return read_verdict(words.front() == "s" ? words.subspan(1) : words);
    }
    return true;
  }

  bool read_verdict(Words words) {
    // picosat ends a list of models with their number, and CryptoMiniSat with its next verdict.
    const bool counted = words.size() == 2 && words[0] == "SOLUTIONS";
    const bool optimum = words.size() == 2 && words[0] == "OPTIMUM" && words[1] == "FOUND";
    std::optional<Verdict> verdict = words.size() == 1 ? verdict_named(words[0]) : std::nullopt;
    if (optimum) verdict = Verdict::satisfiable;
    if (counted) verdict = words[1] == "0" ? Verdict::unsatisfiable : Verdict::satisfiable;
    if (!verdict) return false;
    optimal_ = optimum;
    if (verdict_ == Verdict::satisfiable && !models_.empty()) {
      exhausted_ = counted || verdict == Verdict::unsatisfiable;
      next_is_new_ = true;
      return true;
    }
    if (verdict_ && verdict_ != verdict) fail("this verdict contradicts an earlier one");
    verdict_ = verdict;
    return true;
  }

  void read_values(Words words) {
    if (next_is_new_) begin_model();
    // Since 2020, MaxSAT solvers print a digit for each variable.
    if (words.size() == 1 && words[0].size() >= assigned_.size() &&
        words[0].find_first_not_of("01") == std::string_view::npos) {
      next_is_new_ = true;
      for (std::uint32_t variable = 1; variable < assigned_.size(); ++variable)
        assign(variable, words[0][variable - 1] == '1');
      return;
    }
    for (const std::string_view word : words) {
      const bool negated = word.starts_with('-');
      std::string_view digits = word.substr(negated ? 1 : 0);
      if (digits.starts_with('x')) digits.remove_prefix(1);
      const auto variable = parse_number<std::uint32_t>(digits);
      if (!variable || *variable > INT32_MAX) fail(quote(word) + " is not a literal");
      if (*variable != 0 && *variable < assigned_.size()) assign(*variable, !negated);
      ended_ = *variable == 0;
    }
  }

  void assign(std::uint32_t variable, bool value) {
    if (assigned_[variable] && ended_) begin_model();
    if (assigned_[variable] &&
        models_.back().holds(Lit(static_cast<std::int32_t>(variable))) != value)
      fail(fmt::format("variable {} is both true and false", variable));
    assigned_[variable] = true;
    if (value) models_.back().set_true(variable);
  }

  void begin_model() {
    models_.emplace_back(assigned_.size() - 1);
    assigned_.assign(assigned_.size(), false);
    next_is_new_ = ended_ = false;
  }

  std::string source_;
  std::size_t line_ = 0;
  std::optional<Verdict> verdict_;
  std::optional<Message> stray_;
  std::optional<std::uint64_t> cost_;
  bool optimal_ = false;
  bool exhausted_ = false;
  std::vector<Model> models_;
  /// Of the last model: which variables it has, and whether its last number was the closing 0.
  std::vector<bool> assigned_;
  bool ended_ = false;
  bool next_is_new_ = true;
};

}  // namespace

Answer parse_solver_output(std::string_view text, std::size_t variable_count,
                           const std::string& source) {
  if (auto answer = parse_mip_output(text, variable_count, source)) return std::move(*answer);
  // It tells why on standard error, and then says "unknown" as it does at a limit.
  const auto has = [&](std::string_view words) { return text.find(words) < text.size(); };
  if (text.starts_with("c clasp version") && has("\ns UNKNOWN") && !has("\nc Solving...") &&
      !has("INTERRUPTED") && !has("TIME LIMIT"))
    throw InputError(
        source, "clasp could not parse the formula; of our formats, it reads cnf, wcnf and opb");
  return OutputParser(variable_count, source).parse(text);
}

// Such a line is a name and a number, perhaps with a colon between them. Before it may stand `c`,
// or a word of SCIP's or CBC's.
Stats parse_solver_counts(std::string_view text) {
  Stats counts;
  std::vector<std::string_view> words;
  Lines lines(text);
  while (const auto line = lines.next()) {
    if (line->starts_with("v ")) continue;
    split(*line, " \t:", words);
    const bool prefixed =
        !words.empty() && (words[0] == "c" || words[0] == "Solving" || words[0] == "Enumerated");
    const std::size_t at = prefixed ? 1 : 0;
    if (words.size() < at + 2) continue;
    const std::string name = lowercase(words[at]);
    // CryptoMiniSat rounds some, as in "12K".
    const auto count = parse_number<std::uint64_t>(words[at + 1]);
    if (!count) continue;
    if (name == "decisions" || name == "choices") counts.decisions = count;
    if (name == "conflicts") counts.conflicts = count;
    if (name == "propagations") counts.propagations = count;
    if (name == "nodes") counts.nodes = count;
  }
  return counts;
}

std::string parse_solver_version(std::string_view text) {
  std::vector<std::string_view> words;
  split(text, " \t\r\n:,", words);
  for (std::size_t at = 1; at < words.size(); ++at) {
    if ((lowercase(words[at - 1]) == "version" || words[at - 1] == "HiGHS") &&
        words[at].find_first_of("0123456789") != std::string_view::npos)
      return printable(words[at]);
  }
  return "";
}

}  // namespace insanity::sat
