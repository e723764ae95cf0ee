#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "insanity/error.hpp"
#include "puzzle/rules.hpp"
#include "questions/analysis/turns.hpp"
#include "solve/engines/backtracker.hpp"

namespace insanity {
namespace {

/// A distance for each position, with the last cube's rotation as the lowest digit of its index.
/// It is a sum over the cubes, so it can be minimized for one cube at a time.
class Survey {
 public:
  Survey(const Puzzle& puzzle, const Budget& budget)
      : puzzle_(puzzle), budget_(budget), partial_(puzzle) {
    std::size_t positions = 1;
    for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) positions *= rotations;
    distances_.assign(positions, far);
  }

  std::vector<std::uint64_t> run() && {
    turn_last_cube(0);
    for (std::size_t stride = rotations; stride < distances_.size(); stride *= rotations)
      turn_cube(stride);
    std::vector<std::uint64_t> positions(far + 1);
    for (const std::uint8_t distance : distances_) ++positions[distance];
    positions.pop_back();
    while (!positions.empty() && positions.back() == 0) positions.pop_back();
    return positions;
  }

 private:
  static constexpr std::size_t rotations = TurnTable::rotations;
  static constexpr std::uint8_t far = 100;

  void turn_last_cube(std::size_t prefix) {
    budget_.check_rarely(++nodes_);
    for (RotationSet rest = partial_.fitting(); rest != 0; rest &= rest - 1) {
      const auto rotation = static_cast<Rotation>(std::countr_zero(rest));
      if (partial_.rotations().size() + 1 < puzzle_.cube_count()) {
        partial_.push(rotation);
        turn_last_cube((prefix * rotations) + rotation);
        partial_.pop();
      } else {
        lower(std::span(distances_).subspan(prefix * rotations, rotations),
              table_.distances(rotation), 0);
      }
    }
  }

  void turn_cube(std::size_t stride) {
    const std::size_t width = std::min(stride, rotations * rotations);
    for (std::size_t first = 0; first < distances_.size(); first += width) {
      if (first / stride % rotations != 0) continue;
      budget_.check_rarely(++nodes_ * 64);
      const auto row = [&](std::size_t rotation) {
        return std::span(distances_).subspan(first + (rotation * stride), width);
      };
      for (std::size_t pair = 0; pair < rotations * rotations; ++pair) {
        const std::size_t from = pair / rotations;
        const std::size_t to = pair % rotations;
        if (from != to) lower(row(to), row(from), table_.distances(from)[to]);
      }
    }
  }

  static void lower(std::span<std::uint8_t> values, std::span<const std::uint8_t> others,
                    std::uint8_t extra) {
    for (std::size_t at = 0; at < values.size(); ++at) {
      values[at] = std::min(values[at], static_cast<std::uint8_t>(others[at] + extra));
    }
  }

  const Puzzle& puzzle_;
  const Budget& budget_;
  TurnTable table_;
  PartialTower partial_;
  std::vector<std::uint8_t> distances_;
  std::size_t nodes_ = 0;
};

}  // namespace

std::optional<std::vector<std::uint64_t>> survey_moves(const Puzzle& puzzle, const Limits& limits) {
  refuse_rules(puzzle, "a survey of moves");
  require_cubes(puzzle.shape(), mention("survey_moves"));
  if (puzzle.cube_count() > max_surveyed_cubes) {
    throw InputError(fmt::format("{} goes through all positions, and so takes at most {} cubes",
                                 mention("survey_moves"), max_surveyed_cubes));
  }
  try {
    const Budget budget(limits);
    return Survey(puzzle, budget).run();
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

}  // namespace insanity
