#pragma once

#include <array>
#include <span>
#include <vector>

#include "questions/obstacle/component.hpp"
#include "support/tuning.hpp"

namespace insanity::obstacle {

/// The towers that a search has found lately, each as the pieces that it leaves out. It follows the
/// search's choices, and knows the *holders*: the towers that have all chosen pieces. The roles
/// must outlive it.
class TowerPool {
 public:
  explicit TowerPool(std::span<const Role> roles);

  /// Takes a holder in place of the oldest tower, and gives its index.
  std::size_t add(std::span<const Piece> left_out);

  void choose(Piece piece);
  void unchoose() { holders_.pop_back(); }
  void bar(Piece piece) { count(lacking_[piece], true); }
  void unbar(Piece piece) { count(lacking_[piece], false); }

  [[nodiscard]] bool has_holder() const;
  [[nodiscard]] std::span<const Piece> left_out_by(std::size_t tower) const {
    return left_out_[tower];
  }
  /// How many holders leave this piece out.
  [[nodiscard]] int holders_without(Piece piece) const;

  /// Lists up to `most` holders, no two of which leave out the same free piece. The first leaves
  /// out the fewest free pieces of all, and their number is returned. If it is 0, no more follow.
  std::size_t pack(std::size_t most, std::vector<std::size_t>& towers);

 private:
  /// A bit for each tower. A few vector instructions thus do a step for all of them.
  using Towers = std::array<std::uint64_t, tuning::pooled_towers / 64>;

  void count(Towers towers, bool down);

  std::span<const Role> roles_;
  std::vector<std::vector<Piece>> left_out_;
  /// For each piece, the towers that leave it out.
  std::vector<Towers> lacking_;
  /// The binary digits, lowest first, of how many pieces a tower leaves out that are not barred.
  std::vector<Towers> digits_;
  /// For none of the chosen pieces, for the first, for the first two, and so on.
  std::vector<Towers> holders_{1};
  std::size_t added_ = 0;
};

}  // namespace insanity::obstacle
