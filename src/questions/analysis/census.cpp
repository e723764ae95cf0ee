#include <algorithm>
#include <array>
#include <set>

#include "insanity/analysis.hpp"
#include "insanity/makers.hpp"

namespace insanity {
namespace {

/// Three opposite pairs, each and all in ascending order.
using Kind = std::array<std::array<Color, 2>, 3>;
using Recoloring = std::array<Color, 4>;
/// Four indexes of kinds, ascending.
using CubeSet = std::array<std::size_t, 4>;

Kind recolored(Kind kind, const Recoloring& colors) {
  for (auto& pair : kind) {
    pair = {colors[pair[0]], colors[pair[1]]};
    std::ranges::sort(pair);
  }
  std::ranges::sort(kind);
  return kind;
}

std::vector<Kind> all_kinds() {
  std::set<Kind> kinds;
  for (unsigned code = 0; code < 1U << 12; ++code) {
    Kind kind{};
    std::set<Color> shown;
    for (unsigned face = 0; face < 6; ++face)
      shown.insert(kind[face / 2][face % 2] = (code >> (2 * face)) & 3);
    if (shown.size() == 4) kinds.insert(recolored(kind, {0, 1, 2, 3}));
  }
  return {kinds.begin(), kinds.end()};
}

/// For each recoloring, what becomes of each kind.
std::vector<std::vector<std::size_t>> all_recolorings(const std::vector<Kind>& kinds) {
  std::vector<std::vector<std::size_t>> images;
  Recoloring colors{0, 1, 2, 3};
  do {
    auto& image = images.emplace_back();
    for (const Kind& kind : kinds)
      image.push_back(std::ranges::find(kinds, recolored(kind, colors)) - kinds.begin());
  } while (std::ranges::next_permutation(colors).found);
  return images;
}

/// How many sets are in this one's class; or 0 unless it is the first of them.
std::size_t class_size(const CubeSet& set,
                       const std::vector<std::vector<std::size_t>>& recolorings) {
  std::size_t unchanged = 0;
  for (const auto& image : recolorings) {
    CubeSet other{image[set[0]], image[set[1]], image[set[2]], image[set[3]]};
    std::ranges::sort(other);
    if (other < set) return 0;
    unchanged += other == set ? 1 : 0;
  }
  return recolorings.size() / unchanged;
}

void add_class(Census& census, const std::vector<Kind>& kinds, const CubeSet& set,
               std::size_t size) {
  std::vector<Color> faces;
  for (const std::size_t kind : set) {
    for (const auto& pair : kinds[kind]) faces.insert(faces.end(), pair.begin(), pair.end());
  }
  Puzzle puzzle(std::move(faces), {"R", "G", "B", "W"});
  const std::uint64_t towers = std::stoull(count(puzzle).value_or(Counts()).towers);
  census.by_towers[towers].sets += size;
  ++census.by_towers[towers].classes;
  if (towers == 1) census.unique.push_back(std::move(puzzle));
}

}  // namespace

Census take_census() {
  const std::vector<Kind> kinds = all_kinds();
  const auto recolorings = all_recolorings(kinds);
  Census census{.cube_kinds = kinds.size()};
  for (std::size_t d = 0; d < kinds.size(); ++d) {
    for (std::size_t c = 0; c < d; ++c) {
      for (std::size_t b = 0; b < c; ++b) {
        for (std::size_t a = 0; a < b; ++a) {
          const CubeSet set{a, b, c, d};
          if (const std::size_t size = class_size(set, recolorings))
            add_class(census, kinds, set, size);
        }
      }
    }
  }
  return census;
}

}  // namespace insanity
