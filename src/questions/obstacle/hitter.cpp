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
      roles_(component.cubes.size(), Role::free),
      pool_(roles_),
      walk_(component, roles_, seed),
      gains_(roles_.size()),
      given_(roles_.size()) {}

void Hitter::learn_from(const Stack& tower, const Budget& budget) {
  Stack own;
  for (std::size_t place = 0; place < tower.cubes.size(); ++place) {
    const auto same = std::ranges::equal_range(component_.cubes, tower.cubes[place]);
    if (same.empty()) continue;
    own.cubes.push_back(same.begin() - component_.cubes.begin());
    own.rotations.push_back(tower.rotations[place]);
  }
  walk_.adopt(own.cubes, own.rotations);
  learn(budget);
}

void Hitter::start(const Budget& budget) {
  idle_ = false;
  const Effort pieces = std::ssize(roles_);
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
}

void Hitter::choose(Piece piece, bool open) {
  if (script_ != nullptr) script_->split(component_.cubes[piece]);
  trail_.push_back({piece, open});
  chosen_.push_back(piece);
  roles_[piece] = Role::chosen;
  pool_.choose(piece);
}

void Hitter::bar(Piece piece) {
  trail_.push_back({piece, false});
  roles_[piece] = Role::barred;
  pool_.bar(piece);
}

void Hitter::backtrack() {
  while (!trail_.empty()) {
    const auto [piece, open] = trail_.back();
    trail_.pop_back();
    if (roles_[piece] == Role::chosen) {
      chosen_.pop_back();
      pool_.unchoose();
    } else {
      pool_.unbar(piece);
    }
    roles_[piece] = Role::free;
    if (open) {
      bar(piece);
      return;
    }
  }
  idle_ = true;
}

void Hitter::close(std::span<const std::size_t> towers, std::span<const std::size_t> pieces) {
  if (script_ != nullptr) script_->close(towers, component_.in_whole(pieces));
  backtrack();
}

/// Calls `visit` with the other piece of each contact.
void Hitter::for_each_contact(Piece piece, const auto& visit) const {
  for (const Color color : component_.placements.faces(piece)) {
    for (const Piece other : component_.painted[color]) {
      if (other != piece) visit(other);
    }
  }
}

CubeList Hitter::step(std::size_t most, const Budget& budget) {
  spent_ += node_effort;
  for (const Piece piece : helpers_) gains_[piece] = 0;
  helpers_.clear();
  favorite_ = {-1, 0};
  if (chosen_.empty()) {
    step_at_root(budget);
    return {};
  }
  if (chosen_.size() > most) {
    backtrack();
    return {};
  }
  const std::size_t room = most - chosen_.size();
  const bool towers_first = fewest_ <= tuning::most_left_out_to_scan;
  if (towers_first && close_by_towers(room)) return {};
  // Contacts pay only where towers leave out many pieces, and tell less if a slot has room for two.
  if (fewest_ >= component_.puzzle.shape().face_count() * component_.placements.room()) {
    if (lacks_contacts(room)) {
      close({}, needy_);
      return {};
    }
    if (!needy_.empty() && tightest_.first + tuning::contact_branches_beyond_slack <
                               static_cast<std::int64_t>(fewest_)) {
      for_each_contact(tightest_.second, [&](Piece piece) { consider(piece); });
      choose(favorite_.second, true);
      return {};
    }
  }
  if (!towers_first && close_by_towers(room)) return {};
  if (!packed_.empty()) {
    for (const Piece piece : pool_.left_out_by(packed_.front())) consider(piece);
    choose(favorite_.second, true);
  } else if (learn(budget) == Status::unsolvable) {
    CubeList obstacle = component_.in_whole(chosen_);
    backtrack();
    return obstacle;
  }
  return {};
}

/// Closes the node if `room` free pieces are too few for what the towers leave out.
bool Hitter::close_by_towers(std::size_t room) {
  fewest_ = pool_.pack(room + 1, packed_);
  if (packed_.empty() || (fewest_ > 0 && packed_.size() <= room)) return false;
  close(packed_, {});
  return true;
}

/// With nothing chosen there are no needs, so every piece gets its turn.
void Hitter::step_at_root(const Budget& budget) {
  while (first_free_ < roles_.size() && roles_[first_free_] != Role::free) ++first_free_;
  if (first_free_ == roles_.size()) {
    backtrack();
    return;
  }
  if (!pool_.has_holder()) learn(budget);
  favorite_.second = first_free_;
  fewest_ = walk_.left_out().size();
  if (fewest_ <= tuning::most_left_out_to_scan) {
    fewest_ = pool_.pack(1, packed_);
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
    auto deficit = static_cast<int>(component_.puzzle.shape().face_count());
    std::int64_t offered = 0;
    for_each_contact(piece, [&](Piece other) {
      spent_ += contact_effort;
      deficit -= roles_[other] == Role::chosen ? 1 : 0;
      offered += roles_[other] == Role::free ? 1 : 0;
    });
    if (deficit <= 0) continue;
    if (offered < deficit || room == 0) {
      needy_ = {piece};
      return true;
    }
    tightest_ = std::min(tightest_, {offered - deficit, piece});
    needy_.push_back(piece);
    lacking += deficit;
    for_each_contact(piece, [&](Piece other) {
      if (roles_[other] == Role::free && ++given_[other] <= deficit && gains_[other]++ == 0)
        helpers_.push_back(other);
    });
    for_each_contact(piece, [&](Piece other) { given_[other] = 0; });
  }
  if (lacking <= std::min(std::ssize(helpers_), static_cast<std::ptrdiff_t>(room))) return false;
  top_.clear();
  for (const Piece piece : helpers_) top_.push_back(gains_[piece]);
  const auto end = top_.begin() + static_cast<std::ptrdiff_t>(std::min(room, top_.size()));
  std::ranges::nth_element(top_, end, std::greater());
  return std::accumulate(top_.begin(), end, 0) < lacking;
}

/// The favorite does most for the deficits, and then meets the most towers' needs.
void Hitter::consider(Piece piece) {
  if (roles_[piece] != Role::free) return;
  const std::int64_t merit = gains_[piece] * static_cast<std::int64_t>(tuning::pooled_towers);
  if (merit + static_cast<std::int64_t>(tuning::pooled_towers) < favorite_.first) return;
  favorite_ = std::max(favorite_, {merit + pool_.holders_without(piece), piece});
}

}  // namespace insanity::obstacle
