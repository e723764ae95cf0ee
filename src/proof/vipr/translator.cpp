#include "proof/vipr/translator.hpp"

#include <algorithm>

#include "support/invariant.hpp"

namespace insanity::vipr {
namespace {

Terms negated(Terms terms) {
  for (auto& [piece, values] : terms) std::ranges::transform(values, values.begin(), std::negate());
  return terms;
}

}  // namespace

void Translator::opened() {
  derivation_.undo({});
}

void Translator::cut(std::span<const proof::CutNode> nodes) {
  root_ = derivation_.mark();
  root_groups_ = groups_;
  if (!cut_.empty()) return;
  cut_.assign(nodes.begin(), nodes.end());
  cut_assumptions_.resize(cut_.size());
  cut_absurdities_.resize(cut_.size());
  for (std::size_t node = 0; node < cut_.size(); ++node) {
    if (cut_[node].mask != 0)
      cut_assumptions_[node] = derivation_.assume(cut_[node].piece, cut_[node].mask);
  }
}

void Translator::began_case(std::size_t node) {
  derivation_.undo(root_);
  groups_ = root_groups_;
  for (case_ = node; node != 0; node = cut_[node].parent) {
    const std::size_t parent = cut_[node].parent;
    derivation_.apply({{&cut_assumptions_[parent][node == parent + 1 ? 0 : 1], 1}});
  }
}

void Translator::split(std::size_t piece, Mask mask) {
  Branch& branch = branches_.emplace_back(Branch{derivation_.mark(), groups_, std::nullopt});
  if (derivation_.absurdity()) return;
  derivation_.apply({{branch.assumptions.emplace(derivation_.assume(piece, mask)).data(), 1}});
}

void Translator::closed() {
  ensure(derivation_.absurdity().has_value(), "the translation refutes all that the checker does");
  std::size_t absurdity = derivation_.absurdity().value_or(0);
  for (; !branches_.empty(); branches_.pop_back()) {
    Branch& branch = branches_.back();
    if (!branch.first_absurdity) {
      branch.first_absurdity = absurdity;
      derivation_.undo(branch.mark);
      groups_ = branch.groups;
      if (branch.assumptions) derivation_.apply({{&(*branch.assumptions)[1], 1}});
      return;
    }
    if (branch.assumptions)
      absurdity = derivation_.unsplit(*branch.assumptions, *branch.first_absurdity, absurdity);
  }
  cut_absurdities_[case_] = absurdity;
}

void Translator::kept(std::span<const std::size_t> pieces) {
  kept_.assign(puzzle_.cube_count(), false);
  for (const std::size_t piece : pieces) kept_[piece] = true;
}

void Translator::viewed(std::size_t groups) {
  groups_ = groups;
  if (derivation_.absurdity()) return;
  const std::size_t sides = puzzle_.shape().side_count();
  View& view = views_[groups] = {};
  auto spare = -static_cast<std::int64_t>(sides * std::ranges::count(kept_, true));
  for (std::size_t item = 0; item < groups * puzzle_.color_count(); ++item) {
    Sum rows;
    Terms shown;
    for (std::size_t side = 0; side < sides; ++side) {
      if (side * groups / sides != item % groups) continue;
      const Inequality& once = derivation_.once(static_cast<Color>(item / groups), side);
      rows.emplace_back(&once, 1);
      for (const auto& [piece, values] : once.terms) {
        if (!kept_[piece]) continue;
        shown[piece].resize(values.size());
        std::ranges::transform(values, shown[piece], shown[piece].begin(), std::plus());
      }
    }
    if (derivation_.bound({}, shown) <= derivation_.bound(rows, shown)) rows.clear();
    spare += view.bounds.emplace_back(derivation_.derive(rows, shown)).most;
    view.bounds.push_back(derivation_.derive({}, negated(std::move(shown))));
  }
  for (std::size_t most = 0; most < view.bounds.size(); most += 2)
    view.pending.push_back(view.bounds[most].most - spare > -view.bounds[most + 1].most);
}

const Inequality& Translator::bound(std::size_t index) {
  View& view = views_.at(groups_);
  if (index % 2 != 0 && view.pending[index / 2]) {
    view.pending[index / 2] = false;
    Sum others;
    for (std::size_t most = 0; most < view.bounds.size(); most += 2) {
      if (most != index - 1) others.emplace_back(&view.bounds[most], 1);
    }
    // Every rotation shows equally many items, so this does not rest on the present assumptions.
    view.bounds[index] = derivation_.derive(others, view.bounds[index].terms);
  }
  return view.bounds[index];
}

void Translator::counted(std::size_t bound) {
  if (!derivation_.absurdity()) derivation_.apply({{&this->bound(bound), 1}});
}

void Translator::weighed(std::span<const std::int64_t> weights) {
  if (derivation_.absurdity()) return;
  Sum sum;
  for (std::size_t item = 0; item < weights.size(); ++item) {
    if (weights[item] != 0)
      sum.emplace_back(&bound((2 * item) + (weights[item] > 0 ? 0 : 1)), std::abs(weights[item]));
  }
  derivation_.apply(sum);
}

// The pieces that show the colors on both of the first two sides make a whole number, which the
// sides' constraints put at a half from above and from below.
void Translator::summed_parity(std::span<const std::size_t> colors) {
  if (derivation_.absurdity()) return;
  Sum first_two;
  Sum others;
  Terms both;
  for (const std::size_t color : colors) {
    for (std::size_t side = 0; side < puzzle_.shape().side_count(); ++side) {
      const Inequality& once = derivation_.once(static_cast<Color>(color), side);
      (side < 2 ? first_two : others).emplace_back(&once, 1);
      for (const auto& [piece, values] : once.terms) {
        if (side >= 2 || !kept_[piece]) continue;
        both[piece].resize(values.size());
        std::ranges::transform(values, both[piece], both[piece].begin(), std::plus());
      }
    }
  }
  for (auto& [piece, values] : both)
    std::ranges::for_each(values, [](std::int64_t& shown) { shown /= 2; });
  const Inequality above = derivation_.derive(first_two, both, 2);
  const Inequality below = derivation_.derive(others, negated(both), 2);
  derivation_.apply({{&above, 1}, {&below, 1}});
}

void Translator::write(std::ostream& out) {
  // Each node comes before its children, and its first child right after it.
  std::vector<std::size_t> second(cut_.size());
  for (std::size_t node = cut_.size(); node-- > 0;) {
    if (cut_[node].mask != 0)
      cut_absurdities_[node] = derivation_.unsplit(
          cut_assumptions_[node], cut_absurdities_[node + 1], cut_absurdities_[second[node]]);
    if (node != cut_[node].parent + 1) second[cut_[node].parent] = node;
  }
  derivation_.write(out, cut_absurdities_.front());
}

}  // namespace insanity::vipr
