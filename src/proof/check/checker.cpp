#include "proof/check/checker.hpp"

#include <algorithm>

#include "insanity/solve.hpp"
#include "proof/check/fields.hpp"

namespace insanity::proof {
namespace {

Step read_step(Reader& in) {
  return static_cast<Step>(in.number(static_cast<std::uint64_t>(Step::keep)));
}

Mask read_mask(Reader& in, const Puzzle& puzzle) {
  return static_cast<Mask>(in.number((1U << puzzle.shape().rotation_count()) - 1));
}

}  // namespace

void Checker::read(Reader& in, std::size_t share, std::size_t shares) {
  read_head(in);
  for (std::size_t place = 0; read_case(in, place % shares != share);) ++place;
  read_checksum(in);
  in.require(in.at_end(), "there is more after its end");
}

void Checker::read_head(Reader& in) {
  read_heading(in, magic, version, puzzle_);
  const std::size_t shards = in.number(max_shards);
  if (shards_seen_.empty()) shards_seen_.resize(shards);
  in.require(shards > 0 && shards == shards_seen_.size(),
             "its number of shards is 0, or not that of the others");
  shards_seen_[in.number(shards - 1)] = true;

  observer_.opened();
  Rules& rules = rules_.emplace(puzzle_, observer_);
  for (Step step = read_step(in); step != Step::close; step = read_step(in)) {
    if (step == Step::keep) {
      rules.keep(read_set(in, puzzle_.cube_count()));
    } else {
      read_rule(in, step, rules);
    }
  }
  read_cut(in);
}

void Checker::read_cut(Reader& in) {
  std::vector<CutNode> cut;
  for (std::vector<std::size_t> parents{0}; !parents.empty();) {
    in.require(cut.size() < max_cut_nodes, "the cut has too many nodes");
    CutNode& node =
        cut.emplace_back(CutNode{.parent = parents.back(), .mask = read_mask(in, puzzle_)});
    parents.pop_back();
    if (node.mask == 0) continue;
    node.piece = in.number(puzzle_.cube_count() - 1);
    parents.insert(parents.end(), 2, cut.size() - 1);
  }
  if (cut_.empty()) {
    cut_ = cut;
    for (const CutNode& node : cut_) open_.push_back(node.mask == 0);
  }
  in.require(cut == cut_, "its cut is not that of the others");
  observer_.cut(cut_);
}

void Checker::read_rule(Reader& in, Step step, Rules& rules) {
  const std::size_t sides = puzzle_.shape().side_count();
  if (step == Step::view) {
    const std::size_t groups = in.number(sides);
    in.require(groups > 0 && sides % groups == 0, "a view does not divide the sides evenly");
    rules.view(groups);
  } else if (step == Step::parity) {
    rules.sum_parity(read_set(in, puzzle_.color_count()));
  } else {
    in.require(step == Step::weigh, "this step is not allowed here");
    weights_.assign(rules.groups() * puzzle_.color_count(), 0);
    for (std::size_t item = 0; item < weights_.size(); ++item) {
      const auto code = static_cast<std::int64_t>(in.number((2 * max_weight) + 1));
      if (code == 0) item += in.number(weights_.size() - item - 1);
      weights_[item] = code % 2 == 0 ? -code / 2 : code / 2;
    }
    rules.weigh(weights_);
  }
}

bool Checker::read_case(Reader& in, bool skip) {
  const std::size_t leaf = in.number(cut_.size()) - 1;
  if (leaf == SIZE_MAX) return false;
  in.require(cut_[leaf].mask == 0, "a case is no leaf of the cut");
  Rules& rules = *rules_;  // NOLINT(bugprone-unchecked-optional-access): a cut has been read.
  const Rules::Mark root = rules.mark();
  observer_.began_case(leaf);
  if (skip) rules.restrict(0, 0);  // The rules do nothing once the state is refuted.
  for (std::size_t node = leaf; node != 0; node = cut_[node].parent) {
    const CutNode& split = cut_[cut_[node].parent];
    rules.restrict(split.piece, node == cut_[node].parent + 1 ? split.mask : ~split.mask);
  }

  struct SecondBranch {
    Rules::Mark mark;
    std::size_t piece;
    Mask mask;
  };
  for (std::vector<SecondBranch> waiting;;) {
    rules.force_moves();
    const Step step = read_step(in);
    if (step == Step::split) {
      in.require(waiting.size() < 24 * puzzle_.cube_count(), "the splits are nested too deeply");
      const Mask mask = read_mask(in, puzzle_);
      const std::size_t piece = in.number(puzzle_.cube_count() - 1);
      observer_.split(piece, mask);
      waiting.push_back({rules.mark(), piece, ~mask});
      rules.restrict(piece, mask);
    } else if (step == Step::close) {
      in.require(rules.refuted(), "a branch is closed that is not refuted");
      observer_.closed();
      if (waiting.empty()) break;
      rules.undo(waiting.back().mark);
      rules.restrict(waiting.back().piece, waiting.back().mask);
      waiting.pop_back();
    } else {
      const std::size_t groups = rules.groups();
      read_rule(in, step, rules);
      // The bounds of a view hold only in the branch that entered it.
      in.require(step != Step::view || rules.groups() > groups,
                 "a case may only go to a finer view");
    }
  }
  rules.undo(root);
  if (!skip) open_[leaf] = false;
  return true;
}

void Checker::join(const Checker& other) {
  if (other.cut_ != cut_) throw Rejection("two checkers have different cuts");
  for (std::size_t node = 0; node < open_.size(); ++node)
    open_[node] = open_[node] && other.open_[node];
}

void Checker::conclude() const {
  if (cut_.empty()) throw Rejection("there is no certificate");
  const auto absent = std::ranges::count(shards_seen_, false);
  if (absent > 0) {
    const auto first = std::ranges::find(shards_seen_, false) - shards_seen_.begin();
    throw Rejection("shard " + std::to_string(first + 1) + " of " +
                    std::to_string(shards_seen_.size()) + " is missing" +
                    (absent > 1 ? ", and " + std::to_string(absent - 1) + " more" : ""));
  }
  const auto open = std::ranges::find(open_, true);
  if (open != open_.end())
    throw Rejection("no certificate refutes the case at node " +
                    std::to_string(open - open_.begin() + 1) + " of the cut");
}

}  // namespace insanity::proof
