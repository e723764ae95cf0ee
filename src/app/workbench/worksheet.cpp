#include <fmt/format.h>

#include "app/workbench/assets.hpp"
#include "app/workbench/handouts.hpp"
#include "insanity/answers.hpp"
#include "insanity/error.hpp"
#include "insanity/pictures.hpp"
#include "support/text.hpp"

namespace insanity::workbench {
namespace {

std::string figure(const std::string& picture, std::string_view caption) {
  return fmt::format("<figure>{}<figcaption>{}</figcaption></figure>\n", picture, caption);
}

/// The sides of the tower, or an empty table for them.
std::string side_table(const Puzzle& puzzle, const Tower& tower, const ChosenPaints& chosen) {
  const std::vector<Paint> paints = paints_for(puzzle, chosen);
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

/// The factors side by side, each within the whole graph, and the edge that each two of them share.
std::string clashing_factors(const Puzzle& puzzle, const GraphMethod& method,
                             const ChosenPaints& chosen) {
  const std::size_t shown = std::min(method.factors.size(), most_shown_factors);
  std::string lines;
  for (const Clash& clash : list_clashes(puzzle, method))
    lines += "<li>" + escape_markup(clash.words);
  if (shown < method.factors.size() || !method.all_factors)
    lines += "<li>there may be further factors, and any two of them share an edge too";
  std::string text = lines.empty() ? "" : "<ul>" + lines + "</ul>";
  for (std::size_t index = 0; index < shown; ++index)
    text += figure(draw_graph_view(puzzle, {}, GraphView::whole, chosen, method.factors[index]),
                   fmt::format("factor {}, in bold", index + 1));
  return text;
}

std::string answer_key(const Puzzle& puzzle, const GraphMethod& method,
                       const ChosenPaints& chosen) {
  const Result& result = method.result;
  const auto view = [&](GraphView which, std::string_view caption) {
    return figure(draw_graph_view(puzzle, result.tower, which, chosen), caption);
  };
  const std::string graph = view(GraphView::whole, "the graph");
  if (result.status != Status::solved) {
    const bool refuted = result.status == Status::unsolvable;
    return filled(
        "key.html",
        {{"verdict",
          fmt::format("{}: {}.",
                      refuted ? "There is no tower" : "It is not known whether there is a tower",
                      escape_markup(result.reason))},
         {"answer",
          refuted && !method.factors.empty() ? clashing_factors(puzzle, method, chosen) : graph}});
  }
  return filled("key.html",
                {{"verdict",
                  "The solid edges make one factor, and the dashed edges another. They give the "
                  "tower in the table. "
                  "Turning or inverting it gives a right answer too, and there may be others."},
                 {"answer", graph + side_table(puzzle, result.tower, chosen) +
                                view(GraphView::front_to_back, factor_titles[0]) +
                                view(GraphView::left_to_right, factor_titles[1])}});
}

}  // namespace

void require_worksheet_fits(const Puzzle& puzzle) {
  require_cubes(puzzle.shape(), "a worksheet");
  if (puzzle.cube_count() > max_worksheet_cubes)
    throw InputError(fmt::format("a worksheet has room for at most {}; choose a smaller puzzle",
                                 count_of(max_worksheet_cubes, "cube")));
}

std::string worksheet(const Puzzle& puzzle, const std::optional<GraphMethod>& answer,
                      const ChosenPaints& chosen) {
  constexpr std::size_t one_page_cubes = 6;  // These make one row of nets.
  std::string nets;
  for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube)
    nets += figure(draw_net(puzzle, cube, chosen), fmt::format("cube {}", cube + 1));
  const std::string empty = draw_graph_view(puzzle, {}, GraphView::vertices, chosen);
  return filled("worksheet.html",
                {{"size", fmt::format("{} in {}", count_of(puzzle.cube_count(), "cube"),
                                      count_of(puzzle.color_count(), "color"))},
                 {"style", asset("worksheet.css")},
                 {"layout", puzzle.cube_count() <= one_page_cubes ? "small" : "large"},
                 {"nets", nets},
                 {"graph", empty},
                 {"factors", figure(empty, factor_titles[0]) + figure(empty, factor_titles[1])},
                 {"table", side_table(puzzle, {}, chosen)},
                 {"key", answer ? answer_key(puzzle, *answer, chosen) : ""}});
}

}  // namespace insanity::workbench
