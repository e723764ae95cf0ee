#include "proof/check/rules.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include "puzzle/rules.hpp"

namespace insanity::proof {

Rules::Rules(const Puzzle& puzzle, Observer& observer)
    : puzzle_(puzzle),
      observer_(observer),
      sides_(puzzle.shape().side_count()),
      left_(puzzle.cube_count(), (Mask{1} << puzzle.shape().rotation_count()) - 1) {
  std::vector<std::size_t> all(left_.size());
  std::iota(all.begin(), all.end(), 0);
  keep(std::move(all));
  for (const Rule& rule : puzzle.rules())
    restrict(rule.piece, allowed_rotations(puzzle, rule.piece));
  force_moves();
}

void Rules::restrict(std::size_t piece, Mask mask) {
  const Mask before = left_[piece];
  const Mask after = before & mask;
  refuted_ = refuted_ || after == 0;
  if (refuted_ || after == before) return;
  changes_.push_back({static_cast<std::uint32_t>(piece), std::exchange(left_[piece], after)});
  for (const auto& [fact, bound] : view_->facts_of[piece]) {
    const bool now_certain = (after & ~fact) == 0 && (before & ~fact) != 0;
    if (now_certain && !std::exchange(view_->bounds[bound].queued, true)) queue_.push_back(bound);
  }
}

void Rules::undo(Mark mark) {
  for (; changes_.size() > mark.changes; changes_.pop_back())
    left_[changes_.back().piece] = changes_.back().mask;
  if (mark.groups != groups()) view_ = &views_.at(mark.groups);
  refuted_ = mark.refuted;
}

void Rules::force_moves() {
  for (std::size_t next = 0; next < queue_.size();) {
    const std::uint32_t bound = queue_[next++];
    if (next % 4096 == 0) observer_.working();
    view_->bounds[bound].queued = false;
    if (!refuted_) enforce(bound);
  }
  queue_.clear();
}

std::int64_t Rules::certain(const Bound& bound) const {
  return std::ranges::count_if(bound.facts,
                               [&](Fact fact) { return (left_[fact.piece] & ~fact.mask) == 0; });
}

void Rules::enforce(std::uint32_t index) {
  const Bound& bound = view_->bounds[index];
  const std::int64_t room = bound.limit - certain(bound);
  if (room >= bound.most_of_one_piece) return;

  const std::size_t changes = changes_.size();
  refuted_ = room < 0;
  std::int64_t needed = 0;
  for (std::uint32_t piece = 0; const Fact& fact : bound.facts) {
    if (std::exchange(piece, fact.piece) != fact.piece) needed = 0;
    if ((left_[piece] & ~fact.mask) != 0 && ++needed > room) restrict(piece, ~fact.mask);
  }
  if (refuted_ || changes_.size() > changes) observer_.counted(index);
}

void Rules::keep(std::vector<std::size_t> pieces) {
  observer_.kept(pieces);
  kept_ = std::move(pieces);
  views_.clear();
  view(1);
}

Rules::View Rules::make_view(std::size_t groups) const {
  const Shape& shape = puzzle_.shape();
  const auto group_of = [&](std::size_t side) { return side * groups / sides_; };
  View view{.groups = groups};
  std::vector<Rotation> examples;
  std::map<std::vector<std::size_t>, std::size_t> class_of;
  for (Rotation rotation = 0; rotation < static_cast<Rotation>(shape.rotation_count());
       ++rotation) {
    std::vector<std::size_t> face_groups(shape.face_count(), groups);
    for (std::size_t side = 0; side < sides_; ++side)
      face_groups[shape.face_at(rotation, position_of(shape, side))] = group_of(side);
    if (class_of.emplace(face_groups, examples.size()).second) examples.push_back(rotation);
    view.classes.resize(examples.size());
    view.classes[class_of[face_groups]] |= Mask{1} << rotation;
  }
  view.bounds.resize(2 * groups * puzzle_.color_count());
  view.facts_of.resize(left_.size());
  for (const std::size_t piece : kept_) {
    observer_.working();
    // For each item, the rotations that show it at least once, twice, and so on.
    std::map<std::uint32_t, std::vector<Mask>> showing;
    for (std::size_t index = 0; index < examples.size(); ++index) {
      for (std::size_t side = 0; side < sides_; ++side) {
        const auto item = static_cast<std::uint32_t>(
            (puzzle_.color_at(piece, examples[index], position_of(shape, side)) * groups) +
            group_of(side));
        const std::size_t earlier = std::ranges::count(std::span(view.items).last(side), item);
        view.items.push_back(item);
        showing[item].resize(std::max(showing[item].size(), earlier + 1));
        showing[item][earlier] |= view.classes[index];
      }
    }
    const auto add = [&](std::uint32_t bound, Mask mask) {
      view.bounds[bound].facts.push_back({static_cast<std::uint32_t>(piece), mask});
      view.facts_of[piece].emplace_back(mask, bound);
    };
    // To show an item at least so often is to miss at most so many of the chances to.
    for (const auto& [item, masks] : showing) {
      for (Bound& bound : std::span(view.bounds).subspan(2 * std::size_t{item}, 2))
        bound.most_of_one_piece = std::max(bound.most_of_one_piece, std::ssize(masks));
      for (const Mask mask : masks) add(2 * item, mask);
      for (std::size_t times = masks.size(); times > 0; --times)
        add((2 * item) + 1, ~masks[times - 1]);
    }
  }
  return view;
}

void Rules::view(std::size_t groups) {
  if (!views_.contains(groups)) views_[groups] = make_view(groups);
  view_ = &views_[groups];
  observer_.viewed(groups);
  std::vector<Bound>& bounds = view_->bounds;
  auto spare = -static_cast<std::int64_t>(sides_ * kept_.size());
  for (std::size_t most = 0; most < bounds.size(); most += 2) {
    const std::int64_t possible = std::ssize(bounds[most].facts) - certain(bounds[most + 1]);
    bounds[most].limit = std::min(static_cast<std::int64_t>(sides_ / groups), possible);
    spare += bounds[most].limit;
  }
  // With a shortage, the least of any item is above its most, and weights show that.
  spare = std::max<std::int64_t>(spare, 0);
  for (std::size_t most = 0; most < bounds.size(); most += 2) {
    const std::int64_t least = std::max(certain(bounds[most]), bounds[most].limit - spare);
    bounds[most + 1].limit = std::ssize(bounds[most].facts) - least;
  }
  queue_.resize(bounds.size());
  std::iota(queue_.begin(), queue_.end(), 0);
  force_moves();
}

void Rules::weigh(std::span<const std::int64_t> weights) {
  if (refuted_) return;
  observer_.weighed(weights);
  const std::vector<Mask>& classes = view_->classes;
  std::int64_t gap = 0;
  for (std::size_t item = 0; item < weights.size(); ++item) {
    const Bound& least = view_->bounds[(2 * item) + 1];
    gap += weights[item] * (weights[item] > 0 ? view_->bounds[2 * item].limit
                                              : std::ssize(least.facts) - least.limit);
  }
  losses_.resize(kept_.size() * classes.size());
  const std::uint32_t* item = view_->items.data();
  for (std::size_t place = 0; place < kept_.size(); ++place) {
    const auto losses = std::span(losses_).subspan(place * classes.size(), classes.size());
    std::int64_t lightest = INT64_MAX;
    for (std::size_t index = 0; index < classes.size(); ++index) {
      std::int64_t weight = 0;
      for (std::size_t side = 0; side < sides_; ++side) weight += weights[*item++];
      lightest =
          std::min(lightest, (left_[kept_[place]] & classes[index]) != 0 ? weight : INT64_MAX);
      losses[index] = weight;
    }
    for (std::int64_t& loss : losses) loss -= lightest;
    gap -= lightest;
  }
  refuted_ = gap < 0;
  for (std::size_t place = 0; place < kept_.size() && !refuted_; ++place) {
    Mask affordable = 0;
    for (std::size_t index = 0; index < classes.size(); ++index)
      affordable |= losses_[(place * classes.size()) + index] <= gap ? classes[index] : 0;
    if ((left_[kept_[place]] & ~affordable) != 0) restrict(kept_[place], affordable);
  }
  force_moves();
}

void Rules::sum_parity(std::span<const std::size_t> colors) {
  if (refuted_) return;
  std::vector<bool> chosen(puzzle_.color_count());
  for (const std::size_t color : colors) chosen[color] = true;
  std::size_t least_shown = 0;
  bool odd = false;
  for (const std::size_t piece : kept_) {
    std::size_t least = sides_;
    unsigned parities = 0;
    for (Rotation rotation = 0; left_[piece] >> rotation != 0; ++rotation) {
      if (((left_[piece] >> rotation) & 1) == 0) continue;
      const auto shows = [&](std::size_t side) {
        return chosen[puzzle_.color_at(piece, rotation, position_of(puzzle_.shape(), side))];
      };
      std::size_t shown = 0;
      for (std::size_t side = 0; side < sides_; ++side) shown += shows(side) ? 1 : 0;
      least = std::min(least, shown);
      parities |= shows(0) != shows(1) ? 2 : 1;
    }
    if (parities == 3) return;
    least_shown += least;
    odd = odd != (parities == 2);
  }
  refuted_ = odd && least_shown >= sides_ * colors.size();
  if (refuted_) observer_.summed_parity(colors);
}

}  // namespace insanity::proof
