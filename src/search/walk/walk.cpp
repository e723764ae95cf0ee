#include "search/walk/walk.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "search/walk/cut.hpp"
#include "support/parallel.hpp"
#include "support/tuning.hpp"

namespace insanity {
namespace {

std::uint64_t fingerprint(const std::vector<Node>& nodes, std::size_t shards, Engine engine) {
  Fingerprint print;
  print.add(shards + (engine == Engine::graph ? 0 : max_shards));
  for (const Node& node : nodes) {
    print.add_all(node.state);
    print.add(node.path.size());
    for (const auto [option, select] : node.path) print.add((2 * option) + (select ? 1 : 0));
    if (node.upper) print.add_all(*node.upper);
  }
  return print.value();
}

/// Enough that the last ones, which cannot be shared, are a small part of the work.
/// Even few pieces are worth cutting for a search that is known to be `lengthy`.
std::size_t subtrees_for_threads(const Space::Traits& space, unsigned threads, bool lengthy) {
  if (space.pieces < tuning::least_threaded_pieces && !lengthy) return 1;
  return std::max(space.pieces > space.most_cheap_pieces
                      ? tuning::subtrees_of_costly_nodes
                      : space.pieces * space.pieces / tuning::squares_per_subtree,
                  bundle_size * threads);
}

std::vector<Node> cut(Explorer& explorer, std::vector<Node> nodes, std::size_t subtrees,
                      const Budget& budget) {
  return cut_tree(std::move(nodes), subtrees, budget,
                  [&](const std::vector<Node>& level) { return explorer.expand(level, budget); });
}

std::size_t subtrees_for_shards(std::size_t shards) {
  return shards == 1 ? 1 : std::min(tuning::subtrees_per_shard * shards, most_subtrees);
}

/// Enough that a tracer can hold all of one in memory, without making the cut slow.
std::size_t subtrees_for_tracing(const Space::Traits& space) {
  const std::size_t least =
      space.engine == Engine::cover && space.pieces >= tuning::least_weighed_prisms
          ? tuning::least_cover_cases
          : 1;
  if (space.open_pieces > space.most_cheap_pieces)
    return std::max(least, tuning::subtrees_of_costly_nodes);
  const double doublings = (static_cast<double>(space.open_pieces) - tuning::pieces_of_one_case) /
                           tuning::pieces_per_doubling;
  return std::max(least, static_cast<std::size_t>(std::min(
                             std::ldexp(1, static_cast<int>(doublings)), double{most_subtrees})));
}

}  // namespace

Walk::Walk(const Space& space, std::uint64_t seed, const Budget& budget, Shard shard,
           Witnesses witnesses, const Remainder* earlier)
    : space_(space),
      traits_(space.traits()),
      witnesses_(std::move(witnesses)),
      seed_(seed),
      may_start_over_(shard.of == 1) {
  Explorer& first = *explorers_.emplace_back(space.explore());
  root_ = first.root();
  if (earlier != nullptr) {
    resume(*earlier, budget);
    return;
  }
  const bool traced = witnesses_.of_cut != nullptr;
  if (traced) {
    traits_.stage = "proving";
    first.report_to(witnesses_.of_cut);
    root_.trace = witnesses_.of_cut->begin(0);
  }
  const std::size_t least = traced ? subtrees_for_tracing(traits_) : 1;
  std::vector<Node> all =
      cut(first, {root_}, std::max(subtrees_for_shards(shard.of), least), budget);
  // Dealing out many subtrees, from the largest down, evens out their unknown sizes.
  partition_ = fingerprint(shard.of > 1 ? all : subtrees_, shard.of, traits_.engine);
  for (std::size_t at = shard.index - 1; at < all.size(); at += shard.of)
    subtrees_.push_back(std::move(all[at]));
  // The shards of a certificate must have one cut, whatever their threads.
  if (!traced)
    subtrees_ = cut(first, std::move(subtrees_),
                    subtrees_for_threads(traits_, budget.threads(), shard.of > 1), budget);
  if (traced) first.report_to(&witnesses_.of_thread());
  Random(seed).shuffle(subtrees_);
}

void Walk::resume(const Remainder& remainder, const Budget& budget) {
  const Explorer& first = *explorers_.front();
  const Region whole = first.region_of(root_);
  Region region = whole;
  Region hull(whole.size());
  for (const std::vector<Choice>& changes : remainder.regions) {
    budget.check();
    for (const auto [piece, rotations] : changes) region[piece] = rotations & whole[piece];
    if (std::ranges::count(region, 0) > 0) continue;
    std::ranges::transform(hull, region, hull.begin(), std::bit_or());
    subtrees_.push_back(first.node_around(region));
  }
  partition_ = remainder.partition;
  done_before_ = remainder.done;
  scraps_ = std::min(remainder.scraps, subtrees_.size());
  started_over_ = remainder.started_over;
  // The hull keeps what the other walk fixed by symmetry, which probes must not count.
  if (!subtrees_.empty()) root_ = first.node_around(hull);
}

Remainder Walk::remainder() const {
  Remainder remainder{
      .partition = partition_, .done = share_walked(), .started_over = started_over_};
  Region last(traits_.pieces, UINT32_MAX);
  const auto add = [&](const Node& node) {
    Region region = explorers_.front()->region_of(node);
    std::vector<Choice>& changes = remainder.regions.emplace_back();
    for (std::size_t piece = 0; piece < last.size(); ++piece) {
      if (region[piece] != last[piece]) changes.push_back({piece, region[piece]});
    }
    last = std::move(region);
  };
  for (const auto& explorer : explorers_) std::ranges::for_each(explorer->unfinished(), add);
  const std::size_t taken = std::min<std::size_t>(taken_, subtrees_.size());
  remainder.scraps = remainder.regions.size() + scraps_ - std::min(taken, scraps_);
  std::ranges::for_each(std::span(subtrees_).subspan(taken), add);
  return remainder;
}

void Walk::advance(Effort effort, const Budget& budget, const Visitor& visit) {
  while (explorers_.size() < std::min<std::size_t>(budget.threads(), subtrees_.size())) {
    budget.check();
    explorers_.push_back(space_.explore());
    if (witnesses_.of_thread) explorers_.back()->report_to(&witnesses_.of_thread());
  }
  const RecordedAtEnd new_nodes(budget, [&] {
    std::uint64_t nodes = 0;
    for (const auto& explorer : explorers_) nodes += explorer->nodes();
    return Stats{.nodes = nodes - std::exchange(recorded_nodes_, nodes)};
  });
  std::mutex visiting;
  bool ended = false;
  const Visitor visit_alone = [&](const Selection& leaf) {
    const std::scoped_lock lock(visiting);
    ended = ended || visit(leaf);
    return ended;
  };
  race(explorers_.size(), budget, [&](std::size_t index, const Budget& share) {
    return work(*explorers_[index], effort, share, visit_alone);
  });
}

/// A few subtrees a step: small ones must fill the lanes, but no thread may hoard the last ones.
bool Walk::feed(Explorer& explorer) {
  std::size_t fed = 0;
  for (; fed < tuning::subtrees_in_hand && explorer.hungry() && taken_ < subtrees_.size(); ++fed) {
    const std::size_t next = taken_++;
    if (next >= subtrees_.size()) break;
    Node& subtree = subtrees_[next];
    if (explorer.tracer() != nullptr) subtree.trace = explorer.tracer()->begin(subtree.trace);
    explorer.add(subtree);
  }
  return fed > 0;
}

bool Walk::work(Explorer& explorer, Effort effort, const Budget& budget, const Visitor& visit) {
  std::vector<Selection> found;
  for (Effort spent = 0, checked = 0; spent < effort && (feed(explorer) || !explorer.idle());) {
    spent += explorer.step(found, budget);
    if (std::ranges::any_of(std::exchange(found, {}), visit)) return true;
    if (spent - checked < millisecond_effort / 4) continue;
    checked = spent;
    budget.check();
    // Probes can be off severalfold, which is too much for a time left.
    budget.report(traits_.stage, std::lerp(done_before_, 1, share_taken().value_or(0)));
  }
  return false;
}

void Walk::plan(const Budget& budget) {
  if (recorded_nodes_ < tuning::nodes_before_probes ||
      traits_.open_pieces > traits_.most_cheap_pieces)
    return;
  if (probed_nodes_ == 0) {
    const auto explorer = space_.explore();
    Random random(0);
    for (int bundle = 0; bundle < tuning::probed_bundles; ++bundle)
      probed_nodes_ += probe(*explorer, root_, random, budget) / tuning::probed_bundles;
  }
  const double done = done_before_ + (static_cast<double>(recorded_nodes_) / probed_nodes_);
  if (!started_over_ && done >= tuning::share_before_lookahead &&
      std::exchange(may_start_over_, false) && done < tuning::most_share_lost)
    start_over(budget);
}

// Nothing changes until nothing can stop it any more, so that the remainder stays true.
void Walk::start_over(const Budget& budget) {
  auto better = space_.look_ahead(probed_nodes_, budget);
  if (!better) return;
  // The explorer's own hints are on another scale.
  for (Node& node : *better) node.size_hint = INT32_MAX;
  auto explorer = space_.explore();
  subtrees_ = cut(*explorer, std::move(*better),
                  subtrees_for_threads(traits_, budget.threads(), true), budget);
  explorers_.clear();
  explorers_.push_back(std::move(explorer));
  Random(seed_).shuffle(subtrees_);
  taken_ = scraps_ = recorded_nodes_ = 0;
  done_before_ = 0;
  started_over_ = true;
}

/// Nothing until more subtrees are taken than the explorers take at once. From then on, they hold
/// about a quarter as many.
std::optional<double> Walk::share_taken() const {
  const std::size_t at_once = explorers_.size() * 2 * tuning::subtrees_in_hand;
  const std::size_t taken = std::min<std::size_t>(taken_, subtrees_.size());
  if (taken <= scraps_ + at_once) return std::nullopt;
  const std::size_t finished = taken - scraps_ - (at_once / 4);
  return static_cast<double>(finished) / static_cast<double>(subtrees_.size() - scraps_);
}

/// Probes that promise more before any subtree is finished are likely wrong.
double Walk::share_walked() const {
  const double probed =
      probed_nodes_ > 0 ? static_cast<double>(recorded_nodes_) / probed_nodes_ : 0;
  return std::lerp(done_before_, 1,
                   share_taken().value_or(std::min(probed, tuning::most_share_lost)));
}

std::optional<double> Walk::share_done() const {
  const double done = std::lerp(started_over_ ? tuning::head_start : 0, 1, share_walked());
  return done > 0 ? std::optional(done) : std::nullopt;
}

bool Walk::exhausted() const {
  return taken_ >= subtrees_.size() && std::ranges::all_of(explorers_, &Explorer::idle);
}

}  // namespace insanity
