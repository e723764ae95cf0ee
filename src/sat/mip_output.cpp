#include "sat/solver_output.hpp"

#include <fmt/format.h>

#include <cmath>

#include "insanity/error.hpp"
#include "support/text.hpp"

namespace insanity::sat {
namespace {

/// The words of the first status line, in lowercase.
std::optional<std::string> mip_status(std::string_view text) {
  Lines lines(text);
  while (const auto line = lines.next()) {
    if (const std::size_t end = line->find(" - objective value");
        lines.number() == 1 && end != std::string_view::npos)
      return lowercase(line->substr(0, end));
    if (*line == "Model status") return lowercase(lines.next().value_or(""));
    for (const std::string_view label :
         {"SCIP Status ", "solution status:", "  Status   ", "Model status  "}) {
      if (line->starts_with(label)) return lowercase(line->substr(label.size()));
    }
  }
  return std::nullopt;
}

/// Reads the lines such as `x7 1`, and tells whether there were any.
bool read_columns(std::string_view text, std::size_t variable_count, const std::string& source,
                  Model& model) {
  constexpr double tolerance = 1e-4;  // Solvers take a value within 1e-6 or 1e-5 for whole.
  bool found = false;
  std::vector<std::string_view> words;
  Lines lines(text);
  while (const auto line = lines.next()) {
    if (line->starts_with("# Dual")) break;
    split(*line, " \t", words);
    // CBC numbers its lines.
    if (words.size() == 4 && parse_number<std::uint32_t>(words[0])) words.erase(words.begin());
    if (words.size() < 2 || !words[0].starts_with('x')) continue;
    const auto variable = parse_number<std::uint32_t>(words[0].substr(1));
    if (!variable || *variable == 0) continue;
    const double value = parse_number<double>(words[1]).value_or(-1);
    const bool is_one = std::abs(value - 1) < tolerance;
    const bool is_zero = std::abs(value) < tolerance;
    if (!is_one && !is_zero) {
      throw InputError(source, fmt::format("x{} is {}, and not 0 or 1", *variable, quote(words[1])),
                       lines.number());
    }
    found = true;
    if (is_one && *variable <= variable_count) model.set_true(*variable);
  }
  return found;
}

}  // namespace

std::optional<Answer> parse_mip_output(std::string_view text, std::size_t variable_count,
                                       const std::string& source) {
  const std::optional<std::string> status = mip_status(text);
  if (!status) return std::nullopt;
  const auto says = [&](std::string_view word) { return status->find(word) != std::string::npos; };
  if (says("infeasible") && !says("stopped"))
    return Answer{.verdict = Verdict::unsatisfiable, .stated = true};
  // With no objective, any solution is optimal.
  if (!says("optimal")) return Answer{.stated = true};
  Answer answer{.verdict = Verdict::satisfiable, .model = Model(variable_count), .stated = true};
  if (read_columns(text, variable_count, source, answer.model)) return answer;
  throw InputError(source,
                   "it says optimal, but has no solution; HiGHS writes that to the file after "
                   "--solution_file, and SCIP prints it with -f");
}

}  // namespace insanity::sat
