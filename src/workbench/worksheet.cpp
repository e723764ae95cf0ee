#include <fmt/format.h>

#include "insanity/error.hpp"
#include "puzzle/pieces.hpp"
#include "puzzle/verifier.hpp"
#include "render/arrows.hpp"
#include "render/pictures.hpp"
#include "support/text.hpp"
#include "workbench/assets.hpp"
#include "workbench/handouts.hpp"

namespace insanity::workbench {
namespace {

std::string figure(const std::string& picture, std::string_view caption) {
  return fmt::format("<figure>{}<figcaption>{}</figcaption></figure>\n", picture, caption);
}

/// The sides of the tower, or an empty table for them.
std::string side_table(const Puzzle& puzzle, const Tower& tower) {
  const std::vector<Paint> paints = paints_for(puzzle);
  std::string table = "<table><tr><th>cube<th>front<th>back<th>left<th>right\n";
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
    table += fmt::format("<tr><th>{}", cube + 1);
    for (std::size_t side = 0; side < puzzle.shape().side_count(); ++side) {
      if (tower.empty()) {
        table += "<td>";
        continue;
      }
      const Color color = puzzle.color_at(cube, tower[cube], side);
      table += fmt::format(R"(<td style="background: {}; color: {}">{})", paints[color].hex(),
                           paints[color].ink().hex(), escape_markup(puzzle.color_name(color)));
    }
    table += '\n';
  }
  return table + "</table>";
}

std::string answer_key(const Puzzle& puzzle, const Result& result) {
  const auto view = [&](GraphView which) { return draw_graph_view(puzzle, result.tower, which); };
  if (result.status != Status::solved) {
    const std::string_view verdict = result.status == Status::unsolvable
                                         ? "There is no tower"
                                         : "It is not known whether there is a tower";
    return filled("key.html",
                  {{"graph", view(GraphView::whole)},
                   {"verdict", fmt::format("{}: {}.", verdict, escape_markup(result.reason))},
                   {"factors", ""},
                   {"table", ""}});
  }
  require_valid(puzzle, result.tower);
  return filled(
      "key.html",
      {{"graph", view(GraphView::whole)},
       {"verdict",
        "The solid edges make one factor, and the dashed edges another. They give the tower below. "
        "Turning or inverting it gives a right answer too, and there may be others."},
       {"factors", figure(view(GraphView::front_to_back), factor_titles[0]) +
                       figure(view(GraphView::left_to_right), factor_titles[1])},
       {"table", side_table(puzzle, result.tower)}});
}

}  // namespace

void require_worksheet_fits(const Puzzle& puzzle) {
  require_cubes(puzzle.shape(), "a worksheet");
  if (puzzle.cube_count() > max_worksheet_cubes)
    throw InputError(
        fmt::format("a worksheet has room for at most {}", count_of(max_worksheet_cubes, "cube")));
}

std::string worksheet(const Puzzle& puzzle, const std::optional<Result>& answer) {
  constexpr std::size_t one_page_cubes = 6;  // These make one row of nets.
  std::string nets;
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube)
    nets += figure(draw_net(puzzle, cube), fmt::format("cube {}", cube + 1));
  const std::string empty = draw_graph_view(puzzle, {}, GraphView::vertices);
  return filled("worksheet.html",
                {{"size", fmt::format("{} in {}", count_of(puzzle.cube_count(), "cube"),
                                      count_of(puzzle.color_count(), "color"))},
                 {"style", asset("worksheet.css")},
                 {"layout", puzzle.cube_count() <= one_page_cubes ? "small" : "large"},
                 {"nets", nets},
                 {"graph", empty},
                 {"factors", figure(empty, factor_titles[0]) + figure(empty, factor_titles[1])},
                 {"table", side_table(puzzle, {})},
                 {"key", answer ? answer_key(puzzle, *answer) : ""}});
}

}  // namespace insanity::workbench
