#include "app/workbench/wording.hpp"

#include <fmt/format.h>

#include <map>

namespace insanity::workbench {

std::string as_field(std::string_view name, std::string_view value) {
  static const std::map<std::string_view, std::string_view> labels{
      {"faces", "“Order of the faces”"},
      {"shape", "“Shape”"},
      {"layout", "“Layout”"},
      {"write_puzzle", "the Paint tab"},
      {"towers", "a puzzle with one tower"}};
  const std::string_view label = labels.contains(name) ? labels.at(name) : name;
  if (value.empty()) return std::string(label);
  constexpr std::string_view prism = "prism:";
  return value.starts_with(prism)
             ? fmt::format("prisms of {} sides as the {}", value.substr(prism.size()), label)
             : fmt::format("{} as the {}", value, label);
}

std::string with_line_named(const std::string& message, const std::string& source) {
  if (!message.starts_with(source + ":")) return message;
  const std::string rest = message.substr(source.size() + 1);
  const std::size_t digits = rest.find_first_not_of("0123456789");
  if (digits == 0 || digits == std::string::npos) return fmt::format("in {}:{}", source, rest);
  return fmt::format("line {} of {}{}", rest.substr(0, digits), source, rest.substr(digits));
}

}  // namespace insanity::workbench
