#include "app/workbench/assets.hpp"

#include <algorithm>

#include "support/invariant.hpp"

namespace insanity::workbench {

std::optional<std::string_view> find_asset(std::string_view name) {
  const auto found = std::ranges::find(assets(), name, &Asset::name);
  return found == assets().end() ? std::nullopt : std::optional(found->text);
}

std::string_view asset(std::string_view name) {
  const std::string_view text = find_asset(name).value_or("");
  ensure(!text.empty(), "each file of the page is built in");
  return text;
}

std::string filled(std::string_view name, Slots slots) {
  std::string_view rest = asset(name);
  std::string text;
  for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
    const std::size_t close = rest.find("}}", open);
    const auto* slot = std::ranges::find(slots, rest.substr(open + 2, close - open - 2),
                                         &Slots::value_type::first);
    ensure(slot != slots.end(), "each slot of a page is filled");
    text.append(rest.substr(0, open)).append(slot->second);
    rest.remove_prefix(close + 2);
  }
  return text.append(rest);
}

}  // namespace insanity::workbench
