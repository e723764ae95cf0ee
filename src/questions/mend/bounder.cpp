#include "questions/mend/bounder.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace insanity::mend {
namespace {

/// The root's weights are improved in passes, each with sharper shares than the last.
constexpr int root_passes = 24;
constexpr int rounds_per_pass = 25;
constexpr float first_softness = 0.3F;
constexpr float sharpening = 0.87F;
/// A node starts from its parent's weights.
constexpr int node_rounds = 6;
constexpr float node_softness = 0.15F;
/// Beyond this, the search would never end, and its open nodes take quadratic memory.
constexpr std::size_t most_searched_pieces = 500;

}  // namespace

Bounder::Bounder(const Placements& placements, const Budget& budget)
    : placements_(placements),
      relaxation_(placements),
      root_{.allowed = std::vector(placements.pieces(), (OptionSet{1} << placements.options()) - 1),
            .weights = {}},
      decided_(placements, std::size_t{0}),
      bound_(relaxation_.bound(root_.allowed, budget)) {}

void Bounder::raise_to(int bound) {
  if (bound <= bound_) return;
  bound_ = bound;
  open_.clear();
}

std::optional<Layout> Bounder::advance(Effort effort, int goal, const Budget& budget) {
  for (credit_ += effort; credit_ > 0 && bound_ < goal; budget.check()) {
    if (root_passes_ < root_passes) {
      weigh_root(budget);
      continue;
    }
    if (placements_.pieces() > most_searched_pieces) break;
    if (open_.empty()) open_.push_back(root_);
    Node node = std::move(open_.back());
    open_.pop_back();
    if (auto layout = visit(std::move(node), budget)) {
      open_.clear();
      return layout;
    }
    if (open_.empty()) ++bound_;
  }
  return std::nullopt;
}

void Bounder::weigh_root(const Budget& budget) {
  const float softness = first_softness * std::pow(sharpening, static_cast<float>(root_passes_++));
  credit_ -= relaxation_.improve(root_.allowed, rounds_per_pass, softness, budget);
  raise_to(relaxation_.bound(root_.allowed, budget));
  if (root_passes_ < root_passes || placements_.pieces() > most_searched_pieces) return;
  root_.weights = relaxation_.weights();
  relaxation_.keep_shares();
  // Turning the whole tower takes the first piece to any option that shows the same faces.
  for (Option option = 0; option < placements_.options(); ++option) {
    if (first_of(placements_.showing_same(option)) != option)
      root_.allowed.front() &= ~(1U << option);
  }
}

std::optional<Layout> Bounder::visit(Node node, const Budget& budget) {
  if (!force_moves(node.allowed)) return std::nullopt;
  relaxation_.weights() = std::move(node.weights);
  credit_ -= relaxation_.improve(node.allowed, node_rounds, node_softness, budget);
  if (!relaxation_.prune(node.allowed, bound_, budget) || !force_moves(node.allowed))
    return std::nullopt;
  const auto branch = choose_branch(node.allowed);
  if (!branch) return decided_.layout();
  const auto [piece, options] = *branch;
  node.weights = relaxation_.weights();
  open_.push_back(node);
  open_.back().allowed[piece] &= ~options;
  node.allowed[piece] &= options;
  open_.push_back(std::move(node));
  return std::nullopt;
}

/// Bars what would take the decided pieces beyond the bound. If pieces can be left out, some best
/// layout overfills no slot, so that is barred too.
bool Bounder::force_moves(std::vector<OptionSet>& allowed) {
  constexpr Effort piece_effort = 60;
  credit_ -= piece_effort * std::ssize(allowed);
  decided_ = Loads(placements_, allowed.size());
  std::vector<bool> placed(allowed.size());
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t piece = 0; piece < allowed.size(); ++piece) {
      if (placed[piece]) continue;
      const int spare = bound_ - decided_.cost();
      for (OptionSet rest = allowed[piece]; rest != 0; rest &= rest - 1) {
        const Option option = first_of(rest);
        const bool must_fit = placements_.may_leave_out() && option != placements_.left_out();
        if (decided_.price(piece, option) > (must_fit ? 0 : spare))
          allowed[piece] &= ~(1U << option);
      }
      if (allowed[piece] == 0) return false;
      if (!std::has_single_bit(allowed[piece])) continue;
      decided_.place(piece, first_of(allowed[piece]));
      placed[piece] = changed = true;
    }
  }
  return true;
}

/// What the pieces hide comes first, since weights tell nothing of how the rest is turned. Among
/// such choices it prefers one in doubt, on a piece whose slots are full or heavy.
std::optional<std::pair<std::size_t, OptionSet>> Bounder::choose_branch(
    std::span<const OptionSet> allowed) const {
  const bool hides = placements_.shape().is_cube();
  std::optional<std::pair<std::size_t, OptionSet>> best;
  float best_score = -1;
  for (std::size_t piece = 0; piece < allowed.size(); ++piece) {
    if (std::has_single_bit(allowed[piece])) continue;
    for (OptionSet rest = allowed[piece]; rest != 0; rest &= rest - 1) {
      const Option option = first_of(rest);
      const OptionSet same = placements_.showing_same(option) & allowed[piece];
      const bool coarse = hides && same != allowed[piece];
      const OptionSet options = coarse ? same : 1U << option;
      float share = 0;
      for (OptionSet own = options; own != 0; own &= own - 1)
        share += relaxation_.share(piece, first_of(own));
      float crowding = 1;
      placements_.for_each_slot(piece, option, [&](std::size_t slot) {
        crowding += static_cast<float>(decided_.load(slot));
      });
      const float score =
          coarse ? 1000 + (share * (1 - share))
                 : crowding * (0.1F + share) / static_cast<float>(std::popcount(allowed[piece]));
      if (score > best_score) best = {piece, options};
      best_score = std::max(score, best_score);
    }
  }
  return best;
}

}  // namespace insanity::mend
