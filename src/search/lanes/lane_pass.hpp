#pragma once

#include "search/lanes/lane_kernel.hpp"

// The kernel's code, compiled once for each instruction set. Its headers include no others than
// lane_kernel.hpp does, so that no shared inline function gets instructions a processor lacks.
namespace insanity::lanes {

/// The most that an option can weigh, either way.
inline constexpr std::int16_t max_weight = 16'000;
/// Below the weight of any option that is left.
inline constexpr std::int16_t barred_weight = -max_weight - 1;

// A sum that wrapped around could refute a node that holds a tower, or pass one off as a leaf. Only
// the numbers of the descent may wrap, and then the weights just turn out poor.
static_assert(max_weight - barred_weight <= INT16_MAX, "what an option loses fits a lane");
static_assert(std::int64_t{max_pieces} * 64 * max_weight <= INT32_MAX, "the gap fits a wide lane");
static_assert(std::endian::native == std::endian::little, "an even lane is the low half of a pair");
static_assert(32 * max_pieces <= INT16_MAX, "an option's index fits a lane");

template <std::size_t Width>
struct Vectors {
  // GCC ignores this attribute on a dependent alias, but not on a typedef.
  typedef std::int16_t Narrow [[gnu::vector_size(2 * Width)]];  // NOLINT(modernize-use-using)
  typedef std::int32_t Wide [[gnu::vector_size(2 * Width)]];    // NOLINT(modernize-use-using)
  typedef std::uint32_t Bits [[gnu::vector_size(2 * Width)]];   // NOLINT(modernize-use-using)
  typedef std::uint64_t Words [[gnu::vector_size(2 * Width)]];  // NOLINT(modernize-use-using)
};

/// What the kernels of `graph` and `cover` do alike, for `Width` of the lanes: all that concerns
/// only the items. A comparison of vectors gives -1 for true and 0 for false.
template <std::size_t Width>
class Pass {
 public:
  Pass(const Problem& problem, Batch& batch, std::size_t first_lane)
      : problem_(problem), ranges_(problem.ranges), batch_(batch), first_lane_(first_lane) {}

 protected:
  using Vector = typename Vectors<Width>::Narrow;
  using Wide = typename Vectors<Width>::Wide;

  /// Our lanes of consecutive rows.
  struct Rows {
    std::byte* first;

    Vector operator[](std::size_t row) const {
      Vector value;
      std::memcpy(&value, first + (row * sizeof(Row)), sizeof value);
      return value;
    }
    void set(std::size_t row, Vector value) const {
      std::memcpy(first + (row * sizeof(Row)), &value, sizeof value);
    }
  };

  /// A vector for each piece or item, which no other lanes need.
  struct Room {
    std::byte* first;

    Vector& operator[](std::size_t index) const { return reinterpret_cast<Vector*>(first)[index]; }
    Vector& operator[](Item item) const {
      return *reinterpret_cast<Vector*>(first + (static_cast<std::size_t>(item) * (Width / 4)));
    }
  };

  Rows rows(Row* first) const {
    return {reinterpret_cast<std::byte*>(first) + (first_lane_ * sizeof(std::int16_t))};
  }
  static Room room(std::vector<Row>& rows) { return {reinterpret_cast<std::byte*>(rows.data())}; }

  static Vector all(int value) { return Vector{} + static_cast<std::int16_t>(value); }
  static Vector min(Vector a, Vector b) { return a < b ? a : b; }
  static Vector max(Vector a, Vector b) { return a > b ? a : b; }
  static Vector clamp(Vector a, int least, int most) { return min(max(a, all(least)), all(most)); }

  static bool any(Vector lanes) {
    const auto words = reinterpret_cast<typename Vectors<Width>::Words>(lanes);
    std::uint64_t all_words = 0;
    for (std::size_t word = 0; word < Width / 4; ++word) all_words |= words[word];
    return all_words != 0;
  }

  static Vector word_of(Vector share) { return min(share, all(one - 1)) & share_mask; }

  /// A weight is its anchor, plus what the item's shares fall short by. This starts with no shares.
  /// `sums_` must be nonzero at the items that only decided pieces have. Those weigh nothing.
  void start_weights() {
    for (std::size_t item = 0; item < ranges_.size(); ++item) {
      const Vector parent = (sums_[item] == 0) & weights_[item];
      // In `graph`, a child needs larger weights than its parent. Much more than 13/8 diverges.
      anchor_[item] = problem_.is_graph() ? parent + (parent >> 1) + (parent >> 3) : parent;
      weight_[item] = anchor_[item] + all(ranges_[item].least * one);
      slack_[item] = Vector{};
    }
  }

  /// An item may have any sum in its range, and takes the one that leaves it the least weight.
  void take_up_slack() {
    if (batch_.exact) return;
    const Room weight = weight_;
    const Room slack = slack_;
    for (std::size_t item = 0; const auto [least, most] : ranges_) {
      const Vector next =
          clamp(slack[item] - weight[item], 0, std::min((most - least) * one, INT16_MAX));
      weight[item] += next - slack[item];
      slack[item++] = next;
    }
  }

  /// `share_out` moves the shares toward heavy options, whose items lose as much weight. Between
  /// rounds, the anchors move to the weights.
  void descend(unsigned rounds, auto share_out) {
    const Room weight = weight_;
    const Room anchor = anchor_;
    const std::size_t items = ranges_.size();
    const int most = (max_weight / static_cast<int>(problem_.arity)) & -(1 << coarse_bits);
    take_up_slack();
    for (unsigned round = 1;; ++round) {
      share_out();
      take_up_slack();
      if (round >= rounds) break;
      for (std::size_t item = 0; item < items; ++item) {
        const Vector next = clamp(weight[item], -most, most);
        weight[item] += next - anchor[item];
        anchor[item] = next;
      }
    }
    // The last round overshoots, so half of it gives the better bound.
    const int unit = batch_.coarse ? 1 << coarse_bits : 1;
    for (std::size_t item = 0; item < items; ++item) {
      const Vector middle = (weight[item] + anchor[item] + all(unit)) >> 1;
      weight[item] = (sums_[item] == 0) & clamp(middle, -most, most) & all(-unit);
      weights_.set(item, weight[item]);
    }
  }

  /// The even lanes and the odd ones, each with twice the bits.
  static std::array<Wide, 2> widened(Vector lanes) {
    const auto pairs = reinterpret_cast<typename Vectors<Width>::Bits>(lanes);
    return {reinterpret_cast<Wide>(pairs << 16) >> 16, reinterpret_cast<Wide>(pairs) >> 16};
  }

  /// The most weight that a selection can have, by `heaviest_`, less the least that it must have.
  [[nodiscard]] Vector gap() const {
    std::array<Wide, 2> sum{};
    for (std::size_t piece = 0; piece < problem_.pieces; ++piece) {
      const auto heaviest = widened(heaviest_[piece]);
      sum = {sum[0] + heaviest[0], sum[1] + heaviest[1]};
    }
    for (std::size_t item = 0; item < ranges_.size(); ++item) {
      const auto weight = widened(weight_[item]);
      const auto count =
          widened(weight_[item] > 0 ? all(ranges_[item].least) : all(ranges_[item].most));
      sum = {sum[0] - (weight[0] * count[0]), sum[1] - (weight[1] * count[1])};
    }
    Vector gap{};
    for (std::size_t lane = 0; lane < Width; ++lane) {
      gap[lane] = static_cast<std::int16_t>(
          std::clamp<std::int32_t>(sum[lane % 2][lane / 2], -1, INT16_MAX));
    }
    return gap;
  }

  /// Tells where the weights have barred an option, or by a negative gap all of them.
  void report_pruning(Vector gap, Vector barred) {
    rows(&batch_.weighed).set(0, (barred | (gap < 0)) & ~refuted_);
    refuted_ |= gap < 0;
  }

  /// Makes the option the branch where it is open and has the most merit so far.
  void offer(std::size_t option, Vector open, Vector merit) {
    const Vector score = open & max(merit, all(1));
    branch_ = score > best_score_ ? all(static_cast<int>(option)) : branch_;
    best_score_ = max(score, best_score_);
  }

  void finish() {
    rows(&batch_.branch).set(0, branch_);
    rows(&batch_.doubt).set(0, doubt_);
    rows(&batch_.refuted).set(0, refuted_);
  }

  const Problem& problem_;
  std::span<const Problem::ItemRange> ranges_;
  Batch& batch_;
  std::size_t first_lane_;
  Rows words_ = rows(batch_.state.data());
  Rows weights_ = rows(&batch_.state[problem_.options()]);
  /// For each piece: its options left, as a set for `graph` and a count for `cover`; and the most
  /// that one of them weighs.
  Room left_ = room(batch_.left), heaviest_ = room(batch_.heaviest);
  /// For each item: its weight, its multiplier, and how far above its least its shares may end.
  Room weight_ = room(batch_.weight), anchor_ = room(batch_.anchor), slack_ = room(batch_.slack);
  Room sums_ = room(batch_.sums);
  Vector refuted_ = rows(&batch_.refuted)[0];
  Vector doubt_{}, best_score_{}, branch_ = all(-1);
};

}  // namespace insanity::lanes
