#include "questions/obstacle/hitter.hpp"

#include <algorithm>
#include <numeric>

#include "solve/auto_engine.hpp"
#include "support/invariant.hpp"

namespace insanity::obstacle {
namespace {

static_assert(tuning::pooled_towers <= proof::max_stored_towers);

constexpr Effort node_effort = 300;
constexpr Effort contact_effort = 4;

}  // namespace

Hitter::Hitter(const Component& component, std::uint64_t seed, ObstacleScript* script)
    : component_(component),
      script_(script),
      contacts_(component),
      roles_(contacts_.roles()),
      pool_(roles_),
      walk_(component, roles_, seed),
      gains_(roles_.size()),
      given_(roles_.size()) {}

void Hitter::learn_from(const Stack& tower, const Budget& budget) {
  walk_.adopt(tower.cubes, tower.rotations);
  learn(budget);
}

void Hitter::start(const Budget& budget) {
  idle_ = false;
  for (Piece piece = 0; piece < roles_.size(); ++piece) {
    budget.check_rarely(piece);
    if (roles_[piece] == Role::free) bar_if_weak(piece);
    peel();
  }
  const auto pieces = static_cast<Effort>(roles_.size() - trail_.size());
  const Effort end = walk_.spent() + std::min(tuning::warming_effort_per_pair * pieces * pieces,
                                              tuning::sweep_round);
  while (walk_.spent() < end && (pool_.pack(1, packed_) > 0 || packed_.empty())) learn(budget);
}

std::size_t Hitter::fork_depth() const {
  std::size_t depth = 0;
  for (const auto [piece, open] : trail_) {
    if (open) return depth;
    depth += roles_[piece] == Role::chosen ? 1 : 0;
  }
  return SIZE_MAX;
}

void Hitter::relieve(Hitter& other) {
  const auto fork = std::ranges::find(other.trail_, true, &Decision::open);
  if (fork == other.trail_.end()) return;
  idle_ = false;
  first_free_ = 0;
  for (const auto [piece, open] : std::span(other.trail_.begin(), fork)) {
    if (other.roles_[piece] == Role::chosen) {
      choose(piece, false);
    } else {
      bar(piece);
    }
  }
  fork->open = false;
  bar(fork->piece);
  peel();
}

void Hitter::choose(Piece piece, bool open) {
  if (script_ != nullptr) script_->split(component_.cubes[piece]);
  trail_.push_back({piece, open});
  chosen_.push_back(piece);
  contacts_.set_role(piece, Role::chosen);
  pool_.choose(piece);
}

void Hitter::bar(Piece piece) {
  trail_.push_back({piece, false});
  contacts_.set_role(piece, Role::barred);
  pool_.bar(piece);
}

void Hitter::bar_if_weak(Piece piece) {
  if (contacts_.slack(piece) >= 0) return;
  if (script_ != nullptr) {
    script_->split(component_.cubes[piece]);
    script_->close({}, {&component_.cubes[piece], 1});
  }
  bar(piece);
}

/// Bars the free pieces that have too few contacts left.
void Hitter::peel() {
  for (; peeled_ < trail_.size(); ++peeled_) {
    if (roles_[trail_[peeled_].piece] != Role::barred) continue;
    contacts_.for_each_weakened(trail_[peeled_].piece, [&](Piece piece) { bar_if_weak(piece); });
  }
}

void Hitter::backtrack() {
  while (!trail_.empty()) {
    const auto [piece, open] = trail_.back();
    trail_.pop_back();
    peeled_ = std::min(peeled_, trail_.size());
    if (roles_[piece] == Role::chosen) {
      chosen_.pop_back();
      pool_.unchoose();
    } else {
      pool_.unbar(piece);
    }
    contacts_.set_role(piece, Role::free);
    if (open) {
      bar(piece);
      peel();
      return;
    }
  }
  idle_ = true;
}

void Hitter::close(std::span<const std::size_t> towers, std::span<const std::size_t> pieces) {
  if (script_ != nullptr) script_->close(towers, component_.in_whole(pieces));
  backtrack();
}

CubeList Hitter::step(std::size_t most, const Budget& budget) {
  spent_ += node_effort;
  put_off_ = 0;
  for (const Piece piece : helpers_) gains_[piece] = 0;
  helpers_.clear();
  if (chosen_.empty()) {
    step_at_root(budget);
    return {};
  }
  if (chosen_.size() > most) {
    backtrack();
    return {};
  }
  const std::size_t room = most - chosen_.size();
  const std::size_t fewest = pool_.pack(room + 1, packed_);
  if (!packed_.empty() && (fewest == 0 || packed_.size() > room)) {
    close(packed_, {});
    return {};
  }
  if (lacks_contacts(room)) {
    close({}, needy_);
  } else if (!packed_.empty()) {
    branch(fewest);
  } else if (learn(budget) == Status::unsolvable) {
    CubeList obstacle = component_.in_whole(chosen_);
    backtrack();
    return obstacle;
  }
  return {};
}

/// With nothing chosen there are no needs, so every piece gets its turn.
void Hitter::step_at_root(const Budget& budget) {
  while (first_free_ < roles_.size() && roles_[first_free_] != Role::free) ++first_free_;
  if (first_free_ == roles_.size()) {
    backtrack();
    return;
  }
  if (!pool_.has_holder()) learn(budget);
  favorite_ = {-1, first_free_};
  if (pool_.pack(1, packed_) > 0) {
    for (const Piece piece : pool_.left_out_by(packed_.front())) consider(piece);
  }
  choose(favorite_.second, true);
}

/// Adds a tower of the chosen pieces to the pool, if it finds one. A hard question is left for the
/// next step, since `most` may shrink meanwhile and make it moot.
Status Hitter::learn(const Budget& budget) {
  const Effort lead = std::max<Effort>(spent_ - walk_.spent(), 0);
  const TowerWalk::Patience patience{
      .for_chosen = tuning::walk_patience_per_chosen_pair * chosen_.size() * chosen_.size(),
      .for_free = tuning::walk_patience + static_cast<std::size_t>(lead / tuning::lead_per_move)};
  if (!walk_.walk(patience, budget)) {
    const Finding finding = decide_subset(component_.puzzle, chosen_, budget,
                                          patience_ * brief_effort(chosen_.size()), &deciding_);
    if (finding.status == Status::unknown) {
      constexpr Effort growth = 3;  // The tries in vain then cost about as much as the last.
      patience_ *= growth;
      put_off_ = chosen_.size();
    }
    if (finding.status != Status::solved) return finding.status;
    walk_.adopt(chosen_, finding.tower);
    walk_.walk(patience, budget);
  }
  ensure(std::ranges::none_of(walk_.left_out(),
                              [&](Piece piece) { return roles_[piece] == Role::chosen; }),
         "a new tower has all chosen pieces");
  const std::size_t index = pool_.add(walk_.left_out());
  if (script_ != nullptr) script_->store(index, walk_.stack());
  return Status::solved;
}

/// Tells whether `room` free pieces are too few for the contacts that those in `needy_` lack.
bool Hitter::lacks_contacts(std::size_t room) {
  needy_.clear();
  tightest_ = {INT32_MAX, 0};
  int lacking = 0;
  for (const std::size_t index : chosen_) {
    const auto piece = static_cast<Piece>(index);
    const int deficit = contacts_.deficit(piece);
    if (deficit <= 0) continue;
    tightest_ = std::min(tightest_, {contacts_.slack(piece), piece});
    if (tightest_.first < 0 || room == 0) {
      needy_ = {piece};
      return true;
    }
    needy_.push_back(piece);
    lacking += deficit;
    contacts_.for_each_contact(piece, [&](Piece other) {
      spent_ += contact_effort;
      if (++given_[other] <= deficit && gains_[other]++ == 0) helpers_.push_back(other);
    });
    contacts_.for_each_contact(piece, [&](Piece other) { given_[other] = 0; });
  }
  if (lacking <= std::min(std::ssize(helpers_), static_cast<std::ptrdiff_t>(room))) return false;
  top_.clear();
  for (const Piece piece : helpers_) top_.push_back(gains_[piece]);
  const auto end = top_.begin() + static_cast<std::ptrdiff_t>(std::min(room, top_.size()));
  std::ranges::nth_element(top_, end, std::greater());
  return std::accumulate(top_.begin(), end, 0) < lacking;
}

/// Chooses a piece from the need that the fewest can meet. `fewest` can meet the first packed one.
void Hitter::branch(std::size_t fewest) {
  favorite_ = {-1, 0};
  const auto visit = [&](Piece piece) { consider(piece); };
  if (!needy_.empty() &&
      tightest_.first + tuning::contact_branches_beyond_slack < static_cast<std::int64_t>(fewest)) {
    contacts_.for_each_contact(tightest_.second, visit);
  } else {
    std::ranges::for_each(pool_.left_out_by(packed_.front()), visit);
  }
  choose(favorite_.second, true);
}

/// The favorite does most for the deficits, and then meets the most towers' needs.
void Hitter::consider(Piece piece) {
  if (roles_[piece] != Role::free) return;
  const std::int64_t merit = gains_[piece] * static_cast<std::int64_t>(tuning::pooled_towers);
  if (merit + static_cast<std::int64_t>(tuning::pooled_towers) < favorite_.first) return;
  favorite_ = std::max(favorite_, {merit + pool_.holders_without(piece), piece});
}

}  // namespace insanity::obstacle
