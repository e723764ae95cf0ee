#include "insanity/palette.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <string_view>

#include "support/text.hpp"

namespace insanity {
namespace {

struct KnownColor {
  std::string_view name;
  std::string_view letter;
  std::uint32_t rgb;
};

constexpr auto known_colors = std::to_array<KnownColor>({
    {"red", "r", 0xd62728},
    {"green", "g", 0x2ca02c},
    {"blue", "b", 0x1f5fd0},
    {"white", "w", 0xffffff},
    {"yellow", "y", 0xffdd22},
    {"orange", "o", 0xff8c1a},
    {"purple", "p", 0x8e44ad},
    {"black", "k", 0x202020},
    {"cyan", "c", 0x22ccdd},
    {"magenta", "m", 0xdd33bb},
    {"violet", "v", 0xa070e0},
    {"pink", "", 0xf7a8c4},
    {"brown", "", 0x8c564b},
    {"gray", "", 0x999999},
    {"grey", "", 0x999999},
    {"gold", "", 0xd4af37},
    {"silver", "", 0xc8c8c8},
    {"teal", "", 0x008080},
});

Paint mix(Paint paint, unsigned gray, double share) {
  const auto channel = [&](unsigned value) {
    return static_cast<std::uint32_t>((value * (1 - share)) + (gray * share));
  };
  return {(channel(paint.red()) << 16) | (channel(paint.green()) << 8) | channel(paint.blue())};
}

std::optional<Paint> known_paint(const std::string& name) {
  // A hex code, which has lost its # in reading.
  if (name.size() == 6 && name.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos)
    return Paint{static_cast<std::uint32_t>(std::stoul(name, nullptr, 16))};
  const std::string lower = lowercase(name);
  for (const KnownColor& known : known_colors) {
    if (lower == known.name || lower == known.letter) return Paint{known.rgb};
    if (!lower.ends_with(known.name)) continue;
    const std::string_view start =
        std::string_view(lower).substr(0, lower.size() - known.name.size());
    if (trimmed(start, "_-") == "light") return mix({known.rgb}, 255, 0.55);
    if (trimmed(start, "_-") == "dark") return mix({known.rgb}, 0, 0.45);
  }
  return std::nullopt;
}

/// The colors named 1, 2, 3 and so on, such as `generate` writes.
constexpr auto numbered_colors =
    std::to_array<std::string_view>({"red", "green", "blue", "yellow", "white", "orange", "purple",
                                     "cyan", "pink", "brown", "black", "gray"});

std::optional<Paint> numbered_paint(const std::string& name) {
  const std::size_t number = parse_number<std::size_t>(name).value_or(0);
  if (number == 0 || number > numbered_colors.size()) return std::nullopt;
  return known_paint(std::string(numbered_colors[number - 1]));
}

bool alike(Paint a, Paint b) {
  const auto apart = [](unsigned x, unsigned y) { return std::max(x, y) - std::min(x, y); };
  return apart(a.red(), b.red()) + apart(a.green(), b.green()) + apart(a.blue(), b.blue()) < 120;
}

}  // namespace

// By WCAG's relative luminance, at which either choice has a contrast of at least 4.5.
Paint Paint::ink() const {
  const auto linear = [](unsigned value) {
    return std::pow(((value / 255.0) + 0.055) / 1.055, 2.4);
  };
  const double luminance =
      (0.2126 * linear(red())) + (0.7152 * linear(green())) + (0.0722 * linear(blue()));
  return {luminance > 0.179 ? 0x000000U : 0xffffffU};
}

std::string Paint::hex() const {
  return fmt::format("#{:06x}", rgb);
}

Paint Paint::shaded(double light) const {
  return mix(*this, 0, 1 - light);
}

Paint distinct_paint(std::size_t index) {
  constexpr std::array<std::uint32_t, 8> okabe_ito{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                                   0x56b4e9, 0xd55e00, 0xf0e442, 0x333333};
  const Paint base{okabe_ito[index % okabe_ito.size()]};
  const std::size_t shade = index / okabe_ito.size() % 5;
  if (shade == 0) return base;
  return shade % 2 == 1 ? mix(base, 255, shade == 1 ? 0.62 : 0.33)
                        : mix(base, 0, shade == 2 ? 0.5 : 0.25);
}

Paint line_paint(std::size_t index) {
  constexpr std::array<std::size_t, 13> strong{0, 1, 2, 3, 5, 7, 4, 17, 19, 18, 21, 22, 16};
  return distinct_paint(strong[index % strong.size()]);
}

std::vector<Color> colors_by_name(const Puzzle& puzzle) {
  std::vector<Color> colors(puzzle.color_count());
  std::iota(colors.begin(), colors.end(), 0);
  std::ranges::sort(colors, {}, [&](Color color) {
    const std::string_view name = puzzle.color_name(color);
    return std::pair(name.size(), name);
  });
  return colors;
}

std::vector<Paint> paints_for(const Puzzle& puzzle, const ChosenPaints& chosen) {
  std::vector<Paint> paints(puzzle.color_count());
  std::vector<Paint> taken;
  std::vector<Color> unknown = colors_by_name(puzzle);
  const auto paint_by = [&](const auto& rule) {
    std::vector<Color> rest;
    for (const Color color : unknown) {
      const std::optional<Paint> paint = rule(puzzle.color_name(color));
      if (paint && std::ranges::find(taken, *paint) == taken.end()) {
        paints[color] = taken.emplace_back(*paint);
      } else {
        rest.push_back(color);
      }
    }
    unknown = std::move(rest);
  };
  paint_by(known_paint);
  paint_by(numbered_paint);
  constexpr std::size_t choosy = 16;  // Beyond so many, some paints must be alike.
  std::size_t next = 0;
  for (const Color color : unknown) {
    const auto clashes = [&](Paint paint) { return alike(paint, distinct_paint(next)); };
    while (next < choosy && std::ranges::any_of(taken, clashes)) ++next;
    paints[color] = distinct_paint(next++);
  }
  for (Color color = 0; color < paints.size() && !chosen.empty(); ++color) {
    if (const auto own = chosen.find(puzzle.color_name(color)); own != chosen.end())
      paints[color] = own->second;
  }
  return paints;
}

}  // namespace insanity
