#include "questions/mend/relaxation.hpp"

#include <algorithm>
#include <array>
#include <cfloat>

namespace insanity::mend {
namespace {

/// A cost of 1, in the integers.
constexpr std::int64_t unit = 1 << 16;
constexpr Effort weighed_face_effort = 3;

std::int64_t whole(float weight) {
  return std::clamp(static_cast<std::int64_t>(weight * unit), std::int64_t{0}, unit);
}

}  // namespace

// These first weights give the bound of counting faces: a color shows at most once on each side.
Relaxation::Relaxation(const Placements& placements)
    : placements_(placements), loads_(placements.slots()) {
  const std::size_t sides = placements.shape().side_count();
  const float full = placements.may_leave_out() ? 1 / static_cast<float>(sides) : 1;
  std::vector<std::size_t> face_counts(placements.colors());
  for (std::size_t piece = 0; piece < placements.pieces(); ++piece) {
    for (const Color color : placements.faces(piece)) ++face_counts[color];
  }
  for (const std::size_t faces : face_counts) {
    weights_.insert(weights_.end(), placements.groups(), faces > sides ? full : 0);
    steps_.insert(steps_.end(), placements.groups(),
                  1.5F / static_cast<float>(std::max<std::size_t>(faces, 3)));
  }
}

Effort Relaxation::improve(std::span<const OptionSet> allowed, int rounds, float softness,
                           const Budget& budget) {
  // A piece that can be left out weighs at most 1, so its slots' weights are on a finer scale.
  if (placements_.may_leave_out()) softness /= 2;
  const auto room = static_cast<float>(placements_.room());
  ahead_ = weights_;
  for (int round = 0; round < rounds; ++round) {
    std::ranges::fill(loads_, 0);
    for (std::size_t piece = 0; piece < allowed.size(); ++piece) {
      budget.check_rarely(piece + 1);
      spread(piece, allowed[piece], softness);
    }
    const float momentum =
        std::min(static_cast<float>(round + 1) / static_cast<float>(round + 3), 0.9F);
    for (std::size_t slot = 0; slot < weights_.size(); ++slot) {
      const float next =
          std::clamp(ahead_[slot] + (softness * steps_[slot] * (loads_[slot] - room)), 0.0F, 1.0F);
      ahead_[slot] = next + (momentum * (next - weights_[slot]));
      weights_[slot] = next;
    }
  }
  return weighed_face_effort * rounds *
         static_cast<Effort>(allowed.size() * placements_.options() *
                             placements_.shape().side_count());
}

void Relaxation::spread(std::size_t piece, OptionSet allowed, float softness) {
  std::array<float, most_options> parts;
  float least = FLT_MAX;
  for (OptionSet rest = allowed; rest != 0; rest &= rest - 1) {
    float weight = first_of(rest) == placements_.left_out() ? 1 : 0;
    placements_.for_each_slot(piece, first_of(rest),
                              [&](std::size_t slot) { weight += ahead_[slot]; });
    least = std::min(least, parts[first_of(rest)] = weight);
  }
  float sum = 0;
  for (OptionSet rest = allowed; rest != 0; rest &= rest - 1) {
    const float nearness = std::max(0.0F, least + (2 * softness) - parts[first_of(rest)]);
    sum += parts[first_of(rest)] = nearness * nearness;
  }
  for (OptionSet rest = allowed; rest != 0; rest &= rest - 1) {
    const float share = parts[first_of(rest)] / sum;
    placements_.for_each_slot(piece, first_of(rest),
                              [&](std::size_t slot) { loads_[slot] += share; });
    if (!shares_.empty()) shares_[(piece * placements_.options()) + first_of(rest)] = share;
  }
}

std::int64_t Relaxation::weigh(std::size_t piece, Option option) const {
  std::int64_t weight = option == placements_.left_out() ? unit : 0;
  placements_.for_each_slot(piece, option,
                            [&](std::size_t slot) { weight += whole(weights_[slot]); });
  return weight;
}

std::int64_t Relaxation::lightest(std::size_t piece, OptionSet allowed) const {
  std::int64_t least = INT64_MAX;
  for (; allowed != 0; allowed &= allowed - 1)
    least = std::min(least, weigh(piece, first_of(allowed)));
  return least;
}

std::int64_t Relaxation::exact_sum(std::span<const OptionSet> allowed, const Budget& budget) const {
  std::int64_t sum = 0;
  for (std::size_t piece = 0; piece < allowed.size(); budget.check_rarely(++piece))
    sum += lightest(piece, allowed[piece]);
  for (const float weight : weights_) sum -= placements_.room() * whole(weight);
  return sum;
}

int Relaxation::bound(std::span<const OptionSet> allowed, const Budget& budget) const {
  return static_cast<int>((std::max(exact_sum(allowed, budget), std::int64_t{0}) + unit - 1) /
                          unit);
}

bool Relaxation::prune(std::span<OptionSet> allowed, int most_cost, const Budget& budget) const {
  const std::int64_t gap = (most_cost * unit) - exact_sum(allowed, budget);
  for (std::size_t piece = 0; gap >= 0 && piece < allowed.size(); ++piece) {
    const std::int64_t most = lightest(piece, allowed[piece]) + gap;
    for (OptionSet rest = allowed[piece]; rest != 0; rest &= rest - 1) {
      if (weigh(piece, first_of(rest)) > most) allowed[piece] &= ~(1U << first_of(rest));
    }
  }
  return gap >= 0;
}

}  // namespace insanity::mend
