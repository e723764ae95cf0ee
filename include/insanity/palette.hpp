#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "insanity/puzzle.hpp"

namespace insanity {

/// A color as it looks, from 0x000000 to 0xffffff.
struct Paint {
  std::uint32_t rgb = 0;

  [[nodiscard]] unsigned red() const { return rgb >> 16; }
  [[nodiscard]] unsigned green() const { return (rgb >> 8) & 0xff; }
  [[nodiscard]] unsigned blue() const { return rgb & 0xff; }
  /// Black or white, whichever reads better on this paint.
  [[nodiscard]] Paint ink() const;
  /// As in CSS.
  [[nodiscard]] std::string hex() const;
  /// Darker, by a factor from 0 to 1.
  [[nodiscard]] Paint shaded(double light) const;

  bool operator==(const Paint&) const = default;
};

/// The `index`th of an endless series whose first eight are Okabe and Ito's colors for readers who
/// are color-blind. Later ones are lighter and darker shades of those.
Paint distinct_paint(std::size_t index);

/// The same series, less the paints that are too pale for a thin line on white.
Paint line_paint(std::size_t index);

/// Shorter names first, so that numbers ascend.
std::vector<Color> colors_by_name(const Puzzle& puzzle);

/// By the names of colors.
using ChosenPaints = std::map<std::string, Paint>;

/// A paint for each color, which depends only on the set of names unless it is `chosen`. Names such
/// as `red` and `R` get their own, small numbers get plain colors, and others distinct ones.
std::vector<Paint> paints_for(const Puzzle& puzzle, const ChosenPaints& chosen = {});

}  // namespace insanity
