#include "prove/recorder.hpp"

#include <algorithm>

namespace insanity::proof {

void Tree::write(Script& out) const {
  for (std::vector<std::uint32_t> waiting{0}; !waiting.empty();) {
    const Record& record = records[waiting.back()];
    waiting.pop_back();
    out.bytes.append(script.bytes, record.begin, record.end - record.begin);
    if (record.child == 0) continue;
    out.split(record.choice);
    waiting.insert(waiting.end(), {record.child + 1, record.child});
  }
}

Tracer::NodeId Recorder::begin(std::size_t node) {
  const auto slot =
      static_cast<std::size_t>(std::ranges::find(trees_, 0, &Tree::open) - trees_.begin());
  trees_.resize(std::max(trees_.size(), slot + 1));
  trees_[slot] = {.script = {}, .node = node};
  return NodeId{slot} << 32;
}

void Recorder::record(NodeId node, const std::invocable<Script&> auto& write) {
  Tree& tree = trees_[node >> 32];
  Tree::Record& own = tree.records[record_of(node)];
  if (own.begin == own.end) own.begin = tree.script.bytes.size();
  write(tree.script);
  own.end = tree.script.bytes.size();
}

void Recorder::weigh(NodeId node, std::span<const std::int64_t> weights) {
  for (std::size_t own = 0; const Color color : subject_.colors()) weights_[color] = weights[own++];
  record(node, [&](Script& script) { script.weigh(weights_); });
}

std::array<Tracer::NodeId, 2> Recorder::split(NodeId node, EdgeId edge) {
  Tree& tree = trees_[node >> 32];
  const auto child = static_cast<std::uint32_t>(tree.records.size());
  tree.records[record_of(node)].child = child;
  tree.records[record_of(node)].choice = subject_.choice_of(edge);
  tree.records.resize(child + 2);
  ++tree.open;
  const NodeId first = node - record_of(node) + child;
  return {first, first + 1};
}

void Recorder::refute(NodeId node) {
  record(node, [](Script& script) { script.step(Step::close); });
  settle(node);
}

void Recorder::reach(NodeId node, const Selection& selection) {
  if (tower_) return;
  record(node, [&](Script& script) { tower_ = subject_.finish(selection, script, budget_); });
  if (!tower_) settle(node);
}

void Recorder::settle(NodeId node) {
  Tree& tree = trees_[node >> 32];
  if (--tree.open == 0) receive_(tree);
}

}  // namespace insanity::proof
