#include "app/workbench/answers.hpp"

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

std::string for_the_page(const Message& message) {
  std::string cause = worded(message.cause, as_field);
  if (message.source.empty()) return cause;
  if (message.line == 0) return fmt::format("in {}: {}", message.source, cause);
  return fmt::format("line {} of {}: {}", message.line, message.source, cause);
}

}  // namespace insanity::workbench
