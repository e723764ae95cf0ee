#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/commands/commands.hpp"
#include "app/cli/input.hpp"
#include "app/cli/options.hpp"
#include "app/cli/run.hpp"
#include "puzzle/pieces.hpp"
#include "questions/analysis/likeness.hpp"
#include "render/table.hpp"

namespace insanity::cli {
namespace {

/// The face of the first puzzle's cube that goes to each position.
std::vector<std::string> faces_of(const Shape& shape, const Likeness::Cube& image) {
  std::vector<std::string> faces(shape.face_count());
  for (std::size_t position = 0; position < faces.size(); ++position) {
    faces[position] = shape.position_names()[face_after(shape, image, position)];
  }
  return faces;
}

void write_likeness_json(JsonWriter& json, const Puzzle& first, const Puzzle& second,
                         const Likeness& likeness) {
  json.key("colors").object([&] {
    for (Color color = 0; color < likeness.colors.size(); ++color)
      json.member(first.color_name(color), second.color_name(likeness.colors[color]));
  });
  json.key("cubes").list([&] {
    for (std::size_t cube = 0; const Likeness::Cube& image : likeness.cubes) {
      json.object([&] {
        json.member("cube", ++cube)
            .member("becomes", image.becomes + 1)
            .member("mirrored", image.mirrored)
            .member("faces", faces_of(first.shape(), image));
      });
    }
  });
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

ExitCode run_same(const Arguments& arguments) {
  Run run(arguments, {"same"});
  const Puzzle& first = run.about(load_puzzle(arguments));
  const Puzzle second = load_puzzle(arguments.text("OTHER"), arguments);
  const auto likeness = find_likeness(first, second);
  run.print(
      [&](JsonWriter& json) {
        json.member("same", likeness.has_value());
        if (likeness) write_likeness_json(json, first, second, *likeness);
      },
      [&](std::ostream& out) {
        if (likeness) {
          write_likeness_text(out, first, second, *likeness);
        } else if (first.shape() != second.shape()) {
          out << fmt::format("different: their shapes are '{}' and '{}'\n", first.shape().name(),
                             second.shape().name());
        } else {
          out << "different: no renaming, reordering, turning or mirroring makes one the other\n";
        }
      });
  return run.finish(ExitCode::done);
}

}  // namespace

Command same_command() {
  return {.name = "same",
          .summary =
              "Tell whether two puzzles are one, up to renaming, reordering, turning and mirroring",
          .examples = {"same instances/parker-1967.txt instances/katzenjammer-1900.txt"},
          .options = options::join(
              {{options::puzzle_file(), options::operand("OTHER", "the second puzzle")},
               {options::time_limit()},
               options::layout(),
               options::report()}),
          .run = run_same};
}

}  // namespace insanity::cli
