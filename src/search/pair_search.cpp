#include "search/pair_search.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "search/lane_kernel.hpp"
#include "search/lookahead.hpp"
#include "search/probe.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"

namespace insanity {
namespace {

std::uint64_t fingerprint(const std::vector<Node>& nodes, std::size_t shards) {
  Fingerprint print;
  print.add(shards);
  for (const Node& node : nodes) {
    print.add_all(node.state);
    print.add(node.path.size());
    for (const auto [edge, select] : node.path) print.add((2 * edge) + (select ? 1 : 0));
    if (node.hidden) print.add_all(*node.hidden);
  }
  return print.value();
}

/// Enough pieces that the last ones, which cannot be shared, are a small part of the work.
std::size_t pieces_for(const PairGraph& graph, unsigned threads) {
  // A smaller puzzle is done before more threads could start.
  constexpr std::size_t least_cubes = 30;
  // Beyond the lanes, each node that the cut expands takes milliseconds.
  constexpr std::size_t pieces_of_costly_nodes = 64;
  const std::size_t cubes = graph.cube_count();
  if (cubes < least_cubes) return 1;
  return std::max(
      cubes > SelectionProblem::few_open_cubes ? pieces_of_costly_nodes : cubes * cubes / 8,
      lanes::lane_count * threads);
}

}  // namespace

std::size_t pieces_for_shards(std::size_t shards) {
  // Dealing out many pieces, from the largest down, evens out their unknown sizes.
  constexpr std::size_t pieces_per_shard = 1024;
  return shards == 1 ? 1 : std::min(pieces_per_shard * shards, most_pieces);
}

// Nothing here may depend on the machine or its library, so ties go by age.
std::vector<Node> cut_tree(std::vector<Node> nodes, std::size_t pieces, const Budget& budget,
                           const std::function<Expansion(const std::vector<Node>&)>& expand) {
  std::multimap<std::int32_t, Node, std::greater<>> open;
  std::vector<Node> leaves;
  for (std::size_t expanded = 0;; budget.check()) {
    for (Node& node : nodes) open.emplace(node.size_hint, std::move(node));
    nodes.clear();
    // In a narrow tree, this would otherwise become the whole search.
    if (open.empty() || open.size() + leaves.size() >= pieces || expanded > 4 * pieces) break;
    const std::size_t batch = std::min<std::size_t>(open.size() / 4, lanes::lane_count - 1) + 1;
    while (nodes.size() < batch) nodes.push_back(std::move(open.extract(open.begin()).mapped()));
    expanded += batch;
    Expansion expansion = expand(nodes);
    nodes = std::move(expansion.children);
    std::ranges::move(expansion.leaves, std::back_inserter(leaves));
  }
  for (auto& [size, node] : open) nodes.push_back(std::move(node));
  std::ranges::move(leaves, std::back_inserter(nodes));
  return nodes;
}

PairSearch::PairSearch(const PairGraph& graph, Goal goal, std::uint64_t seed, const Budget& budget,
                       Shard shard)
    : goal_(goal),
      problem_(graph, hidden_bounds_for(graph, goal), budget),
      seed_(seed),
      may_start_over_(shard.of == 1) {
  subtrees_ = {explorers_.emplace_back(problem_, goal_).root()};
  partition_ = fingerprint({}, shard.of);
  const auto expand = [&](const std::vector<Node>& nodes) {
    return explorers_.front().expand(nodes, budget);
  };
  if (shard.of > 1) {
    std::vector<Node> all =
        cut_tree(std::exchange(subtrees_, {}), pieces_for_shards(shard.of), budget, expand);
    partition_ = fingerprint(all, shard.of);
    for (std::size_t piece = shard.index - 1; piece < all.size(); piece += shard.of) {
      subtrees_.push_back(std::move(all[piece]));
    }
  }
  subtrees_ = cut_tree(std::move(subtrees_), pieces_for(graph, budget.threads()), budget, expand);
  Random(seed).shuffle(subtrees_);
}

void PairSearch::advance(Effort effort, const Budget& budget, const Visitor& visit) {
  while (explorers_.size() < std::min<std::size_t>(budget.threads(), subtrees_.size())) {
    explorers_.emplace_back(problem_, goal_);
  }
  const RecordedAtEnd new_nodes(budget, [&] {
    std::uint64_t nodes = 0;
    for (const PairExplorer& explorer : explorers_) nodes += explorer.nodes();
    return Stats{.nodes = nodes - std::exchange(recorded_nodes_, nodes)};
  });
  std::mutex visiting;
  bool ended = false;
  const Visitor visit_alone = [&](const FactorPair& factors) {
    const std::scoped_lock lock(visiting);
    ended = ended || visit(factors);
    return ended;
  };
  race(explorers_.size(), budget, [&](std::size_t index, const Budget& share) {
    return work(explorers_[index], effort, share, visit_alone);
  });
}

bool PairSearch::work(PairExplorer& explorer, Effort effort, const Budget& budget,
                      const Visitor& visit) {
  std::vector<FactorPair> found;
  for (Effort spent = 0, checked = 0; spent < effort;) {
    // One subtree a step, so that no thread hoards the last ones.
    if (explorer.hungry() && taken_ < subtrees_.size()) {
      const std::size_t next = taken_++;
      if (next < subtrees_.size()) explorer.add(subtrees_[next]);
    } else if (explorer.idle()) {
      break;
    }
    spent += explorer.step(found, budget);
    if (std::ranges::any_of(std::exchange(found, {}), visit)) return true;
    if (spent - checked < millisecond_effort / 4) continue;
    checked = spent;
    budget.check();
    const auto done = static_cast<double>(taken_) - static_cast<double>(explorers_.size());
    budget.report("searching factors", std::max(done, 0.0) / static_cast<double>(subtrees_.size()));
  }
  return false;
}

void PairSearch::plan(const Budget& budget) {
  constexpr std::uint64_t nodes_before_probes = 20'000;
  // A puzzle with many towers has given one up by then, and little is thrown away.
  constexpr double share_before_lookahead = 0.02;
  constexpr double least_lookahead_nodes = 1e6;
  if (recorded_nodes_ < nodes_before_probes ||
      problem_.open_cubes() > SelectionProblem::few_open_cubes)
    return;
  if (probed_nodes_ == 0) probe_tree(budget);
  const double done = static_cast<double>(recorded_nodes_) / probed_nodes_;
  if (done < share_before_lookahead || !std::exchange(may_start_over_, false)) return;
  if (probed_nodes_ > least_lookahead_nodes && done < 4 * share_before_lookahead)
    start_over(probed_nodes_, budget);
}

void PairSearch::probe_tree(const Budget& budget) {
  constexpr int bundles = 3;
  PairExplorer explorer(problem_, goal_);
  Random random(0);
  const auto children_of = [&](const std::vector<Node>& level) {
    return explorer.expand(level, budget).children;
  };
  for (int bundle = 0; bundle < bundles; ++bundle)
    probed_nodes_ += probe(explorer.root(), children_of, random, budget) / bundles;
}

void PairSearch::start_over(double nodes, const Budget& budget) {
  // Each level of lookahead saves about 5% of what is under it, and so pays down to this size.
  constexpr double nodes_per_lookahead = 20'000;
  const auto lanes = problem_.for_lanes();
  if (!lanes) return;
  budget.report("looking ahead");
  PairExplorer explorer(problem_, goal_);
  const auto pieces =
      static_cast<std::size_t>(std::min(nodes / nodes_per_lookahead, double{most_pieces}));
  std::vector<Node> cut = cut_tree(
      {explorer.root()}, pieces, budget,
      [&](const std::vector<Node>& level) { return expand_by_lookahead(*lanes, level, budget); });
  // The explorer's own hints are on another scale.
  for (Node& node : cut) node.size_hint = INT32_MAX;
  subtrees_ =
      cut_tree(std::move(cut), lanes::lane_count * budget.threads(), budget,
               [&](const std::vector<Node>& level) { return explorer.expand(level, budget); });
  Random(seed_).shuffle(subtrees_);
  explorers_.clear();
  explorers_.push_back(std::move(explorer));
  taken_ = 0;
  recorded_nodes_ = 0;
  head_start_ = 0.1;
}

std::optional<double> PairSearch::share_done() const {
  // An explorer takes a few subtrees at once to fill its lanes.
  const std::size_t started = explorers_.size() * 8;
  if (taken_ < 2 * started && probed_nodes_ == 0) return std::nullopt;
  const double done =
      taken_ < 2 * started
          ? static_cast<double>(recorded_nodes_) / probed_nodes_
          : static_cast<double>(std::min<std::size_t>(taken_, subtrees_.size()) - started) /
                static_cast<double>(subtrees_.size());
  return head_start_ + ((1 - head_start_) * done);
}

bool PairSearch::exhausted() const {
  return taken_ >= subtrees_.size() && std::ranges::all_of(explorers_, &PairExplorer::idle);
}

}  // namespace insanity
