#pragma once

#include <array>
#include <cstdint>
#include <fstream>
#include <map>
#include <optional>
#include <vector>

#include "insanity/puzzle.hpp"
#include "proof/check/format.hpp"
#include "support/process.hpp"
#include "support/text_writer.hpp"

// VIPR is the certificate format of Cheung, Gleixner and Steffy (IPCO 2017) for integer programs.
namespace insanity::vipr {

using proof::Mask;

/// For each piece that it has, a coefficient for each rotation.
using Terms = std::map<std::size_t, std::vector<std::int64_t>>;

/// A constraint of the file that says `terms` <= `most`, after it is multiplied by `sign`.
struct Inequality {
  std::size_t index = 0;
  Terms terms{};
  std::int64_t most = 0;
  std::int64_t sign = 1;
};

/// Inequalities, each with a positive multiplier.
using Sum = std::vector<std::pair<const Inequality*, std::int64_t>>;

/// The puzzle as an integer program, with a variable for each piece and rotation, and what has been
/// derived from it. Invariant: for each piece that has lost rotations, some constraint says that
/// their variables add up to at most 0.
class Derivation {
 public:
  explicit Derivation(const Puzzle& puzzle);

  /// The model's constraint that a side shows a color at most once, if any rotation shows it there.
  [[nodiscard]] const Inequality& once(Color color, std::size_t side) const {
    return model_[(color * sides_) + side];
  }
  [[nodiscard]] Mask left(std::size_t piece) const { return pieces_[piece].left; }
  /// The constraint 0 <= -1, once the present assumptions have led to it.
  [[nodiscard]] std::optional<std::size_t> absurdity() const { return absurdity_; }

  /// The assumptions that the piece has one of these rotations, and that it has none of them.
  std::array<Inequality, 2> assume(std::size_t piece, Mask mask);
  /// Takes the absurdities that the two assumptions have led to, and gives one without them.
  std::size_t unsplit(const std::array<Inequality, 2>& assumptions, std::size_t first,
                      std::size_t second);

  /// The least value that the sum proves `target` not to exceed, with the rotations that are left.
  [[nodiscard]] std::int64_t bound(const Sum& sum, const Terms& target) const;
  /// Derives that for `target` times `divisor`, and divides, rounding down.
  Inequality derive(const Sum& sum, Terms target, std::int64_t divisor = 1);
  /// Takes away the rotations that the sum leaves no room for, or finds it absurd.
  void apply(const Sum& sum);

  struct Mark {
    std::size_t changes = 0;
    std::optional<std::size_t> absurdity{};
  };
  [[nodiscard]] Mark mark() const { return {changes_.size(), absurdity_}; }
  void undo(Mark mark);

  /// The whole file, which ends with this absurdity.
  void write(std::ostream& out, std::size_t absurdity);

 private:
  struct Piece {
    Mask left = 0;
    /// The constraint on the rotations that it has lost.
    std::size_t lost = 0;
  };

  [[nodiscard]] Terms excess(const Sum& sum, const Terms& target, std::int64_t scale) const;
  [[nodiscard]] std::int64_t least_left(std::size_t piece,
                                        const std::vector<std::int64_t>& values) const;
  [[nodiscard]] Terms indicator(std::size_t piece, Mask mask) const;
  void take_away(const Inequality& none_of);
  std::size_t begin_constraint(std::string_view sense, std::int64_t side, const Terms& terms);
  void write_terms(TextWriter& text, const Terms& terms) const;
  void write_model(TextWriter& text) const;

  const Puzzle& puzzle_;
  std::size_t sides_, rotations_, variables_;
  std::vector<Inequality> model_;
  std::size_t first_derived_ = 0;
  std::size_t next_index_ = 0;
  std::vector<Piece> pieces_;
  std::vector<std::pair<std::size_t, Piece>> changes_;
  std::optional<std::size_t> absurdity_;
  /// The file must give the number of derivations before them.
  TemporaryFolder folder_;
  std::fstream file_;
  TextWriter text_{file_};
};

}  // namespace insanity::vipr
