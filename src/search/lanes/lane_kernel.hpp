#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

// The inner loop of `graph` and `cover`: it examines 32 search nodes at once, one in each lane of a
// vector. All nodes share one problem, so all lanes read the same places, and nothing is gathered.
//
// The problem is to select one option of each piece, so that each item is on a number of them that
// lies in its range. For `graph`, an option is an edge of a cube, and its items are its two colors.
// For `cover`, it is a rotation, and its items are the colors that it puts on each side.
//
// The method is Lagrangian relaxation of the ranges, with reduced-cost fixing (Fisher, Management
// Science 27, 1981). Give each item a weight, and each option the sum of its items. The ranges fix
// a least total weight for a selection. The pieces' heaviest options give the most that it can
// have. Where the most is below the least, the node holds no selection; and an option that loses
// more than their gap is in none.
//
// Invariant: any weights give a true bound, as long as it is summed exactly, in integers. So the
// weights are only nudged toward good ones, from the parent's, by a few rounds of the method of
// multipliers (Hestenes, JOTA 4, 1969). It divides each piece among its options, and seeks the most
// even such shares that meet the ranges. Where there are none, the weights grow until they refute.
namespace insanity::lanes {

inline constexpr std::size_t lane_count = 32;

struct alignas(64) Row {
  std::array<std::int16_t, lane_count> lane{};
};

/// Eight times an item's index, which the processor can scale to any vector's size for free.
enum class Item : std::uint32_t {};

constexpr Item item_at(std::size_t index) {
  return Item{static_cast<std::uint32_t>(8 * index)};
}
constexpr std::size_t index_of(Item item) {
  return static_cast<std::size_t>(item) / 8;
}

/// The fixed-point 1: a whole option's share of its piece. With more digits, the weights would too
/// often reach their limit.
inline constexpr std::int16_t one = 512;
/// Beyond this many ends at a color, the sums of `graph` would not fit a lane.
inline constexpr int max_degree = 100;
/// Beyond this many pieces, their doubt might not fit a lane.
inline constexpr std::size_t max_pieces = 256;
/// Without this many of its low bits, a weight mostly takes one byte in a certificate.
inline constexpr int coarse_bits = 1;
/// An option's word has, from the low bits up: whether it is left, the rest of its share's 9 bits,
/// and for `graph` the correction of its leverage.
inline constexpr std::int16_t share_mask = 0x1FE;
inline constexpr int correction_shift = 9;

struct Problem {
  struct ItemRange {
    std::int16_t least;
    std::int16_t most;
  };

  [[nodiscard]] std::size_t options() const { return pieces * choices; }
  [[nodiscard]] bool is_graph() const { return arity == 2; }

  std::size_t pieces = 0;
  /// The options of a piece, and the items of an option.
  std::size_t choices = 0;
  std::size_t arity = 0;
  /// The items of all options in turn.
  std::vector<Item> items{};
  /// For each item. Those of `cover` end at 1.
  std::vector<ItemRange> ranges{};
  /// A node of `graph` with more `doubt` than this gets exact leverages.
  int most_estimated_doubt = 0;
};

/// The nodes being examined, and the kernel's findings.
struct Batch {
  explicit Batch(const Problem& problem);

  /// These copy the states of nodes, one for each lane, to the lanes and back.
  void load(std::span<std::int16_t* const> nodes);
  void save(std::span<std::int16_t* const> nodes) const;

  /// All that a node hands down: a word for each option, and then each item's weight. After those,
  /// `cover` has each piece's weight, and `graph` a word that is 0 unless the node has a parent.
  std::vector<Row> state;
  /// Whether to round the weights to multiples of `1 << coarse_bits` before they prune.
  bool coarse = false;
  /// Whether each item's range is a single number.
  bool exact;

  /// Nonzero where the node holds no selection. Before the kernel runs, -1 where there is no node.
  Row refuted;
  /// Nonzero where the weights have barred an option of a node that forced moves left open.
  Row weighed;
  /// The index of the option to branch on, or -1 if all pieces are decided.
  Row branch;
  /// The sum of the shares' variances, in 64ths. A subtree's size is about exponential in it.
  Row doubt;
  /// Counts the nodes that got exact leverages.
  int inversions = 0;

  /// Room for any `Pass`, and then for a `CoverPass` and an `Inversion`.
  std::vector<Row> left, heaviest, open, weight, anchor, slack, sums;
  std::vector<Row> own_weight, own_anchor;
  std::vector<std::array<std::uint16_t, 2>> listed;
  std::vector<Row> matrix;
  std::vector<std::array<float, 3>> edge_values;
  std::vector<std::size_t> places;
};

/// Makes forced moves, improves the weights `rounds` times, prunes by them, and chooses a branch.
using Kernel = void (*)(const Problem& problem, Batch& batch, unsigned rounds);

#ifdef __x86_64__
void run_avx2(const Problem& problem, Batch& batch, unsigned rounds);
void run_avx512(const Problem& problem, Batch& batch, unsigned rounds);
#endif

/// The kernels that this processor can run, fastest first. They give identical results.
std::vector<Kernel> kernels();

}  // namespace insanity::lanes
