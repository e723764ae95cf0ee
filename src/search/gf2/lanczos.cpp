#include "search/gf2/kernel.hpp"

#include <algorithm>

#include "search/gf2/block.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"

// Montgomery's block Lanczos method (Eurocrypt 1995), in his notation. With B the circuit and
// A = B'B, it solves AX = AY for a random Y by walking through blocks V that are orthogonal under
// A, about 255 dimensions a step. The kernel of B then lies in the span of X - Y and the last V.
namespace insanity::gf2 {
namespace {

constexpr std::size_t halves = 2;
/// Fewer rows than this do not pay for a thread.
constexpr std::size_t least_band = 8192;
constexpr std::size_t words = block_width / 64;

using Block = std::vector<Bits>;

class Lanczos {
 public:
  Lanczos(const Circuit& circuit, const Budget& budget)
      : circuit_(circuit),
        transposed_(circuit.transposed()),
        budget_(budget),
        size_(circuit.input_count()),
        band_count_(std::min<std::size_t>(budget.threads(), 1 + (size_ / least_band))),
        crew_(band_count_, Crew::Term::standing),
        x_(size_) {
    for (auto& wires : wires_)
      wires.resize(std::max(circuit.wire_count(), transposed_.wire_count()));
    for (Level& level : levels_) level.v.resize(size_);
    Random random(size_);
    for (Bits& row : x_) {
      for (Wire& half : row.halves) half = Wire{random.next(), random.next()};
    }
    apply_a(x_);
    collect_product(levels_[0].v, 0, size_);
    levels_[1].w.columns = ~Bits{};
    next_.resize(size_);
  }

  /// Gives two blocks whose span holds the kernel.
  std::array<Block, 2> run() && {
    const std::size_t expected_steps = (size_ / (block_width - 1)) + 1;
    for (std::size_t step = 0; step < 2 * expected_steps + 8 && advance(step); ++step) {
      budget_.check();
      budget_.report(
          "solving parity equations",
          std::min(1.0, static_cast<double>(step) / static_cast<double>(expected_steps)));
    }
    return {std::move(x_), std::move(levels_[0].v)};
  }

 private:
  /// A block V, and its small products.
  struct Level {
    Block v;
    Square vav{};
    /// V'AAV on the chosen columns, plus V'AV.
    Square mixed{};
    /// V' times the first block.
    Square overlap{};
    PartialInverse w;
  };

  /// Each thread takes 128 columns, so the circuit's chain of dependencies needs no locks.
  void apply_a(const Block& block) {
    crew_.run(halves, [&](std::size_t half) {
      std::vector<Wire>& wires = wires_[half];
      for (std::size_t row = 0; row < size_; ++row) wires[row] = block[row].halves[half];
      circuit_.forward(wires);
      std::ranges::copy(std::span(wires).first(circuit_.wire_count()).last(circuit_.output_count()),
                        wires.begin());
      transposed_.forward(wires);
    });
  }

  void collect_product(Block& block, std::size_t first, std::size_t count) const {
    const std::size_t outputs = transposed_.wire_count() - size_;
    for (std::size_t row = first; row < first + count; ++row) {
      block[row] = Bits{{wires_[0][outputs + row], wires_[1][outputs + row]}};
    }
  }

  /// Calls `work(band, first row, row count)` on a band of rows for each thread.
  template <typename Work>
  void in_bands(const Work& work) {
    crew_.run(band_count_, [&](std::size_t band) {
      const std::size_t first = size_ * band / band_count_;
      work(band, first, (size_ * (band + 1) / band_count_) - first);
    });
  }

  /// Leaves AV in `next_`, and the small products in the current level.
  void measure(std::size_t step) {
    Level& now = levels_[0];
    apply_a(now.v);
    std::vector<std::array<Square, 2>> sums(band_count_);
    in_bands([&](std::size_t band, std::size_t first, std::size_t count) {
      collect_product(next_, first, count);
      const auto av = std::span(next_).subspan(first, count);
      sums[band] = {inner_product(std::span(now.v).subspan(first, count), av),
                    inner_product(av, av)};
    });
    now.vav = now.mixed = {};
    for (const auto& [vav, vaav] : sums) {
      now.vav = now.vav + vav;
      now.mixed = now.mixed + vaav;
    }
    now.w = invert_part(now.vav, ~levels_[1].w.columns);
    now.mixed = keep_columns(now.mixed, now.w.columns) + now.vav;
    // Later overlaps follow from the recurrence, since AV is orthogonal to the first block.
    if (step < levels_.size()) now.overlap = inner_product(now.v, levels_[step].v);
  }

  bool advance(std::size_t step) {
    measure(step);
    const Level& now = levels_[0];
    const Level& last = levels_[1];
    const Bits chosen = now.w.columns;
    if (!chosen.any()) return false;

    // This is zero but for the rows that the last step left out, which are about one.
    const Square thin =
        (identity() + (last.vav * last.w.inverse)) * keep_columns(last.mixed, chosen);
    const std::array<Square, 3> factors{identity() + (now.w.inverse * now.mixed),
                                        last.w.inverse * keep_columns(now.vav, chosen),
                                        levels_[2].w.inverse * thin};
    const Square toward_x = now.w.inverse * now.overlap;
    in_bands([&](std::size_t /*band*/, std::size_t first, std::size_t count) {
      const auto rows = [&](auto& block) { return std::span(block).subspan(first, count); };
      for (Bits& row : rows(next_)) row &= chosen;
      add_product(rows(now.v), factors[0], rows(next_));
      add_product(rows(last.v), factors[1], rows(next_));
      add_thin_product(rows(levels_[2].v), levels_[2].w.inverse, thin, rows(next_));
      add_product(rows(now.v), toward_x, rows(x_));
    });

    Square overlap{};
    for (std::size_t age = 0; age < levels_.size(); ++age) {
      overlap = overlap + inner_product(factors[age], levels_[age].overlap);
    }
    std::ranges::rotate(levels_, levels_.end() - 1);
    std::swap(levels_[0].v, next_);
    levels_[0].overlap = overlap;
    return true;
  }

  const Circuit& circuit_;
  Circuit transposed_;
  const Budget& budget_;
  std::size_t size_;
  std::size_t band_count_;
  Crew crew_;
  /// Starts as Y, and so ends as X - Y.
  Block x_;
  Block next_;
  /// The current block, then the two before it.
  std::array<Level, 3> levels_;
  std::array<std::vector<Wire>, halves> wires_;
};

}  // namespace

Basis probable_kernel(const Circuit& circuit, const Budget& budget) {
  const std::array<Block, 2> blocks = Lanczos(circuit, budget).run();
  return kernel_within(circuit, 2 * block_width, [&](std::size_t slice, std::span<Word> inputs) {
    std::ranges::transform(blocks.at(slice / words), inputs.begin(),
                           [&](const Bits& row) { return row.word(slice % words); });
  });
}

}  // namespace insanity::gf2
