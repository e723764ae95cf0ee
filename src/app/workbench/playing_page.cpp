#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "app/workbench/assets.hpp"
#include "app/workbench/handouts.hpp"
#include "insanity/analysis.hpp"
#include "support/budget.hpp"
#include "support/names.hpp"

namespace insanity::workbench {
namespace {

/// JSON that no name can break out of its script element.
std::string script_json(const std::invocable<JsonWriter&> auto& write) {
  std::ostringstream out;
  write_json(out, write);
  std::string text;
  for (const char c : out.view()) text += c == '<' ? "\\u003c" : std::string(1, c);
  return text;
}

/// The text of a module and of all that it imports, by their names.
std::string modules_of(std::string_view entry) {
  constexpr std::string_view relative_import = "from \"./";
  std::vector<std::string_view> names{entry};
  for (std::size_t next = 0; next < names.size(); ++next) {
    const std::string_view text = assets().at(names[next]);
    for (std::size_t at = 0; (at = text.find(relative_import, at)) != std::string_view::npos;) {
      at += relative_import.size();
      const std::string_view name = text.substr(at, text.find('"', at) - at);
      if (name.ends_with(".js") && std::ranges::find(names, name) == names.end())
        names.push_back(name);
    }
  }
  return script_json([&](JsonWriter& json) {
    for (const std::string_view name : names) json.member(name, assets().at(name));
  });
}

}  // namespace

void describe_looks(JsonWriter& json, const Puzzle& puzzle, const Looks& looks) {
  const Shape& shape = puzzle.shape();
  const auto write_stances = [&](const std::vector<Rotation>& rotations) {
    json.list([&] {
      for (const Rotation rotation : rotations) {
        json.list([&] {
          for (std::size_t position = 0; position < shape.face_count(); ++position)
            json.value(shape.face_at(rotation, position));
        });
      }
    });
  };
  json.object([&] {
    json.member("status", name_of(looks.result.status)).member("all", looks.all);
    json.key("towers").list([&] { std::ranges::for_each(looks.towers, write_stances); });
  });
}

Looks list_looks(const Puzzle& puzzle, const Limits& limits) {
  constexpr std::size_t most_rows = 20'000;  // About 400 kB.
  constexpr double listing_seconds = 2;
  Looks looks{.result = solve(puzzle, {}, limits)};
  if (looks.result.status != Status::solved) return looks;
  const auto has_room = [&] { return looks.towers.size() * puzzle.cube_count() < most_rows; };
  const auto visit = [&](const Tower& tower) {
    looks.towers.push_back(tower);
    return has_room();
  };
  looks.all =
      for_each_look(puzzle, visit, {}, at_most(listing_seconds, limits)).status == Status::solved &&
      has_room();
  if (looks.towers.empty()) looks.towers.push_back(looks.result.tower);
  return looks;
}

std::string playing_page(const Puzzle& puzzle, const std::optional<Looks>& looks,
                         const ChosenPaints& chosen) {
  const std::string data = script_json([&](JsonWriter& json) {
    describe_puzzle(json, puzzle, chosen);
    if (looks) describe_looks(json.key("looks"), puzzle, *looks);
  });
  return filled("handout.html",
                {{"size", describe_size(puzzle)},
                 {"style", fmt::format("{}{}", assets().at("base.css"), assets().at("board.css"))},
                 {"modules", modules_of("handout.js")},
                 {"data", data}});
}

}  // namespace insanity::workbench
