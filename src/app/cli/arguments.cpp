#include "app/cli/arguments.hpp"

#include <fmt/format.h>

#include <cmath>

namespace insanity::cli {

std::uint64_t parse_whole(std::string_view text, std::string_view name, std::uint64_t least,
                          std::uint64_t most) {
  const auto number = parse_number<std::uint64_t>(text);
  if (number && *number >= least && *number <= most) return *number;
  const bool ranged = least > 0 || most < UINT64_MAX;
  throw InputError(
      fmt::format("{}: {} is not a whole number{}", name, quote(text),
                  ranged ? fmt::format(" from {} to {}", least, most) : " from 0 to 2^64 - 1"));
}

std::vector<std::string> Arguments::all(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::string Arguments::text(const std::string& name, std::string_view fallback) const {
  if (!has(name)) return std::string(fallback);
  if (values_.at(name).front().empty()) throw InputError(name + " is empty");
  return values_.at(name).front();
}

std::vector<std::string> Arguments::list(const std::string& name, std::string_view fallback,
                                         std::string_view separators) const {
  const std::string value = text(name, fallback);
  std::vector<std::string_view> words;
  split(value, separators, words);
  if (words.empty()) throw InputError(name + " is empty");
  return {words.begin(), words.end()};
}

std::optional<std::uint64_t> Arguments::whole(const std::string& name, std::uint64_t least,
                                              std::uint64_t most) const {
  if (!has(name)) return std::nullopt;
  return parse_whole(text(name), name, least, most);
}

std::optional<double> Arguments::positive(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  const auto number = parse_number<double>(text(name));
  if (!number || !std::isfinite(*number) || *number <= 0) {
    throw InputError(fmt::format("{}: {} is not a number above 0", name, quote(text(name))));
  }
  return number;
}

std::vector<std::string> Arguments::operands() const {
  std::vector<std::string> operands;
  for (const auto& [name, values] : values_) {
    if (!name.starts_with('-') || name == "--rules")
      operands.insert(operands.end(), values.begin(), values.end());
  }
  return operands;
}

void Arguments::forbid(const std::vector<std::string>& names, std::string_view when) const {
  for (const std::string& name : names) {
    if (has(name)) throw InputError(fmt::format("{} has no use {}", name, when));
  }
}

}  // namespace insanity::cli
