#include "search/walk/walk.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>

#include "search/walk/probe.hpp"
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
std::size_t subtrees_for_threads(const Space::Traits& space, unsigned threads) {
  if (space.pieces < tuning::least_threaded_pieces) return 1;
  return std::max(space.pieces > space.most_cheap_pieces
                      ? tuning::subtrees_of_costly_nodes
                      : space.pieces * space.pieces / tuning::squares_per_subtree,
                  bundle_size * threads);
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
           Witnesses witnesses)
    : space_(space),
      traits_(space.traits()),
      witnesses_(std::move(witnesses)),
      seed_(seed),
      may_start_over_(shard.of == 1) {
  Explorer& first = *explorers_.emplace_back(space.explore());
  subtrees_ = {first.root()};
  const bool traced = witnesses_.of_cut != nullptr;
  if (traced) {
    traits_.stage = "proving";
    first.report_to(witnesses_.of_cut);
    subtrees_.front().trace = witnesses_.of_cut->begin(0);
  }
  cut(std::max(subtrees_for_shards(shard.of), traced ? subtrees_for_tracing(traits_) : 1), budget);
  // Dealing out many subtrees, from the largest down, evens out their unknown sizes.
  std::vector<Node> all = std::exchange(subtrees_, {});
  partition_ = fingerprint(shard.of > 1 ? all : subtrees_, shard.of, traits_.engine);
  for (std::size_t at = shard.index - 1; at < all.size(); at += shard.of)
    subtrees_.push_back(std::move(all[at]));
  // The shards of a certificate must have one cut, whatever their threads.
  if (!traced) cut(subtrees_for_threads(traits_, budget.threads()), budget);
  if (traced) first.report_to(&witnesses_.of_thread());
  Random(seed).shuffle(subtrees_);
}

void Walk::cut(std::size_t subtrees, const Budget& budget) {
  const auto expand = [&](const std::vector<Node>& nodes) {
    return explorers_.front()->expand(nodes, budget);
  };
  subtrees_ = cut_tree(std::move(subtrees_), subtrees, budget, expand, traits_.bundles);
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
    const auto done = static_cast<double>(taken_) - static_cast<double>(explorers_.size());
    budget.report(traits_.stage, std::max(done, 0.0) / static_cast<double>(subtrees_.size()));
  }
  return false;
}

void Walk::plan(const Budget& budget) {
  if (recorded_nodes_ < tuning::nodes_before_probes * std::bit_width(traits_.bundles) ||
      traits_.open_pieces > traits_.most_cheap_pieces)
    return;
  if (probed_nodes_ == 0) {
    const auto explorer = space_.explore();
    Random random(0);
    for (int bundle = 0; bundle < tuning::probed_bundles; ++bundle)
      probed_nodes_ += probe(*explorer, explorer->root(), random, budget) / tuning::probed_bundles;
  }
  const double done = static_cast<double>(recorded_nodes_) / probed_nodes_;
  if (done >= tuning::share_before_lookahead && std::exchange(may_start_over_, false) &&
      done < tuning::most_share_lost)
    start_over(budget);
}

void Walk::start_over(const Budget& budget) {
  auto better = space_.look_ahead(probed_nodes_, budget);
  if (!better) return;
  explorers_.clear();
  explorers_.push_back(space_.explore());
  subtrees_ = std::move(*better);
  // The explorer's own hints are on another scale.
  for (Node& node : subtrees_) node.size_hint = INT32_MAX;
  cut(bundle_size * traits_.bundles * budget.threads(), budget);
  Random(seed_).shuffle(subtrees_);
  taken_ = 0;
  recorded_nodes_ = 0;
  head_start_ = tuning::head_start;
}

std::optional<double> Walk::share_done() const {
  const std::size_t started = explorers_.size() * tuning::subtrees_in_hand * traits_.bundles;
  if (taken_ < 2 * started && probed_nodes_ == 0) return std::nullopt;
  const double done =
      taken_ < 2 * started
          ? static_cast<double>(recorded_nodes_) / probed_nodes_
          : static_cast<double>(std::min<std::size_t>(taken_, subtrees_.size()) - started) /
                static_cast<double>(subtrees_.size());
  return head_start_ + ((1 - head_start_) * done);
}

bool Walk::exhausted() const {
  return taken_ >= subtrees_.size() && std::ranges::all_of(explorers_, &Explorer::idle);
}

}  // namespace insanity
