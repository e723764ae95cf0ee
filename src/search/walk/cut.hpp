#pragma once

#include <algorithm>
#include <functional>
#include <vector>
#include "search/explorer.hpp"
#include "support/random.hpp"

namespace insanity {

/// The nodes that go down a tree together, in a cut and in a probe.
inline constexpr std::size_t bundle_size = 32;

/// Every shard makes all subtrees of a cut, so more would take too long.
inline constexpr std::size_t most_subtrees = 1 << 17;

using Expander = std::function<Expansion(const std::vector<Node>&)>;

/// Splits the largest nodes until there are so many `subtrees`, and lists them from the largest
/// down.
std::vector<Node> cut_tree(std::vector<Node> nodes, std::size_t subtrees, const Budget& budget,
                           const Expander& expand);

// Knuth's estimate (Mathematics of Computation 29, 1975) follows one random path, and takes each
// node to stand for all of its siblings. Here 32 paths go down together and are drawn anew at each
// level, which is unbiased too, but does not lose most of its probes to early dead ends.

inline constexpr double most_nodes = 1e100;

/// One unbiased estimate of the nodes of a tree.
template <typename Node, typename Expand>
double probe(const Node& root, const Expand& children_of, Random& random, const Budget& budget) {
  double nodes = 0;
  double width = 1;
  for (std::vector<Node> level{root}; !level.empty() && nodes < most_nodes; budget.check()) {
    nodes += width;
    std::vector<Node> children = children_of(level);
    width *= static_cast<double>(children.size()) / static_cast<double>(level.size());
    random.shuffle(children);
    children.resize(std::min(children.size(), bundle_size));
    level = std::move(children);
  }
  return nodes;
}

/// The same for an idle explorer's tree.
inline double probe(Explorer& explorer, const Node& root, Random& random, const Budget& budget) {
  const auto children_of = [&](const std::vector<Node>& level) {
    return explorer.expand(level, budget).children;
  };
  return probe(root, children_of, random, budget);
}

}  // namespace insanity
