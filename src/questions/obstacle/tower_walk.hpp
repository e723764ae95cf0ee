#pragma once

#include <array>
#include <span>
#include <vector>

#include "questions/obstacle/component.hpp"
#include "support/budget.hpp"
#include "support/random.hpp"

namespace insanity::obstacle {

/// A tabu search among the towers of some of the pieces. A move puts in a piece that is left out,
/// and evicts those that it clashes with. The component and the roles must outlive it.
class TowerWalk {
 public:
  /// For how many moves in a row a walk may gain nothing, while its best tower lacks a chosen piece
  /// and after that. It also ends once only `enough` free pieces are left out.
  struct Patience {
    std::size_t for_chosen = 0;
    std::size_t for_free = 0;
    std::size_t enough = 0;
  };

  /// The roles may change between walks.
  TowerWalk(const Component& component, std::span<const Role> roles, std::uint64_t seed);

  /// Ends at the best tower that it met, which leaves out the fewest chosen pieces, and then the
  /// fewest free ones. Tells whether that has all chosen pieces.
  bool walk(Patience patience, const Budget& budget);

  /// Starts again from a tower of these pieces.
  void adopt(std::span<const std::size_t> pieces, const Tower& tower);

  /// What the last walk has left out.
  [[nodiscard]] std::span<const Piece> left_out() const { return left_out_; }
  /// The tower, with the indexes of the whole puzzle.
  [[nodiscard]] Stack stack() const;
  [[nodiscard]] Effort spent() const { return spent_; }

 private:
  /// A set of pieces with a bit for each index modulo 63, which is exact enough to choose moves by.
  /// Only the set of all has the top bit.
  using Sketch = std::uint64_t;
  struct Placing {
    Piece piece;
    Option option;
  };
  /// Of several moves, the best so far. A place is one in `left_out_`.
  class Contest;

  [[nodiscard]] std::int64_t loss_of(Piece piece) const;
  [[nodiscard]] const std::uint32_t* claims_of(Placing placing) const;
  [[nodiscard]] bool is_tabu(Placing placing) const;
  template <std::size_t sides = 0>
  [[nodiscard]] Sketch blockers_of(const std::uint32_t* claims) const;
  template <std::size_t sides, std::size_t options>
  void offer_swaps(std::size_t first, Contest& contest) const;
  void offer_kicks(std::size_t place, Contest& contest) const;
  void move();
  void make_room(Placing placing);
  void put_in(Placing placing);
  void take_out(Piece piece);
  void reseat(std::size_t slot, Piece from, Piece to);
  void fill();

  const Component& component_;
  std::span<const Role> roles_;
  Random random_;
  Piece nobody_;
  /// The options that place a piece. This one itself leaves it out.
  Option options_;
  std::size_t sides_;
  Sketch second_seat_;
  Layout layout_;
  /// The pieces in each slot. Where it has room for one only, the second seat stays empty.
  std::vector<std::array<Piece, 2>> seats_;
  /// For each claim, the pieces whose leaving would alone make room for it: all, if there is room.
  std::vector<Sketch> blockers_;
  std::vector<Sketch> sketches_;
  Sketch chosen_ = 0;
  /// During a walk, without those that are barred, and with the latest last.
  std::vector<Piece> left_out_;
  /// Moves are counted. For each piece and option, when it may be played again; and for each piece,
  /// when it was put in.
  std::uint64_t now_ = 0;
  std::vector<std::uint64_t> tabu_until_;
  std::vector<std::uint64_t> entered_;
  /// What is left out, with a chosen piece worth more than all free ones.
  std::int64_t loss_ = 0;
  /// What takes the tower back to the best one of this walk, last step first.
  std::vector<Placing> way_back_;
  Effort spent_ = 0;
};

}  // namespace insanity::obstacle
