#pragma once

#include "search/lanes/lane_pass.hpp"
#include "search/lanes/leverage.hpp"

namespace insanity::lanes {

/// What an edge that is left can count for in the descent, either way.
inline constexpr std::int16_t max_pull = 8000;

static_assert((3 * (max_pull + one)) + one <= INT16_MAX, "a cube's pulls fit a lane");
static_assert(max_degree < 256 && max_degree * 257 <= INT16_MAX, "two counts of ends share a lane");

/// The kernel of `graph`. Its pieces are cubes, its options are edges, and its items are colors.
template <std::size_t Width>
class PairPass : public Pass<Width> {
 public:
  using Pass<Width>::Pass;

  void run(unsigned rounds) {
    for (std::size_t cube = 0; cube < problem_.pieces; ++cube) {
      left_[cube] = (words_[3 * cube] & 1) | ((words_[(3 * cube) + 1] & 1) << 1) |
                    ((words_[(3 * cube) + 2] & 1) << 2);
    }
    count_ends();
    force_moves();
    lay_out();
    this->descend(rounds, [this] { share_out(); });
    prune();
    count_ends();
    estimate_leverages();
    if (batch_.exact) correct_leverages();
    choose_branch();
    this->finish();
  }

 private:
  using Base = Pass<Width>;
  using Base::all, Base::any, Base::min, Base::max, Base::batch_, Base::doubt_, Base::heaviest_,
      Base::left_, Base::problem_, Base::ranges_, Base::refuted_, Base::sums_, Base::weight_,
      Base::weights_, Base::words_;
  using typename Base::Room;
  using typename Base::Vector;
  using Triple = std::array<Vector, 3>;
  /// The colors of a cube's six faces.
  using Ends = std::array<Item, 6>;

  struct [[gnu::may_alias]] OpenCube {
    Triple shares;
    /// What `caps_of` gives. After the descent, the edges' local leverages take its place.
    Triple caps;
    Ends ends;
    std::size_t cube;
  };
  static_assert(sizeof(OpenCube) <= 7 * sizeof(Row));

  [[nodiscard]] Ends ends_of(std::size_t cube) const {
    const Item* const item = &problem_.items[6 * cube];
    return {item[0], item[1], item[2], item[3], item[4], item[5]};
  }

  static Vector heaviest_of(const Triple& t) { return max(max(t[0], t[1]), t[2]); }
  static Vector has(Vector slots, unsigned slot) { return (slots & all(1 << slot)) > 0; }
  static Vector is_open(Vector slots) { return (slots & (slots - 1)) > 0; }
  static Vector at_ends(Room room, const Ends& ends, std::size_t slot) {
    return room[ends[2 * slot]] + room[ends[(2 * slot) + 1]];
  }
  static void add_to_ends(Room room, const Ends& ends, std::size_t slot, Vector value) {
    room[ends[2 * slot]] += value;
    room[ends[(2 * slot) + 1]] += value;
  }

  /// The most that each edge may pull. A barred one stays a whole share below any other.
  static Triple caps_of(Vector slots) {
    Triple caps;
    for (unsigned slot = 0; slot < 3; ++slot)
      caps[slot] = has(slots, slot) ? all(max_pull) : all(-max_pull - one);
    return caps;
  }

  [[nodiscard]] Triple edge_weights(std::size_t cube) const {
    Triple weights;
    for (unsigned slot = 0; slot < 3; ++slot)
      weights[slot] =
          has(left_[cube], slot) ? at_ends(weight_, ends_of(cube), slot) : all(barred_weight);
    return weights;
  }

  /// Divides `one` among a cube's edges, favoring the heavy ones: the projection onto the simplex.
  static Triple shares(const Triple& weights) {
    const Vector heaviest = heaviest_of(weights) - one;
    const Vector all_three = weights[0] + weights[1] + weights[2] - one;
    const Vector best_two = all_three - min(min(weights[0], weights[1]), weights[2]);
    const Vector level = max(max(heaviest, best_two >> 1), all_three / 3);
    return {max(weights[0], level) - level, max(weights[1], level) - level,
            max(weights[2], level) - level};
  }

  /// Finds how many more ends each color may get, in `sums_`, and how many it may lose, in
  /// `weight_`. Its decided ends and all its ends are summed at once, a byte each.
  void count_ends() {
    const Room counts = sums_;
    Vector refuted = refuted_;
    for (std::size_t color = 0; color < ranges_.size(); ++color) counts[color] = Vector{};
    for (std::size_t cube = 0; cube < problem_.pieces; ++cube) {
      const Ends ends = ends_of(cube);
      const Vector slots = left_[cube];
      refuted |= slots == 0;
      const Vector count = (~is_open(slots) & 256) + 1;
      for (unsigned slot = 0; slot < 3; ++slot)
        add_to_ends(counts, ends, slot, has(slots, slot) & count);
    }
    for (std::size_t color = 0; color < ranges_.size(); ++color) {
      weight_[color] = (counts[color] & 255) - ranges_[color].least;
      counts[color] = ranges_[color].most - (counts[color] >> 8);
      refuted |= (counts[color] | weight_[color]) < 0;
    }
    refuted_ = refuted;
  }

  void force_moves() {
    const Room may_gain = sums_;
    const Room may_lose = weight_;
    for (std::size_t cube = 0; cube < problem_.pieces; ++cube) {
      const Ends ends = ends_of(cube);
      const Vector slots = left_[cube];
      Vector kept = slots;
      for (unsigned slot = 0; slot < 3; ++slot) {
        const Item a = ends[std::size_t{2} * slot];
        const Item b = ends[(2 * slot) + 1];
        const Vector needed = all(a == b ? 2 : 1);
        const Vector bit = slots & all(1 << slot);
        kept &= ~(bit & (min(may_gain[a], may_gain[b]) < needed));
        kept &= bit | (bit == 0) | (min(may_lose[a], may_lose[b]) >= needed);
      }
      left_[cube] = is_open(slots) ? kept : slots;
      refuted_ |= left_[cube] == 0;
    }
  }

  /// Lanes hold neighbors in the tree, so many cubes are decided in all of them. Their shares never
  /// change, and the descent leaves them out.
  void lay_out() {
    const Room weight = weight_;
    for (std::size_t color = 0; color < ranges_.size(); ++color)
      sums_[color] = (sums_[color] | weight_[color]) == 0;
    this->start_weights();
    auto* const open = reinterpret_cast<OpenCube*>(batch_.open.data());
    std::size_t count = 0;
    for (std::size_t cube = 0; cube < problem_.pieces; ++cube) {
      const Ends ends = ends_of(cube);
      const Vector slots = left_[cube];
      const bool is_kept = any(is_open(slots) & ~refuted_);
      OpenCube& next = open[count];
      next.caps = caps_of(slots);
      next.ends = ends;
      next.cube = cube;
      for (unsigned slot = 0; slot < 3; ++slot) {
        const Vector word = words_[(3 * cube) + slot];
        next.shares[slot] = is_open(slots) ? word & share_mask : has(slots, slot) & one;
        add_to_ends(weight, ends, slot, -next.shares[slot]);
        if (!is_kept) words_.set((3 * cube) + slot, has(slots, slot) & 1);
      }
      count += is_kept ? 1 : 0;
    }
    open_ = {open, count};
  }

  void share_out() {
    const Room weight = weight_;
    for (OpenCube& cube : open_) {
      const Ends ends = cube.ends;
      const Triple before = cube.shares;
      Triple pull;
      for (unsigned slot = 0; slot < 3; ++slot) {
        // The small term pulls the shares toward even.
        const Vector gradient = at_ends(weight, ends, slot) - (before[slot] >> 4);
        pull[slot] = min(max(before[slot] + (gradient >> 1), all(-max_pull)), cube.caps[slot]);
      }
      const Triple after = shares(pull);
      for (unsigned slot = 0; slot < 3; ++slot) {
        cube.shares[slot] = after[slot];
        add_to_ends(weight, ends, slot, before[slot] - after[slot]);
      }
    }
  }

  /// Bars the edges that lose more than the gap.
  void prune() {
    for (std::size_t cube = 0; cube < problem_.pieces; ++cube)
      heaviest_[cube] = heaviest_of(edge_weights(cube));
    const Vector gap = this->gap();
    Vector barred{};
    for (const OpenCube& cube : open_) {
      Vector slots = left_[cube.cube];
      const Triple weights = edge_weights(cube.cube);
      for (unsigned slot = 0; slot < 3; ++slot)
        slots &= ~((heaviest_[cube.cube] - weights[slot] > gap) & all(1 << slot));
      barred |= slots ^ left_[cube.cube];
      left_[cube.cube] = slots;
    }
    this->report_pruning(gap, barred);
  }

  /// The shares in 32nds, mixed an eighth toward even, or 0 where the cube is decided.
  [[nodiscard]] Triple odds(const OpenCube& cube) const {
    const Vector slots = left_[cube.cube];
    const Vector even = slots == 7 ? all(one / 24) : all(one / 16);
    Triple odds;
    for (unsigned slot = 0; slot < 3; ++slot) {
      const Vector mixed = cube.shares[slot] - (cube.shares[slot] >> 3) + even;
      odds[slot] = is_open(slots) & has(slots, slot) & ((mixed + 8) >> 4);
    }
    return odds;
  }

  /// The local leverage, in 256ths, takes H of leverage.hpp for diagonal. So it is high where few
  /// other edges at the cube's colors are in doubt. Its constants are tuned on balanced puzzles.
  void estimate_leverages() {
    const Room variance = sums_;
    for (std::size_t color = 0; color < ranges_.size(); ++color)
      variance[color] = 4 * min(this->slack_[color], all(one));
    for (const OpenCube& cube : open_) {
      const Triple p = odds(cube);
      for (unsigned slot = 0; slot < 3; ++slot) {
        add_to_ends(variance, cube.ends, slot, p[slot] * (32 - p[slot]));
        doubt_ += (p[slot] * (32 - p[slot])) >> 4;
      }
    }
    // In 64ths: a parabola that stands in for the variance's inverse, since lanes cannot divide.
    const Room stiffness = sums_;
    for (std::size_t color = 0; color < ranges_.size(); ++color) {
      const Vector lack = max(92 - (variance[color] >> 4), Vector{});
      stiffness[color] = 24 + ((lack * lack * 3) >> 9);
    }
    for (OpenCube& cube : open_) {
      const Triple p = odds(cube);
      Triple own;
      for (unsigned slot = 0; slot < 3; ++slot)
        own[slot] = (p[slot] * at_ends(stiffness, cube.ends, slot)) >> 3;
      // Of three edges, one is less tied to each of the others.
      const Vector tie = left_[cube.cube] == 7 ? all(13) : all(16);
      for (unsigned slot = 0; slot < 3; ++slot) {
        const Vector others = ((own[(slot + 1) % 3] + own[(slot + 2) % 3]) * tie) >> 4;
        cube.caps[slot] = (((32 - p[slot]) * own[slot]) + (p[slot] * others)) >> 5;
      }
    }
  }

  /// Exact leverages cost some 25 nodes, so only a root or the top of a large subtree gets them.
  /// It hands down how far they are from the local ones, which changes slowly. They gain little
  /// where colors have slack.
  void correct_leverages() {
    const Vector large = doubt_ > all(problem_.most_estimated_doubt);
    const Vector wanted = ~refuted_ & (large | (weights_[ranges_.size()] == 0));
    weights_.set(ranges_.size(), all(1));
    for (std::size_t lane = 0; lane < Width; ++lane) {
      if (wanted[lane] == 0) continue;
      std::ranges::fill(batch_.edge_values, std::array<float, 3>{});
      for (const OpenCube& cube : open_) {
        const Triple p = odds(cube);
        const auto sum = static_cast<float>(std::max(p[0][lane] + p[1][lane] + p[2][lane], 1));
        for (unsigned slot = 0; slot < 3; ++slot)
          batch_.edge_values[cube.cube][slot] = static_cast<float>(p[slot][lane]) / sum;
      }
      Inversion<Width>(problem_, batch_).run();
      ++batch_.inversions;
      for (const OpenCube& cube : open_) {
        for (unsigned slot = 0; slot < 3; ++slot) {
          const float exact = std::max(0.0F, std::min(batch_.edge_values[cube.cube][slot], 1.0F));
          const int error = static_cast<int>(256 * exact) - cube.caps[slot][lane];
          batch_.state[(3 * cube.cube) + slot].lane[this->first_lane_ + lane] =
              static_cast<std::int16_t>(std::clamp(error / 2, -64, 63) << correction_shift);
        }
      }
    }
  }

  /// Takes the edge with the most leverage, and writes the edges' words. A share near 3/8 is a
  /// little better, and so is a cube with three edges left.
  void choose_branch() {
    for (const OpenCube& cube : open_) {
      const Vector slots = left_[cube.cube];
      for (unsigned slot = 0; slot < 3; ++slot) {
        const std::size_t edge = (3 * cube.cube) + slot;
        const Vector correction = words_[edge] >> correction_shift;
        // A decided cube's words must not depend on whether other lanes have it open.
        const Vector word = (correction << correction_shift) | Base::word_of(cube.shares[slot]);
        words_.set(edge, (is_open(slots) & word) | (has(slots, slot) & 1));
        const Vector leverage = cube.caps[slot] + (2 * correction);
        const Vector off = (cube.shares[slot] >> 3) - 24;
        const Vector merit = (4 * leverage) - ((off * off * 5) >> 6) + ((slots == 7) & 24);
        this->offer(edge, is_open(slots) & has(slots, slot), merit);
      }
    }
  }

  std::span<OpenCube> open_;
};

}  // namespace insanity::lanes
