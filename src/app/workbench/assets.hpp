#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// The files of web/ and the classic puzzles, which are built into the program.
namespace insanity::workbench {

struct Asset {
  std::string_view name;
  std::string_view text;
};

std::span<const Asset> assets();

std::optional<std::string_view> find_asset(std::string_view name);
/// The text of one that must exist.
std::string_view asset(std::string_view name);

using Slots = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// An asset with each `{{name}}` replaced by its markup, which is not searched again.
std::string filled(std::string_view name, Slots slots);

}  // namespace insanity::workbench
