#include "search/walk/cut.hpp"

#include <algorithm>
#include <map>

namespace insanity {

// Nothing here may depend on the machine or its library, so ties go by age.
std::vector<Node> cut_tree(std::vector<Node> nodes, std::size_t subtrees, const Budget& budget,
                           const Expander& expand) {
  // A node of many prisms takes kilobytes, and a cut stays within 128 MB.
  constexpr std::size_t most_words = 1 << 26;
  std::multimap<std::int32_t, Node, std::greater<>> open;
  std::vector<Node> leaves;
  for (std::size_t expanded = 0;; budget.check()) {
    for (Node& node : nodes) open.emplace(node.size_hint, std::move(node));
    nodes.clear();
    // In a narrow tree, this would otherwise become the whole search.
    if (open.empty() || open.size() + leaves.size() >= subtrees || expanded > 4 * subtrees) break;
    if (open.size() * open.begin()->second.state.size() > most_words) break;
    const std::size_t batch = std::min(open.size() / 4, bundle_size - 1) + 1;
    while (nodes.size() < batch) nodes.push_back(std::move(open.extract(open.begin()).mapped()));
    expanded += batch;
    Expansion expansion = expand(nodes);
    nodes = std::move(expansion.children);
    std::ranges::move(expansion.leaves, std::back_inserter(leaves));
  }
  for (auto& [size, node] : open) nodes.push_back(std::move(node));
  std::ranges::move(leaves, std::back_inserter(nodes));
  return nodes;
}

}  // namespace insanity
