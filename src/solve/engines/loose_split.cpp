#include "solve/engines/loose_split.hpp"

#include <algorithm>
#include <bit>

#include "search/bounds/parity_equations.hpp"
#include "search/gf2/kernel.hpp"
#include "search/pairs/pair_explorer.hpp"
#include "support/random.hpp"

namespace insanity {

LooseGuess::LooseGuess(const PairGraph& graph, const Beliefs& beliefs)
    : graph_(graph), hidden_(first_edges(beliefs.guess(1).allowed)), closed_(graph.color_count()) {
  // Some cubes truly have a choice, and beliefs rate their other edge far above this.
  constexpr float doubt = 0.02F;
  const std::vector<SlotSet> likely = beliefs.guess(doubt).allowed;
  for (Color color = 0; color < graph.color_count(); ++color) {
    int shown = 0;
    bool sure = true;
    for (const EdgeId edge : graph.ends(color)) {
      shown += slot_of(edge) != hidden_[cube_of(edge)] ? 1 : 0;
      // An edge that surely shows may still be in doubt as to which other edge it is opposed to.
      sure = sure && !several(likely[cube_of(edge)]);
    }
    closed_[color] = sure && shown == cube_sides;
    open_colors_ += closed_[color] || shown == 0 ? 0 : 1;
  }
}

bool LooseGuess::within_reach() const {
  // Cubes in doubt open several colors at once, so four colors add about three dimensions.
  return 3 * open_colors_ < 4 * gf2::most_narrowed_dimensions(graph_.cube_count());
}

std::uint64_t LooseGuess::fingerprint() const {
  Fingerprint print;
  for (Color color = 0; color < graph_.color_count(); ++color) {
    if (!closed_[color]) continue;
    for (const EdgeId edge : graph_.ends(color))
      print.add(slot_of(edge) == hidden_[cube_of(edge)] ? edge : 0);
  }
  return print.value();
}

/// Only the closed colors have an exact bound, and so an equation.
DegreeBounds LooseGuess::closed_bounds() const {
  DegreeBounds bounds = split_bounds(graph_, hidden_);
  std::vector<std::uint8_t> tied(graph_.cube_count());
  for (Color color = 0; color < graph_.color_count(); ++color) {
    if (!closed_[color]) bounds.ranges[color] = {.least = 0, .most = 2};
    for (const EdgeId edge : graph_.ends(color)) {
      if (closed_[color] && slot_of(edge) != hidden_[cube_of(edge)]) tied[cube_of(edge)] = 1;
    }
  }
  // A cube in no equation would only widen the kernel. One more is fixed, as the axes can be
  // exchanged.
  if (const auto first = std::ranges::find(tied, 1); first != tied.end()) *first = 0;
  for (std::size_t cube = 0; cube < tied.size(); ++cube) {
    if (tied[cube] == 0) bounds.allowed[cube] &= static_cast<SlotSet>(-bounds.allowed[cube]);
  }
  return bounds;
}

/// Three ends of each closed color, which are not all on one axis. Parity says the rest. Variable
/// c + 1 says that cube c shows its later edge in front, and n more says so of its earlier edge.
std::vector<gf2::Unequal> LooseGuess::unequal_ends() const {
  std::vector<gf2::Unequal> triples;
  std::vector<std::uint32_t> ends;
  for (Color color = 0; color < graph_.color_count(); ++color) {
    if (!closed_[color]) continue;
    ends.clear();
    for (const EdgeId edge : graph_.ends(color)) {
      const Slot hidden = hidden_[cube_of(edge)];
      const bool earlier = slot_of(edge) == (hidden == 0 ? 1 : 0);
      if (slot_of(edge) != hidden)
        ends.push_back(
            static_cast<std::uint32_t>(cube_of(edge) + 1 + (earlier ? hidden_.size() : 0)));
    }
    triples.push_back({ends[0], ends[1], ends[2]});
  }
  return triples;
}

std::optional<FactorPair> LooseGuess::split(const Budget& budget) const {
  const DegreeBounds bounds = closed_bounds();
  const std::vector<gf2::Unequal> triples = unequal_ends();
  const std::size_t cubes = graph_.cube_count();
  auto space = gf2::find_solutions(ParityEquations(graph_, bounds).rows(), cubes + 1,
                                   gf2::most_narrowed_dimensions(triples.size()), budget);
  if (!space) return std::nullopt;
  for (std::vector<gf2::Word>& slice : space->slices) {
    for (std::size_t cube = 0; cube < cubes; ++cube) slice.push_back(slice[0] ^ slice[cube + 1]);
  }
  budget.report("linearizing");
  for (std::size_t before = SIZE_MAX; space->dimensions < before; budget.check()) {
    before = space->dimensions;
    *space = gf2::narrow(*space, triples, budget);
  }

  const auto slice =
      std::ranges::find_if(space->slices, [](const auto& words) { return words[0] != 0; });
  if (slice == space->slices.end()) return std::nullopt;
  const gf2::Word vector = std::bit_floor(slice->front());
  Selection front(cubes);
  for (std::size_t cube = 0; cube < cubes; ++cube) {
    const SlotSet allowed = bounds.allowed[cube];
    front[cube] = static_cast<Slot>(((*slice)[cube + 1] & vector) != 0 ? std::bit_width(allowed) - 1
                                                                       : std::countr_zero(allowed));
  }
  return factor_pair_of(front, hidden_);
}

}  // namespace insanity
