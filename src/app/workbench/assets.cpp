#include "app/workbench/assets.hpp"

namespace insanity::workbench {

std::string filled(std::string_view name, const Assets& slots) {
  std::string_view rest = assets().at(name);
  std::string text;
  for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
    const std::size_t close = rest.find("}}", open);
    text.append(rest.substr(0, open)).append(slots.at(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  return text.append(rest);
}

}  // namespace insanity::workbench
