#include "proof/prove/recorder.hpp"

#include <algorithm>

#include "puzzle/side_occupancy.hpp"

namespace insanity::proof {

std::vector<std::int64_t> weights_in(const Puzzle& puzzle, const Part& part,
                                     std::span<const std::int64_t> weights) {
  const std::size_t groups = weights.size() / part.colors.size();
  std::vector<std::int64_t> all(groups * puzzle.color_count());
  for (std::size_t own = 0; own < weights.size(); ++own) {
    // A search that tells all sides apart has them in the shape's order.
    const std::size_t group = groups == puzzle.shape().side_count()
                                  ? position_of(puzzle.shape(), own % groups)
                                  : own % groups;
    all[(groups * part.colors[own / groups]) + group] = weights[own];
  }
  return all;
}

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

Tracer::NodeId Recorder::begin(NodeId node) {
  const auto slot =
      static_cast<std::size_t>(std::ranges::find(trees_, 0, &Tree::open) - trees_.begin());
  trees_.resize(std::max(trees_.size(), slot + 1));
  trees_[slot] = {.script = {}, .node = record_of(node)};
  return NodeId{slot} << 32;
}

void Recorder::record(NodeId node, const std::invocable<Script&> auto& write) {
  Tree& tree = trees_[node >> 32];
  Tree::Record& own = tree.records[record_of(node)];
  // A node's steps stay in one run, even if those of others came between them.
  if (std::string& bytes = tree.script.bytes; own.end != bytes.size()) {
    const std::string earlier = bytes.substr(own.begin, own.end - own.begin);
    own.begin = bytes.size();
    bytes += earlier;
  }
  write(tree.script);
  own.end = tree.script.bytes.size();
}

void Recorder::view(NodeId node, std::size_t groups) {
  record(node, [&](Script& script) { script.view(groups); });
}

void Recorder::weigh(NodeId node, std::span<const std::int64_t> weights) {
  record(node, [&](Script& script) { script.weigh(weights_in(puzzle_, subject_.part, weights)); });
}

void Recorder::sum_parity(NodeId node, std::span<const Color> colors) {
  std::vector<std::size_t> set(colors.size());
  std::ranges::transform(colors, set.begin(), [&](Color own) { return subject_.part.colors[own]; });
  std::ranges::sort(set);
  record(node, [&](Script& script) { script.set(Step::parity, set); });
}

// A search keeps one of the rotations that look alike, and the checker keeps them all.
Choice Recorder::choice_of(OptionId option) {
  const auto [known, is_new] = choices_.try_emplace(option);
  Choice& choice = known->second;
  if (!is_new) return choice;
  const Choice own = subject_.space.choice_of(option);
  choice.piece = subject_.part.cubes[own.piece];
  for (RotationSet rest = own.rotations; rest != 0; rest &= rest - 1)
    choice.rotations |=
        lookalikes(puzzle_, choice.piece, static_cast<Rotation>(std::countr_zero(rest)));
  return choice;
}

std::array<Tracer::NodeId, 2> Recorder::split(NodeId node, OptionId option) {
  Tree& tree = trees_[node >> 32];
  const auto child = static_cast<std::uint32_t>(tree.records.size());
  tree.records[record_of(node)].child = child;
  tree.records[record_of(node)].choice = choice_of(option);
  tree.records.resize(child + 2);
  ++tree.open;
  const NodeId first = node - record_of(node) + child;
  return {first, first + 1};
}

void Recorder::refute(NodeId node) {
  record(node, [](Script& script) { script.step(Step::close); });
  Tree& tree = trees_[node >> 32];
  tree.records[record_of(node)].refuted = true;
  if (--tree.open == 0) receive_(tree);
}

}  // namespace insanity::proof
