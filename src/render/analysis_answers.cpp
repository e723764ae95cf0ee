// The answers about counts, the game, likeness and the census.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "puzzle/symmetry.hpp"
#include "questions/analysis/likeness.hpp"
#include "render/table.hpp"
#include "support/names.hpp"

namespace insanity {
namespace {

/// The face of the first puzzle's cube that goes to each position.
std::vector<std::string> faces_of(const Shape& shape, const Likeness::Cube& image) {
  std::vector<std::string> faces(shape.face_count());
  for (std::size_t position = 0; position < faces.size(); ++position) {
    faces[position] = shape.position_names()[face_after(shape, image, position)];
  }
  return faces;
}

void write_likeness_text(std::ostream& out, const Puzzle& first, const Puzzle& second,
                         const Likeness& likeness) {
  TextRows colors{{"color", "becomes"}};
  for (Color color = 0; color < likeness.colors.size(); ++color) {
    colors.push_back({first.color_name(color), second.color_name(likeness.colors[color])});
  }
  TextRows cubes{
      {std::string(piece_name(first)), "becomes", "motion",
       fmt::format("faces that go to {}", fmt::join(first.shape().position_names(), ", "))}};
  for (const Likeness::Cube& image : likeness.cubes) {
    cubes.push_back({std::to_string(cubes.size()), std::to_string(image.becomes + 1),
                     image.mirrored ? "mirrored" : "turned",
                     fmt::format("{}", fmt::join(faces_of(first.shape(), image), ", "))});
  }
  out << "same: the first puzzle becomes the second like this\n\n";
  write_table(out, colors);
  out << '\n';
  write_table(out, cubes);
}

}  // namespace

Answer answer_of(const Puzzle& puzzle, const Counts& counts) {
  const auto data = [&](JsonWriter& json) {
    json.member("arrangements", counts.arrangements)
        .member("towers", counts.towers)
        .member("factor_pairs", counts.factor_pairs);
  };
  const auto words = [&](std::ostream& out, TableStyle /*style*/) {
    out << fmt::format(
        "arrangements: {}\n  ways to give each piece one of its {} rotations so that no color "
        "repeats on a side{}\n",
        counts.arrangements, puzzle.shape().rotation_count(),
        puzzle.ruled() ? ", and the rules hold" : "");
    out << fmt::format(
        fmt::runtime(puzzle.ruled() ? "towers: {}\n  the same, since rules tell the sides apart\n"
                                    : "towers: {}\n  arrangements, up to the {} ways to turn or "
                                      "invert the whole tower\n"),
        counts.towers, tower_symmetries(puzzle.shape()).size());
    if (counts.factor_pairs) {
      out << "factor pairs: " << *counts.factor_pairs
          << "\n  unordered pairs of factors that share no pair of faces\n";
    }
    out << "Faces of the same color are told apart; 'solve --all' lists the towers that look "
           "different.\n";
  };
  return {.add_members = data, .write_text = words};
}

Answer answer_of(const Puzzle& puzzle, const GameResult& game) {
  const auto data = [&](JsonWriter& json) {
    json.member("winner", name_of(game.winner)).member("moves", game.line.size());
    write_rows(json.key("line"), puzzle, game.line);
  };
  const auto words = [&](std::ostream& out, TableStyle style) {
    if (game.winner == Winner::draw) {
      out << "draw: with best play, the whole tower goes up, for example like this\n\n";
    } else {
      out << fmt::format(
          "the {} player wins: after this line of best play, the {} cannot add {} {}\n\n",
          name_of(game.winner), game.winner == Winner::first ? "second" : "first",
          piece_name(puzzle), game.line.size() + 1);
    }
    write_rotations(out, puzzle, game.line, style);
  };
  return {.add_members = data, .write_text = words};
}

Answer answer_of(const Puzzle& first, const Puzzle& second,
                 const std::optional<Likeness>& likeness) {
  const auto data = [&](JsonWriter& json) {
    json.member("same", likeness.has_value());
    if (!likeness) return;
    json.key("colors").object([&] {
      for (Color color = 0; color < likeness->colors.size(); ++color)
        json.member(first.color_name(color), second.color_name(likeness->colors[color]));
    });
    json.key("cubes").list([&] {
      for (std::size_t cube = 0; const Likeness::Cube& image : likeness->cubes) {
        json.object([&] {
          json.member("cube", ++cube)
              .member("becomes", image.becomes + 1)
              .member("mirrored", image.mirrored)
              .member("faces", faces_of(first.shape(), image));
        });
      }
    });
  };
  const auto words = [&](std::ostream& out, TableStyle /*style*/) {
    if (likeness) {
      write_likeness_text(out, first, second, *likeness);
    } else if (first.shape() != second.shape()) {
      out << fmt::format("different: their shapes are '{}' and '{}'\n", first.shape().name(),
                         second.shape().name());
    } else {
      out << "different: no renaming, reordering, turning or mirroring makes one the other\n";
    }
  };
  return {.add_members = data, .write_text = words};
}

Answer answer_of(const Census& census) {
  Census::Entry all;
  for (const auto& [towers, entry] : census.by_towers)
    all = {.sets = all.sets + entry.sets, .classes = all.classes + entry.classes};
  const auto data = [&, all](JsonWriter& json) {
    const auto count = [&](std::string_view key, std::uint64_t number) {
      json.member(key, std::to_string(number));
    };
    count("cube_kinds", census.cube_kinds);
    count("sets", all.sets);
    count("classes", all.classes);
    count("unsolvable", census.by_towers.at(0).sets);
    count("unsolvable_classes", census.by_towers.at(0).classes);
    count("unique", census.by_towers.at(1).sets);
    count("unique_classes", census.by_towers.at(1).classes);
    json.key("by_towers").list([&] {
      for (const auto& entry : census.by_towers) {
        json.object([&] {
          count("towers", entry.first);
          count("sets", entry.second.sets);
          count("classes", entry.second.classes);
        });
      }
    });
  };
  const auto words = [&, all](std::ostream& out, TableStyle /*style*/) {
    out << fmt::format(
        "{} kinds of cube show all four colors, and make {} of four different kinds.\n"
        "Sets that differ only by recoloring are one class, and there are {}.\n\n",
        census.cube_kinds, count_of(all.sets, "set"), all.classes);
    TextRows rows{{"towers", "sets", "classes"}};
    for (const auto& [towers, entry] : census.by_towers)
      rows.push_back(
          {std::to_string(towers), std::to_string(entry.sets), std::to_string(entry.classes)});
    write_table(out, rows);
  };
  return {.add_members = data, .write_text = words};
}

}  // namespace insanity
