#include "questions/obstacle/tower_walk.hpp"

#include <algorithm>
#include <bit>

#include "support/invariant.hpp"
#include "support/tuning.hpp"

namespace insanity::obstacle {
namespace {

constexpr Effort move_effort = 60;
constexpr Effort option_effort = 2;
constexpr Effort sorting_effort_per_piece = 15;

constexpr std::int64_t chosen_loss = std::int64_t{1} << 32;
constexpr std::uint64_t anyone = ~std::uint64_t{0};

}  // namespace

class TowerWalk::Contest {
 public:
  explicit Contest(std::uint64_t noise) : noise_(noise) {}

  /// The score is from 1 to 255, and noise breaks ties.
  void offer(std::uint64_t score, std::size_t place, std::size_t option) {
    noise_ = std::rotr(noise_, 7);
    best_ = std::max(best_, (score << 56) | ((noise_ & 0xffff) << 40) | (place << 8) | option);
  }

  [[nodiscard]] bool empty() const { return best_ == 0; }
  [[nodiscard]] std::size_t place() const { return static_cast<std::uint32_t>(best_ >> 8); }
  [[nodiscard]] Option option() const { return static_cast<Option>(best_); }

 private:
  std::uint64_t noise_;
  std::uint64_t best_ = 0;
};

TowerWalk::TowerWalk(const Component& component, std::span<const Role> roles, std::uint64_t seed)
    : component_(component),
      roles_(roles),
      random_(seed),
      nobody_(static_cast<Piece>(roles.size())),
      options_(component.placements.left_out()),
      sides_(component.puzzle.shape().side_count()),
      second_seat_(component.placements.room() == 2 ? anyone : 0),
      layout_(nobody_, options_),
      seats_(component.placements.slots(), {nobody_, nobody_}),
      blockers_(2 * seats_.size(), anyone),
      sketches_(nobody_ + 1, anyone),
      tabu_until_(roles.size() * options_),
      entered_(nobody_ + 1) {
  for (Piece piece = 0; piece < nobody_; ++piece) sketches_[piece] = Sketch{1} << (piece % 63);
}

bool TowerWalk::walk(Patience patience, const Budget& budget) {
  budget.check();
  left_out_.clear();
  loss_ = 0;
  chosen_ = 0;
  for (Piece piece = 0; piece < nobody_; ++piece) {
    if (roles_[piece] == Role::chosen) chosen_ |= sketches_[piece];
    if (roles_[piece] == Role::barred) {
      take_out(piece);
    } else if (layout_[piece] == options_) {
      left_out_.push_back(piece);
      loss_ += loss_of(piece);
    }
  }
  // A move looks only at the end of a long list.
  if (left_out_.size() > tuning::scanned_left_out)
    std::ranges::partition(left_out_, [&](Piece piece) { return roles_[piece] == Role::free; });
  std::int64_t least = loss_;
  for (std::size_t in_vain = 0;
       least > static_cast<std::int64_t>(patience.enough) &&
       in_vain < (least < chosen_loss ? patience.for_free : patience.for_chosen);) {
    budget.check_rarely(++now_);
    move();
    in_vain = loss_ < least ? 0 : in_vain + 1;
    if (loss_ <= least) way_back_.clear();
    least = std::min(least, loss_);
  }
  for (; !way_back_.empty(); way_back_.pop_back()) {
    take_out(way_back_.back().piece);
    if (way_back_.back().option != options_) put_in(way_back_.back());
  }
  fill();
  return least < chosen_loss;
}

void TowerWalk::adopt(std::span<const std::size_t> pieces, const Tower& tower) {
  for (Piece piece = 0; piece < nobody_; ++piece) take_out(piece);
  const Layout options = component_.placements.layout_of(tower);
  for (std::size_t place = 0; place < pieces.size(); ++place)
    put_in({static_cast<Piece>(pieces[place]), options[place]});
}

Stack TowerWalk::stack() const {
  Stack stack = component_.placements.stack_of(layout_);
  stack.cubes = component_.in_whole(stack.cubes);
  return stack;
}

std::int64_t TowerWalk::loss_of(Piece piece) const {
  return roles_[piece] == Role::chosen ? chosen_loss : 1;
}

const std::uint32_t* TowerWalk::claims_of(Placing placing) const {
  return &component_.claims[((std::size_t{placing.piece} * options_) + placing.option) * sides_];
}

bool TowerWalk::is_tabu(Placing placing) const {
  return tabu_until_[(std::size_t{placing.piece} * options_) + placing.option] > now_;
}

/// The pieces whose leaving would alone make room for all of an option's claims.
template <std::size_t sides>
TowerWalk::Sketch TowerWalk::blockers_of(const std::uint32_t* claims) const {
  Sketch common = anyone;
  for (std::size_t side = 0; side < (sides > 0 ? sides : sides_); ++side)
    common &= blockers_[claims[side]];
  return common;
}

/// The moves that evict one piece or none. Most of all time goes here, so it is compiled for cubes
/// apart; the sizes are 0 for any shape.
template <std::size_t sides, std::size_t options>
void TowerWalk::offer_swaps(std::size_t first, Contest& contest) const {
  const std::size_t stride = sides > 0 ? sides : sides_;
  for (std::size_t place = first; place < left_out_.size(); ++place) {
    const Piece piece = left_out_[place];
    const std::uint32_t* claims = claims_of({piece, 0});
    // A branch for each option would be mispredicted too often.
    OptionSet open = 0;
    for (std::size_t option = 0; option < (options > 0 ? options : options_); ++option)
      open |= OptionSet{blockers_of<sides>(claims + (option * stride)) != 0} << option;
    for (; open != 0; open &= open - 1) {
      const Option option = first_of(open);
      const Sketch blockers = blockers_of<sides>(claims + (option * stride));
      const unsigned score = 1 + unsigned{roles_[piece] == Role::chosen} +
                             unsigned{(blockers & ~chosen_) != 0} + (blockers == anyone ? 2 : 0);
      if (blockers == anyone || !is_tabu({piece, option})) contest.offer(score, place, option);
    }
  }
}

/// All moves of one piece. Those that seem to evict the fewest win, and free ones count less.
void TowerWalk::offer_kicks(std::size_t place, Contest& contest) const {
  for (Placing placing{left_out_[place], 0}; placing.option < options_; ++placing.option) {
    if (is_tabu(placing)) continue;
    Sketch gone = Sketch{1} << 63;
    unsigned score = 255;
    for (const std::uint32_t claim : std::span(claims_of(placing), sides_)) {
      const Sketch fresh = (blockers_[claim] & gone) == 0 ? anyone : 0;
      score -= static_cast<unsigned>(fresh) & (3 - unsigned{(blockers_[claim] & ~chosen_) != 0});
      gone |= fresh & blockers_[claim];
    }
    contest.offer(score, place, placing.option);
  }
}

void TowerWalk::move() {
  const std::size_t count = std::min(left_out_.size(), tuning::scanned_left_out);
  const std::size_t first = left_out_.size() - count;
  spent_ += move_effort + (option_effort * static_cast<Effort>(count * options_));
  const bool wanting = loss_ >= chosen_loss;
  Contest contest(random_.next());
  if (random_.below(wanting ? tuning::moves_per_kick_for_chosen : tuning::moves_per_kick) > 0) {
    if (component_.puzzle.shape().is_cube()) {
      offer_swaps<4, 6>(first, contest);
    } else {
      offer_swaps<0, 0>(first, contest);
    }
  }
  if (contest.empty()) {
    for (std::size_t place = first; wanting && place < left_out_.size(); ++place) {
      if (roles_[left_out_[place]] == Role::chosen) offer_kicks(place, contest);
    }
    if (contest.empty()) offer_kicks(first + random_.below(count), contest);
    if (contest.empty()) return;
  }
  const Placing placing{left_out_[contest.place()], contest.option()};
  left_out_[contest.place()] = left_out_.back();
  left_out_.pop_back();
  make_room(placing);
  put_in(placing);
  way_back_.push_back({placing.piece, options_});
  entered_[placing.piece] = now_;
  loss_ -= loss_of(placing.piece);
}

/// Of two in a slot, it evicts first one that blocks other claims too, then a free one, and then
/// the one that has been there longer.
void TowerWalk::make_room(Placing placing) {
  const std::span claims(claims_of(placing), sides_);
  Sketch wanted = blockers_of(claims.data());
  if (wanted == 0) {
    for (Sketch seen = 0; const std::uint32_t claim : claims) {
      const Sketch blockers = blockers_[claim] == anyone ? 0 : blockers_[claim];
      wanted |= seen & blockers;
      seen |= blockers;
    }
  }
  const auto rank = [&](Piece piece) {
    return (std::uint64_t{(sketches_[piece] & wanted) == 0} << 63) |
           (std::uint64_t{(sketches_[piece] & chosen_) != 0} << 62) | entered_[piece];
  };
  for (const std::uint32_t claim : claims) {
    while (blockers_[claim] != anyone) {
      const auto [one, other] = seats_[claim / 2];
      const Piece victim =
          other == nobody_ || (one != nobody_ && rank(one) < rank(other)) ? one : other;
      tabu_until_[(std::size_t{victim} * options_) + layout_[victim]] =
          now_ + tuning::least_eviction_tenure + random_.below(tuning::least_eviction_tenure + 1);
      way_back_.push_back({victim, layout_[victim]});
      take_out(victim);
      left_out_.push_back(victim);
      loss_ += loss_of(victim);
    }
  }
}

void TowerWalk::put_in(Placing placing) {
  layout_[placing.piece] = placing.option;
  for (const std::uint32_t claim : std::span(claims_of(placing), sides_)) {
    ensure(blockers_[claim & ~1U] == anyone, "a piece is put only where there is room");
    reseat(claim / 2, nobody_, placing.piece);
  }
}

void TowerWalk::take_out(Piece piece) {
  if (layout_[piece] == options_) return;
  for (const std::uint32_t claim : std::span(claims_of({piece, layout_[piece]}), sides_))
    reseat(claim / 2, piece, nobody_);
  layout_[piece] = options_;
}

inline void TowerWalk::reseat(std::size_t slot, Piece from, Piece to) {
  std::array<Piece, 2>& seats = seats_[slot];
  seats[std::size_t{seats[0] != from}] = to;
  const Sketch one = sketches_[seats[0]];
  const Sketch other = sketches_[seats[1]];
  blockers_[2 * slot] = one | (other & second_seat_);
  blockers_[(2 * slot) + 1] = one & other;
}

/// Puts in whatever fits. A barred piece is of no use now, but makes the tower serve more nodes.
void TowerWalk::fill() {
  spent_ += sorting_effort_per_piece * nobody_;
  left_out_.clear();
  for (Piece piece = 0; piece < nobody_; ++piece) {
    for (Option option = 0; option < options_ && layout_[piece] == options_; ++option) {
      if (blockers_of(claims_of({piece, option})) == anyone) put_in({piece, option});
    }
    if (layout_[piece] == options_) left_out_.push_back(piece);
  }
}

}  // namespace insanity::obstacle
