#pragma once

#include <functional>

#include "search/explorer.hpp"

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

}  // namespace insanity
