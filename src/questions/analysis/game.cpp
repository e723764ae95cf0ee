#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <deque>

#include "insanity/analysis.hpp"
#include "insanity/error.hpp"
#include "puzzle/rules.hpp"
#include "puzzle/symmetry.hpp"
#include "questions/analysis/position_table.hpp"
#include "solve/engines/backtracker.hpp"
#include "support/budget.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

/// AND-OR search with a transposition table, for whether one player can force a win. Asking that of
/// each in turn prunes more than a search for three outcomes does.
class WinSearch {
 public:
  WinSearch(const Puzzle& puzzle, const Budget& budget)
      : puzzle_(puzzle), budget_(budget), position_(puzzle), last_use_(puzzle.color_count()) {
    for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
      for (const Color color : puzzle.faces(cube)) last_use_[color] = cube;
    }
    const Shape& shape = puzzle.shape();
    for (const Rotation symmetry : tower_symmetries(shape)) {
      auto& images = turned_.emplace_back(std::size_t{1} << shape.side_count());
      for (std::size_t sides = 0; sides < images.size(); ++sides) {
        for (std::size_t side = 0; side < shape.side_count(); ++side) {
          images[sides] |=
              static_cast<SideSet>(((sides >> shape.face_at(symmetry, side)) & 1) << side);
        }
      }
    }
    levels_.push_back({.live = {}, .key = "?", .known = PositionTable(1)});
  }

  /// Whether player 0 or 1 can force a win from the present position.
  bool wins(std::size_t player) {
    if (position_.complete()) return false;
    budget_.check_rarely(++nodes_);
    const bool on_move = depth() % 2 == player;
    Moves storage;
    const auto moves = ordered_moves(storage);
    if (moves.empty()) return !on_move;
    if (moves.front().replies == 0 && depth() + 1 < puzzle_.cube_count()) return on_move;
    Level& here = level();
    write_key(here, player);
    if (const auto known = here.known.find(here.key)) return *known;
    const bool has_its_way =
        std::ranges::any_of(moves, [&](Move move) { return wins_after(move, player) == on_move; });
    here.known.insert(here.key, has_its_way == on_move, spare_bytes_);
    return has_its_way == on_move;
  }

  /// Plays to the end. Whoever moves keeps the winner's win, or in a draw keeps the other from one.
  Tower play_out(Winner winner) {
    for (Moves storage; position_.moves() != 0;) {
      const auto moves = ordered_moves(storage);
      const auto move = std::ranges::find_if(moves, [&](Move candidate) {
        if (winner == Winner::draw) return !wins_after(candidate, 1 - (depth() % 2));
        return wins_after(candidate, winner == Winner::first ? 0 : 1);
      });
      if (move == moves.end()) throw CheckError("no move keeps the value of the game");
      position_.push(move->rotation);
    }
    return position_.rotations();
  }

 private:
  struct Move {
    std::uint8_t replies;
    Rotation rotation;
  };
  using Moves = std::array<Move, 24>;

  /// What belongs to one depth.
  struct Level {
    /// The colors that have been played and are still to come: all that matters of the past.
    std::vector<Color> live;
    std::string key;
    PositionTable known;
  };

  [[nodiscard]] std::size_t depth() const { return position_.rotations().size(); }

  bool wins_after(Move move, std::size_t player) {
    position_.push(move.rotation);
    const bool result = wins(player);
    position_.pop();
    return result;
  }

  /// The moves that leave the fewest replies come first.
  std::span<const Move> ordered_moves(Moves& moves) {
    std::size_t count = 0;
    for (RotationSet left = position_.moves(); left != 0; left &= left - 1) {
      position_.push(static_cast<Rotation>(std::countr_zero(left)));
      const Move move{static_cast<std::uint8_t>(std::popcount(position_.moves())),
                      position_.rotations().back()};
      position_.pop();
      std::size_t place = count++;
      for (; place > 0 && moves[place - 1].replies > move.replies; --place)
        moves[place] = moves[place - 1];
      moves[place] = move;
    }
    return std::span(moves).first(count);
  }

  Level& level() {
    while (levels_.size() <= depth()) {
      const std::size_t cube = levels_.size() - 1;
      std::vector<Color> live = levels_.back().live;
      for (const Color color : puzzle_.faces(cube)) {
        if (std::ranges::find(live, color) == live.end()) live.push_back(color);
      }
      std::erase_if(live, [&](Color color) { return last_use_[color] <= cube; });
      const std::size_t length = (live.size() * puzzle_.shape().side_count() / 8) + 1;
      levels_.push_back({.live = std::move(live),
                         .key = std::string(length, '?'),
                         .known = PositionTable(length)});
    }
    return levels_[depth()];
  }

  /// The player and the live colors' sides, the same for all turnings of the tower.
  void write_key(Level& level, std::size_t player) const {
    const auto& least = *std::ranges::min_element(turned_, [&](const auto& a, const auto& b) {
      for (const Color color : level.live) {
        const SideSet sides = position_.sides_of(color);
        if (a[sides] != b[sides]) return a[sides] < b[sides];
      }
      return false;
    });
    auto byte = level.key.begin();
    std::size_t pending = player;
    std::size_t bits = 1;
    for (const Color color : level.live) {
      pending |= std::size_t{least[position_.sides_of(color)]} << bits;
      for (bits += puzzle_.shape().side_count(); bits > 8; bits -= 8, pending >>= 8)
        *byte++ = static_cast<char>(pending & 0xff);
    }
    *byte = static_cast<char>(pending);
  }

  const Puzzle& puzzle_;
  const Budget& budget_;
  PartialTower position_;
  std::vector<std::size_t> last_use_;
  /// For each symmetry, what it makes of each set of sides.
  std::vector<std::vector<SideSet>> turned_;
  std::deque<Level> levels_;
  std::size_t spare_bytes_ = std::size_t{256} << 20;
  std::size_t nodes_ = 0;
};

}  // namespace

std::optional<GameResult> play_game(const Puzzle& puzzle, const Limits& limits) {
  refuse_rules(puzzle, "the game");
  if (puzzle.cube_count() > max_game_cubes) {
    throw InputError(
        fmt::format("the game is played with at most {}", count_of(max_game_cubes, "cube")));
  }
  const Budget budget(limits);
  budget.report("searching the game");
  try {
    WinSearch search(puzzle, budget);
    Winner winner = Winner::first;
    if (!search.wins(0)) winner = search.wins(1) ? Winner::second : Winner::draw;
    return GameResult{.winner = winner, .line = search.play_out(winner)};
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

}  // namespace insanity
