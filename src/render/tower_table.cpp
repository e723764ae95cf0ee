#include "render/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "insanity/palette.hpp"
#include "puzzle/pieces.hpp"
#include "puzzle/verifier.hpp"
#include "support/text.hpp"
#include "support/text_writer.hpp"

namespace insanity {
namespace {

/// The nearest color in the 6x6x6 cube that all 256-color terminals have.
unsigned terminal_color(Paint paint) {
  const auto level = [](unsigned value) {
    return value < 48 ? 0 : std::max(1U, (value - 35) / 40);
  };
  return 16 + (36 * level(paint.red())) + (6 * level(paint.green())) + level(paint.blue());
}

class TowerTable {
 public:
  TowerTable(std::ostream& out, const Puzzle& puzzle, bool colored)
      : text_(out),
        puzzle_(puzzle),
        number_width_(
            std::max(piece_name(puzzle).size(), std::to_string(puzzle.cube_count()).size())),
        paints_(colored ? paints_for(puzzle) : std::vector<Paint>()) {
    for (const std::string& name : puzzle.shape().position_names()) {
      width_ = std::max(width_, name.size());
    }
    for (Color color = 0; color < puzzle.color_count(); ++color) {
      width_ = std::max(width_, display_width(puzzle.color_name(color)));
    }
  }

  /// `cubes` is empty if the rows are the first cubes.
  void write(const Tower& tower, std::span<const std::size_t> cubes, bool shortened) {
    constexpr std::size_t longest = 60;
    constexpr std::size_t kept = 10;
    const auto names = puzzle_.shape().position_names();
    text_ << fmt::format("{:>{}} ", piece_name(puzzle_), number_width_);
    for (std::size_t position = 0; position < names.size(); ++position) {
      write_cell(position, names[position], nullptr);
    }
    for (std::size_t row = 0; row < tower.size(); ++row) {
      if (shortened && tower.size() > longest && row == kept) {
        text_ << fmt::format("{:>{}}  {} left out; -o FILE writes them all\n", "...", number_width_,
                             count_of(tower.size() - (2 * kept), "row"));
        row = tower.size() - kept;
      }
      const std::size_t cube = cubes.empty() ? row : cubes[row];
      text_ << fmt::format("{:>{}} ", cube + 1, number_width_);
      for (std::size_t position = 0; position < names.size(); ++position) {
        const Color color = puzzle_.color_at(cube, tower[row], position);
        const bool painted = !paints_.empty() && position < puzzle_.shape().side_count();
        write_cell(position, puzzle_.color_name(color), painted ? &paints_[color] : nullptr);
      }
    }
    text_.flush();
  }

 private:
  void write_cell(std::size_t position, std::string_view name, const Paint* paint) {
    const bool last = position + 1 == puzzle_.shape().face_count();
    if (position == puzzle_.shape().side_count()) text_ << "  ";
    if (paint != nullptr) {
      text_ << "\x1b[48;5;" << terminal_color(*paint) << ";38;5;" << terminal_color(paint->ink())
            << "m";
    }
    text_ << " " << name;
    if (!last || paint != nullptr) text_ << std::string(width_ + 1 - display_width(name), ' ');
    if (paint != nullptr) text_ << "\x1b[0m";
    if (last) text_ << "\n";
  }

  TextWriter text_;
  const Puzzle& puzzle_;
  std::size_t number_width_;
  std::size_t width_ = 0;
  std::vector<Paint> paints_;
};

void write_row(JsonWriter& json, const Puzzle& puzzle, std::size_t cube, Rotation rotation) {
  const bool named = puzzle.shape().is_cube();
  const auto write_colors = [&] {
    for (std::size_t position = 0; const std::string& name : puzzle.shape().position_names()) {
      if (named) json.key(name);
      json.value(puzzle.color_name(puzzle.color_at(cube, rotation, position++)));
    }
  };
  json.object([&] {
    json.member("cube", cube + 1);
    if (named) write_colors();
    if (!named) json.key("sides").list(write_colors);
  });
}

}  // namespace

std::string numbers_of(std::span<const std::size_t> indexes, TableStyle style) {
  constexpr std::size_t longest = 100;
  constexpr std::size_t kept = 30;
  const bool cut = style.shortened && indexes.size() > longest;
  std::string text;
  for (const std::size_t index : indexes.first(cut ? kept : indexes.size()))
    text += (text.empty() ? "" : " ") + std::to_string(index + 1);
  return cut ? fmt::format("{} and {} more; -o FILE writes them all", text, indexes.size() - kept)
             : text;
}

void write_tower_table(std::ostream& out, const Puzzle& puzzle, const Tower& tower,
                       TableStyle style) {
  require_valid(puzzle, tower);
  write_rotations(out, puzzle, tower, style);
}

void write_tower_table(std::ostream& out, const Puzzle& puzzle, const Stack& stack,
                       TableStyle style) {
  require_valid(puzzle, stack);
  TowerTable(out, puzzle, style.colored).write(stack.rotations, stack.cubes, style.shortened);
}

void write_rotations(std::ostream& out, const Puzzle& puzzle, const Tower& rotations,
                     TableStyle style) {
  TowerTable(out, puzzle, style.colored).write(rotations, {}, style.shortened);
}

void write_rows(JsonWriter& json, const Puzzle& puzzle, const Tower& rotations) {
  json.list([&] {
    for (std::size_t cube = 0; cube < rotations.size(); ++cube)
      write_row(json, puzzle, cube, rotations[cube]);
  });
}

void write_stack(JsonWriter& json, const Puzzle& puzzle, const Stack& stack, std::string_view key) {
  require_valid(puzzle, stack);
  json.member("height", stack.cubes.size()).key("left_out").list([&] {
    for (const std::size_t cube : left_out_of(stack, puzzle)) json.value(cube + 1);
  });
  json.key(key).list([&] {
    for (std::size_t row = 0; row < stack.cubes.size(); ++row)
      write_row(json, puzzle, stack.cubes[row], stack.rotations[row]);
  });
}

}  // namespace insanity
