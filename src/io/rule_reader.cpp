#include <fmt/format.h>

#include "insanity/error.hpp"
#include "insanity/rules.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

constexpr std::string_view blanks = " \t";

std::optional<Rule> rule_in(std::string_view text, bool required) {
  const std::size_t colon = text.find(':');
  const std::size_t sign = text.find('=', colon);
  const auto number = parse_number<std::size_t>(trimmed(text.substr(0, colon), blanks));
  if (sign == std::string_view::npos || number.value_or(0) == 0) return std::nullopt;
  return Rule{.piece = number.value_or(0) - 1,
              .side = std::string(trimmed(text.substr(colon + 1, sign - colon - 1), blanks)),
              .color = std::string(trimmed(text.substr(sign + 1), blanks)),
              .required = required};
}

}  // namespace

Rule parse_rule(std::string_view text, bool required) {
  if (auto rule = rule_in(text, required)) return std::move(*rule);
  throw InputError(
      fmt::format("{}: {} is not PIECE:SIDE=COLOR with a piece from 1, as in 3:front=R",
                  mention(required ? "require" : "forbid"), quote(text)));
}

std::vector<Rule> read_rules(std::istream& in, const std::string& source) {
  // A spreadsheet saves the verb and the rest as two cells.
  constexpr std::string_view separators = " \t,;";
  const std::string text = made_plain(read_text(in, source));
  std::vector<Rule> rules;
  for (Lines lines(text); const auto line = lines.next();) {
    const std::string_view words = trimmed(line->substr(0, line->find('#')), separators);
    if (words.empty()) continue;
    const std::string verb = lowercase(words.substr(0, words.find_first_of(separators)));
    auto rule = rule_in(trimmed(words.substr(verb.size()), separators), verb == "require");
    if (!rule || (verb != "require" && verb != "forbid")) {
      throw InputError(
          source, quote(words) + " is not a rule such as 'require 3:front=R' or 'forbid 3:left=G'",
          lines.number());
    }
    rules.push_back(std::move(*rule));
  }
  return rules;
}

}  // namespace insanity
