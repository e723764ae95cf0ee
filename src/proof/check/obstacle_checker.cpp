#include "proof/check/checker.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "proof/check/fields.hpp"
#include "puzzle/pieces.hpp"

namespace insanity::proof {
namespace {

using Pieces = std::vector<std::size_t>;

/// Replays the tree which shows that no minimal obstacle has fewer than `size` pieces. Why each of
/// its rules is sound is in docs/proofs.md.
class ObstacleTree {
 public:
  ObstacleTree(const Puzzle& puzzle, std::size_t size, Reader& in)
      : puzzle_(puzzle),
        size_(size),
        in_(in),
        painted_(puzzle.color_count()),
        piece_seen_(puzzle.cube_count()),
        color_seen_(puzzle.color_count()),
        decided_(puzzle.cube_count()),
        is_chosen_(puzzle.cube_count()),
        supply_(puzzle.cube_count()) {
    for (std::size_t piece = 0; piece < puzzle.cube_count(); ++piece) {
      for (const Color color : puzzle.faces(piece)) painted_[color].push_back(piece);
    }
  }

  void replay() {
    while (!chosen_.empty() || trail_.size() < puzzle_.cube_count()) {
      switch (static_cast<ObstacleStep>(in_.number(static_cast<unsigned>(ObstacleStep::store)))) {
        case ObstacleStep::close:
          close();
          break;
        case ObstacleStep::split:
          split();
          break;
        case ObstacleStep::store:
          store();
          break;
      }
    }
  }

 private:
  /// The pieces are ascending. Their fringe is the others that share a color with one of them.
  struct StoredTower {
    Pieces pieces;
    Pieces fringe;
  };

  std::size_t read_piece() { return in_.number(puzzle_.cube_count() - 1); }
  StoredTower& read_place() { return towers_[in_.number(towers_.size() - 1)]; }

  void split() {
    const std::size_t piece = read_piece();
    in_.require(!decided_[piece], "a split is on a piece that is not free");
    in_.require(chosen_.size() + 1 < size_, "a split chooses as many pieces as the obstacle has");
    decided_[piece] = is_chosen_[piece] = true;
    trail_.push_back(piece);
    chosen_.push_back(piece);
  }

  void store() {
    auto& [pieces, fringe] = read_place();
    pieces = read_set(in_, puzzle_.cube_count());
    in_.require(!pieces.empty(), "a tower has no pieces");
    Tower tower(pieces.size());
    for (Rotation& rotation : tower)
      rotation = static_cast<Rotation>(in_.number(puzzle_.shape().rotation_count() - 1));
    in_.require(!find_fault(select_cubes(puzzle_, pieces), tower), "a tower repeats a color");

    ++stores_;
    for (const std::size_t piece : pieces) piece_seen_[piece] = stores_;
    fringe.clear();
    for (const std::size_t piece : pieces) {
      for (const Color color : puzzle_.faces(piece)) {
        if (std::exchange(color_seen_[color], stores_) == stores_) continue;
        for (const std::size_t other : painted_[color]) {
          if (std::exchange(piece_seen_[other], stores_) != stores_) fringe.push_back(other);
        }
      }
    }
  }

  void close() {
    in_.require(!chosen_.empty(), "a branch is closed in which nothing is chosen");
    std::size_t demand = 0;
    for (auto left = in_.number(towers_.size()); left > 0; --left) demand += need_of(read_place());
    for (auto left = in_.number(chosen_.size()); left > 0; --left) demand += need_of(read_piece());
    in_.require(take_best_supply(size_ - 1 - chosen_.size()) < demand,
                "a branch is closed whose needs can be met");
    for (; trail_.back() != chosen_.back(); trail_.pop_back()) decided_[trail_.back()] = false;
    is_chosen_[chosen_.back()] = false;
    chosen_.pop_back();
  }

  /// Each of these two adds what the free pieces supply, and gives the demand.
  std::size_t need_of(const StoredTower& tower) {
    const auto has = [&](std::size_t piece) {
      return std::ranges::binary_search(tower.pieces, piece);
    };
    in_.require(std::ranges::all_of(chosen_, has), "a tower lacks a chosen piece");
    for (const std::size_t piece : tower.fringe) add_supply(piece);
    return 1;
  }

  std::size_t need_of(std::size_t piece) {
    in_.require(is_chosen_[piece], "a piece that needs contacts is not chosen");
    Pieces contacts;
    for (const Color color : puzzle_.faces(piece))
      contacts.insert(contacts.end(), painted_[color].begin(), painted_[color].end());
    std::erase(contacts, piece);
    const std::size_t met = std::erase_if(contacts, [&](auto other) { return is_chosen_[other]; });
    in_.require(met < puzzle_.shape().face_count(), "a piece that needs contacts has enough");
    const std::size_t demand = puzzle_.shape().face_count() - met;
    // Of each piece's contacts, only the first `demand` count.
    std::ranges::sort(contacts);
    for (std::size_t at = 0; at < contacts.size(); ++at) {
      if (at < demand || contacts[at - demand] != contacts[at]) add_supply(contacts[at]);
    }
    return demand;
  }

  void add_supply(std::size_t piece) {
    if (!decided_[piece] && supply_[piece]++ == 0) suppliers_.push_back(piece);
  }

  /// The most that so many free pieces supply. It leaves all supplies 0.
  std::size_t take_best_supply(std::size_t room) {
    std::vector<std::size_t> supplies;
    supplies.reserve(suppliers_.size());
    for (const std::size_t piece : suppliers_) supplies.push_back(std::exchange(supply_[piece], 0));
    suppliers_.clear();
    std::ranges::sort(supplies, std::greater());
    supplies.resize(std::min(room, supplies.size()));
    return std::reduce(supplies.begin(), supplies.end());
  }

  const Puzzle& puzzle_;
  std::size_t size_;
  Reader& in_;
  /// For each color, the piece of each face that has it.
  std::vector<Pieces> painted_;
  std::vector<StoredTower> towers_{max_stored_towers};
  /// Stores are counted, and mark what they have seen with their number.
  std::size_t stores_ = 0;
  std::vector<std::size_t> piece_seen_;
  std::vector<std::size_t> color_seen_;
  /// The pieces that are chosen or barred, and those that are chosen: in order, and as flags.
  Pieces trail_;
  Pieces chosen_;
  std::vector<bool> decided_;
  std::vector<bool> is_chosen_;
  std::vector<std::size_t> supply_;
  Pieces suppliers_;
};

/// What ends both kinds of certificate: the checksum so far, and a proof about these pieces alone.
void check_refutation(const Puzzle& puzzle, const Pieces& obstacle, Reader& in) {
  in.require(!obstacle.empty(), "the obstacle has no pieces");
  read_checksum(in);
  in.restart_checksum();
  const Puzzle alone = select_cubes(puzzle, obstacle);
  Observer nobody;
  Checker checker(alone, nobody);
  checker.read(in);
  checker.conclude();
}

}  // namespace

std::vector<std::size_t> check_obstacle(const Puzzle& puzzle, Reader& in) {
  read_heading(in, obstacle_magic, obstacle_version, puzzle);
  Pieces obstacle = read_set(in, puzzle.cube_count());
  ObstacleTree(puzzle, obstacle.size(), in).replay();
  check_refutation(puzzle, obstacle, in);
  return obstacle;
}

std::vector<std::size_t> check_subset(const Puzzle& puzzle, Reader& in) {
  read_heading(in, subset_magic, subset_version, puzzle);
  Pieces obstacle = read_set(in, puzzle.cube_count());
  check_refutation(puzzle, obstacle, in);
  return obstacle;
}

}  // namespace insanity::proof
