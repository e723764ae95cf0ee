#pragma once

#include <array>

#include "app/bench/summary.hpp"
#include "render/chart.hpp"

namespace insanity::bench {

enum class PlotKind : std::uint8_t { scaling, cactus, scatter, transition };

constexpr auto names_of(PlotKind /*kind*/) {
  return std::to_array<std::string_view>({"scaling", "cactus", "scatter", "transition"});
}

/// The kind that suits these runs: by size if they have several, or else by colors, or a cactus.
PlotKind usual_kind(const Group& runs);

/// Throws `InputError` if the runs cannot make such a plot.
Chart plot(const Group& runs, PlotKind kind, Measure measure);

}  // namespace insanity::bench
