#pragma once

#include "search/lane_kernel.hpp"

// The kernel's code, compiled once for each instruction set. It includes nothing that
// lane_kernel.hpp does not, so that no shared inline function gets instructions a processor lacks.
namespace insanity::lanes {

/// The fixed-point 1: a whole edge's share of its cube.
inline constexpr std::int16_t one = 256;
inline constexpr std::int16_t max_weight = 1700;
/// Stands for the weight of a barred edge: below any real one, yet three of them fit a lane.
inline constexpr std::int16_t barred_weight = -(2 * max_weight) - one;

template <std::size_t Width>
struct Vectors {
  // GCC ignores this attribute on a dependent alias, but not on a typedef.
  typedef std::int16_t Narrow [[gnu::vector_size(2 * Width)]];  // NOLINT(modernize-use-using)
  typedef std::int32_t Wide [[gnu::vector_size(4 * Width)]];    // NOLINT(modernize-use-using)
};

/// The kernel for `Width` of the lanes. A comparison of vectors gives -1 for true and 0 for false.
template <std::size_t Width>
class Pass {
 public:
  Pass(const Problem& problem, Batch& batch, std::size_t first_lane)
      : cubes_(problem.cubes),
        colors_(problem.colors),
        batch_(batch),
        first_lane_(first_lane),
        bitset_(rows(batch.state.data())),
        weight_(rows(&batch.state[batch.bitset_rows])),
        settled_(rows(&batch.state[batch.bitset_rows + colors_.size()])),
        allowed_(rows(batch.allowed.data())),
        load_(rows(batch.load.data())),
        taken_(rows(batch.taken.data())),
        possible_(rows(batch.possible.data())) {}

  void run(unsigned rounds) {
    unpack();
    count_ends();
    force_moves();
    for (unsigned round = 0; round < rounds; ++round) improve_weights();
    prune(gap());
    count_ends();
    choose_branch();
    pack();
    rows(&batch_.refuted).set(0, refuted_);
  }

 private:
  using Vector = Vectors<Width>::Narrow;
  using Wide = Vectors<Width>::Wide;
  using Triple = std::array<Vector, 3>;
  using Ends = std::array<std::uint16_t, 6>;

  /// Our lanes of consecutive rows.
  struct Rows {
    Row* rows;
    std::size_t first_lane;

    Vector operator[](std::size_t row) const {
      Vector value;
      std::memcpy(&value, &rows[row].lane[first_lane], sizeof value);
      return value;
    }
    void set(std::size_t row, Vector value) const {
      std::memcpy(&rows[row].lane[first_lane], &value, sizeof value);
    }
    void add(std::size_t row, Vector value) const { set(row, (*this)[row] + value); }
  };

  Rows rows(Row* first) const { return {.rows = first, .first_lane = first_lane_}; }

  static Vector all(int value) { return Vector{} + static_cast<std::int16_t>(value); }
  static Vector min(Vector a, Vector b) { return a < b ? a : b; }
  static Vector max(Vector a, Vector b) { return a > b ? a : b; }
  static Vector max(const Triple& t) { return max(max(t[0], t[1]), t[2]); }
  static Vector has(Vector slots, unsigned slot) { return (slots & all(only(slot))) != 0; }
  static Vector is_open(Vector slots) { return (slots & (slots - 1)) != 0; }
  static Vector at_ends(Rows rows, const Ends& ends, std::size_t slot) {
    return rows[ends[2 * slot]] + rows[ends[(2 * slot) + 1]];
  }
  static void add_to_ends(Rows rows, const Ends& ends, std::size_t slot, Vector value) {
    rows.add(ends[2 * slot], value);
    rows.add(ends[(2 * slot) + 1], value);
  }

  static Triple edge_weights(Rows weight, const Ends& ends, Vector slots) {
    Triple weights;
    for (unsigned slot = 0; slot < 3; ++slot) {
      weights[slot] =
          (slots & all(only(slot))) != 0 ? at_ends(weight, ends, slot) : all(barred_weight);
    }
    return weights;
  }

  /// Divides `one` among a cube's edges, favoring the heavy ones: the projection onto the simplex.
  static Triple shares(const Triple& weights) {
    const Vector heaviest = max(weights) - one;
    const Vector all_three = weights[0] + weights[1] + weights[2] - one;
    const Vector best_two = all_three - min(min(weights[0], weights[1]), weights[2]);
    const Vector level = max(max(heaviest, best_two >> 1), all_three / 3);
    return {max(weights[0], level) - level, max(weights[1], level) - level,
            max(weights[2], level) - level};
  }

  void unpack() {
    for (std::size_t cube = 0; cube < cubes_.size(); ++cube) {
      allowed_.set(cube, (bitset_[cube / cubes_per_word] >> shift_of(cube)) & 7);
    }
  }

  void pack() {
    for (std::size_t row = 0; row < batch_.bitset_rows; ++row) bitset_.set(row, Vector{});
    for (std::size_t cube = 0; cube < cubes_.size(); ++cube) {
      bitset_.add(cube / cubes_per_word, allowed_[cube] << shift_of(cube));
    }
  }

  static int shift_of(std::size_t cube) { return static_cast<int>(3 * (cube % cubes_per_word)); }

  /// Leaves each color's margins: in `taken_`, how many more ends it may get, and in `possible_`,
  /// how many it may lose.
  void count_ends() {
    const Rows taken = taken_;
    const Rows possible = possible_;
    for (std::size_t color = 0; color < colors_.size(); ++color) {
      taken.set(color, all(colors_[color].most));
      possible.set(color, all(-colors_[color].least));
    }
    Vector refuted = refuted_;
    for (std::size_t cube = 0; const Ends ends : cubes_) {
      const Vector slots = allowed_[cube++];
      refuted |= slots == 0;
      for (unsigned slot = 0; slot < 3; ++slot) {
        add_to_ends(possible, ends, slot, (slots >> slot) & 1);
        add_to_ends(taken, ends, slot, slots == all(only(slot)));
      }
    }
    for (std::size_t color = 0; color < colors_.size(); ++color) {
      refuted |= (taken[color] | possible[color]) < 0;
    }
    refuted_ = refuted;
  }

  void force_moves() {
    const Rows taken = taken_;
    const Rows possible = possible_;
    for (std::size_t cube = 0; const Ends ends : cubes_) {
      const Vector slots = allowed_[cube];
      Vector kept = slots;
      for (unsigned slot = 0; slot < 3; ++slot) {
        const std::size_t a = ends[std::size_t{2} * slot];
        const std::size_t b = ends[(2 * slot) + 1];
        const Vector needed = all(a == b ? 2 : 1);
        const Vector bit = slots & all(only(slot));
        kept &= ~(bit & (min(taken[a], taken[b]) < needed));
        kept &= bit | (bit == 0) | (min(possible[a], possible[b]) >= needed);
      }
      allowed_.set(cube++, is_open(slots) ? kept : slots);
    }
  }

  /// A color whose edges' shares fall short of its range gains weight, and one above it loses.
  void improve_weights() {
    const Rows weight = weight_;
    const Rows settled = settled_;
    const Rows load = load_;
    const Rows allowed = allowed_;
    for (std::size_t cube = 0; const Ends ends : cubes_) {
      const Triple share = shares(edge_weights(weight, ends, allowed[cube++]));
      for (unsigned slot = 0; slot < 3; ++slot) add_to_ends(load, ends, slot, share[slot]);
    }
    for (std::size_t color = 0; color + 1 < colors_.size(); ++color) {
      const auto [least, most, shift] = colors_[color];
      const auto toward = [&, shift = shift](int ends) {
        const Vector shortfall = all(ends * one) - load[color];
        return weight[color] +
               (((shortfall >> 1) + (shortfall >> 2) + all(1 << (shift - 2))) >> (shift - 1));
      };
      Vector next = toward(least);
      if (most != least) next = max(next, Vector{}) + min(toward(most), Vector{});
      const Vector speed = next - settled[color];
      settled.set(color, next);
      const Vector ahead = next + speed - ((speed + 8) >> 4);
      weight.set(color, min(max(ahead, all(-max_weight)), all(max_weight)));
      load.set(color, Vector{});
    }
    load.set(colors_.size() - 1, Vector{});
  }

  /// The most weight that a selection can have, less the least that it must have.
  Vector gap() {
    Wide sum{};
    for (std::size_t cube = 0; const Ends ends : cubes_) {
      sum += __builtin_convertvector(max(edge_weights(weight_, ends, allowed_[cube++])), Wide);
    }
    for (std::size_t color = 0; color < colors_.size(); ++color) {
      const Vector ends = weight_[color] > 0 ? all(colors_[color].least) : all(colors_[color].most);
      sum -= __builtin_convertvector(weight_[color], Wide) * __builtin_convertvector(ends, Wide);
    }
    Vector gap{};
    for (std::size_t lane = 0; lane < Width; ++lane) {
      gap[lane] = static_cast<std::int16_t>(std::clamp<std::int32_t>(sum[lane], -1, INT16_MAX));
    }
    return gap;
  }

  /// Bars the edges that lose more than the gap. A negative gap bars them all.
  void prune(Vector gap) {
    for (std::size_t cube = 0; const Ends ends : cubes_) {
      Vector slots = allowed_[cube];
      const Triple weights = edge_weights(weight_, ends, slots);
      const Vector heaviest = max(weights);
      for (unsigned slot = 0; slot < 3; ++slot) {
        slots &= ~((heaviest - weights[slot] > gap) & all(only(slot)));
      }
      allowed_.set(cube++, slots);
    }
  }

  /// Near 120 over the number of ways in which a color with these margins can be completed.
  static Vector tightness(Vector may_gain, Vector may_lose) {
    const Vector small = min(may_gain, may_lose);
    const Vector open = may_gain + may_lose;
    Vector tightness = small > 1 ? all(6) : all(16);
    tightness = open > 5 ? tightness : (small > 1 ? all(10) : all(19));
    tightness = open > 4 ? tightness : (small > 1 ? all(16) : all(23));
    tightness = open > 3 ? tightness : all(29);
    return open > 2 ? tightness : all(38);
  }

  /// Prefers an edge whose share is in doubt, on a cube whose colors have few ways left.
  void choose_branch() {
    const Rows tight = taken_;
    for (std::size_t color = 0; color < colors_.size(); ++color) {
      tight.set(color, tightness(taken_[color], possible_[color]));
    }
    Vector best_score{};
    Vector best = all(-1);
    for (std::size_t cube = 0; const Ends ends : cubes_) {
      const Vector slots = allowed_[cube];
      Triple share = shares(edge_weights(weight_, ends, slots));
      Triple tightness;
      Vector mean{};
      for (unsigned slot = 0; slot < 3; ++slot) {
        share[slot] = has(slots, slot) & ((share[slot] >> 4) + 1);
        tightness[slot] = at_ends(tight, ends, slot);
        mean += share[slot] * tightness[slot];
      }
      const Vector open = is_open(slots);
      for (unsigned slot = 0; slot < 3; ++slot) {
        // How far selecting this edge would move the cube's colors from their present shares.
        const Vector shift = mean + ((18 - (share[slot] * 2)) * tightness[slot]);
        const Vector score = open & (share[slot] * max(shift >> 1, all(1)));
        best = score > best_score ? all(static_cast<int>((4 * cube) + slot)) : best;
        best_score = max(score, best_score);
      }
      ++cube;
    }
    rows(&batch_.branch).set(0, best);
  }

  std::span<const Ends> cubes_;
  std::span<const Problem::ColorData> colors_;
  Batch& batch_;
  std::size_t first_lane_;
  Rows bitset_, weight_, settled_, allowed_, load_, taken_, possible_;
  Vector refuted_{};
};

template <std::size_t Width>
void run_all_lanes(const Problem& problem, Batch& batch, unsigned rounds) {
  for (std::size_t lane = 0; lane < lane_count; lane += Width) {
    Pass<Width>(problem, batch, lane).run(rounds);
  }
}

}  // namespace insanity::lanes
