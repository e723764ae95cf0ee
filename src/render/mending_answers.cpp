// The answers about a puzzle that may have no tower.
#include <fmt/format.h>

#include "insanity/formats.hpp"
#include "puzzle/pieces.hpp"
#include "render/table.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

std::string obstacle_standing(const Obstacle& obstacle) {
  if (obstacle.smallest()) return "it is smallest: every smaller set has a tower\n";
  return fmt::format("{}not proved smallest: the smallest has at least {}\n",
                     obstacle.minimal ? "none can be dropped from it, but it is " : "",
                     obstacle.lower_bound);
}

const std::string& color_of(const Puzzle& puzzle, Repainting::Face face) {
  return puzzle.color_name(puzzle.faces(face.cube)[face.face]);
}

}  // namespace

Answer answer_of(const Puzzle& puzzle, const Obstacle& obstacle, bool in_list) {
  const bool none = obstacle.status == Status::solved;
  const auto data = [&, none](JsonWriter& json) {
    const auto unless_none = [&](std::size_t size) {
      return none ? std::nullopt : std::optional(size);
    };
    json.member("size", unless_none(obstacle.cubes.size())).key("cubes").list([&] {
      for (const std::size_t cube : obstacle.cubes) json.value(cube + 1);
    });
    json.member("lower_bound", unless_none(obstacle.lower_bound))
        .member("smallest", none || obstacle.smallest())
        .member("minimal", none || obstacle.minimal);
  };
  const auto words = [&, none, in_list](std::ostream& out, TableStyle style) {
    if (none) {
      out << "no obstacle: the puzzle has a tower\n";
      return;
    }
    out << fmt::format("obstacle of {}: {}\n", count_of(obstacle.cubes.size(), piece_name(puzzle)),
                       numbers_of(obstacle.cubes, style));
    if (!in_list) out << obstacle_standing(obstacle);
  };
  return {.add_members = data, .write_text = words, .final = none || obstacle.smallest()};
}

void write_obstacle(std::ostream& out, const Puzzle& puzzle, const Obstacle& obstacle) {
  write_selection(out << "# An obstacle; " << obstacle_standing(obstacle), puzzle, obstacle.cubes);
}

Answer answer_of(const Puzzle& puzzle, const Tallest& best, const TallestOptions& options) {
  const auto data = [&, in_order = options.in_order](JsonWriter& json) {
    write_stack(json, puzzle, best.stack, "tower");
    json.member("upper_bound", best.upper_bound)
        .member("optimal", best.optimal())
        .member("in_order", in_order);
  };
  const auto words = [&, in_order = options.in_order](std::ostream& out, TableStyle style) {
    out << fmt::format("tallest {}: {} of {}, {}\n", in_order ? "start" : "tower", best.height(),
                       count_of(puzzle.cube_count(), piece_name(puzzle)),
                       best.optimal() ? "and none is taller"
                                      : fmt::format("and none has more than {}", best.upper_bound));
    if (const auto others = left_out_of(best.stack, puzzle); !others.empty())
      out << "left out: " << numbers_of(others, style) << '\n';
    write_tower_table(out << '\n', puzzle, best.stack, style);
  };
  return {.add_members = data, .write_text = words, .final = best.optimal()};
}

Answer answer_of(const Puzzle& puzzle, const Repainting& best) {
  const auto data = [&](JsonWriter& json) {
    json.member("repaints", best.faces.size())
        .member("lower_bound", best.lower_bound)
        .member("optimal", best.optimal());
    json.key("faces").list([&] {
      for (const Repainting::Face face : best.faces) {
        json.object([&] {
          json.member("cube", face.cube + 1)
              .member("face", puzzle.shape().position_names()[face.face])
              .member("from", color_of(puzzle, face))
              .member("to", color_of(best.mended, face));
        });
      }
    });
    write_rows(json.key("tower"), best.mended, best.tower);
  };
  const auto words = [&](std::ostream& out, TableStyle style) {
    constexpr std::size_t most_on_a_terminal = 30;
    out << fmt::format("repaint {}, {}\n", count_of(best.faces.size(), "face"),
                       best.optimal() ? "and no fewer will do"
                                      : fmt::format("where at least {} must be", best.lower_bound));
    for (std::size_t written = 0; const Repainting::Face face : best.faces) {
      if (written++ == most_on_a_terminal && style.shortened) {
        out << "...; -o FILE writes them all\n";
        break;
      }
      out << fmt::format("{} {}: {} from {} to {}\n", piece_name(puzzle), face.cube + 1,
                         puzzle.shape().position_names()[face.face], color_of(puzzle, face),
                         color_of(best.mended, face));
    }
    write_tower_table(out << '\n', best.mended, best.tower, style);
  };
  return {.add_members = data, .write_text = words, .final = best.optimal()};
}

}  // namespace insanity
