#pragma once

#include <optional>
#include <vector>

#include "puzzle/pair_graph.hpp"
#include "support/budget.hpp"

namespace insanity {

/// A cube with one dead edge is a bit: whether its earlier live edge goes front-back. Its leader is
/// a cube whose bit is always the same, or always `opposed`; or the constant "true".
struct Leader {
  static constexpr std::uint32_t constant = UINT32_MAX;
  std::uint32_t cube = constant;
  bool opposed = false;
};

/// A leader for each cube that has just one dead edge. Where a color's count on an axis comes down
/// to two such cubes, they get one leader. A cube whose live edges are equal gets the constant.
/// If there is a tower, there is one that follows the leaders.
std::vector<std::optional<Leader>> equivalent_cubes(const PairGraph& graph, const Budget& budget);

}  // namespace insanity
