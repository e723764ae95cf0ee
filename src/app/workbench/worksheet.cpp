#include <fmt/format.h>

#include "app/workbench/assets.hpp"
#include "app/workbench/handouts.hpp"
#include "insanity/answers.hpp"
#include "insanity/error.hpp"
#include "insanity/pictures.hpp"
#include "support/text.hpp"

namespace insanity::workbench {
namespace {

/// These make one row of nets.
constexpr std::size_t one_page_cubes = 6;
/// A larger graph cannot be filled in on one page.
constexpr std::size_t max_worksheet_cubes = 30;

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

/// The edges that factors share, and some factors side by side, each within the whole graph.
std::string clashing_factors(const Puzzle& puzzle, const GraphMethod& method,
                             const ChosenPaints& chosen) {
  // A large graph takes half a page.
  const std::size_t shown = std::min(
      method.factors.size(), puzzle.cube_count() <= one_page_cubes ? most_shown_factors : 2);
  std::string lines;
  bool told = method.factors.size() <= most_shown_factors;
  for (const Clash& clash : list_clashes(puzzle, method)) {
    lines += "<li>" + escape_markup(clash.words);
    told = told || clash.factors.size() == method.factors.size();
  }
  if (!told || !method.all_factors) lines += "<li>any other two factors share an edge too";
  std::string text = lines.empty() ? "" : "<ul>" + lines + "</ul>";
  for (std::size_t index = 0; index < shown; ++index)
    text += figure(draw_graph_view(puzzle, {}, GraphView::whole, chosen, method.factors[index]),
                   fmt::format("factor {}, in bold", index + 1));
  return text;
}

std::string verdict_on(const Puzzle& puzzle, const Result& result, const Limits& limits) {
  if (result.status == Status::unsolvable) return "There is no tower: " + result.reason;
  if (result.status == Status::unknown)
    return "It is not known whether there is a tower: " + result.reason;
  std::size_t looks = 0;
  const auto visit = [&](const Tower&) { return ++looks < 2; };
  const bool all = for_each_look(puzzle, visit, {}, limits).status == Status::solved;
  if (looks > 1) return "The table has one of several towers. Turning or inverting it gives more";
  return all ? "The tower in the table is the only one, except that it may be turned or inverted"
             : "The table has a tower, which may be turned or inverted, and there may be others";
}

std::string answer_key(const Puzzle& puzzle, const GraphMethod& method,
                       const ChosenPaints& chosen) {
  const Result& result = method.result;
  const auto view = [&](GraphView which, std::string_view caption) {
    return figure(draw_graph_view(puzzle, result.tower, which, chosen), caption);
  };
  if (result.status == Status::solved) {
    return view(GraphView::whole, "the graph, with one factor solid and the other dashed") +
           side_table(puzzle, result.tower, chosen) +
           view(GraphView::front_to_back, factor_titles[0]) +
           view(GraphView::left_to_right, factor_titles[1]);
  }
  return result.status == Status::unsolvable && !method.factors.empty()
             ? clashing_factors(puzzle, method, chosen)
             : view(GraphView::whole, "the graph");
}

/// Gives letters to the colors that are numbers, and tells which are which.
std::string rename_numbers(Sheet& sheet) {
  const Puzzle numbered = sheet.written;
  const std::vector<Paint> paints = paints_for(numbered, sheet.chosen);
  const bool telling = paints_for(named_by_letters(numbered), sheet.chosen) == paints;
  sheet.written = named_by_letters(numbered, telling);
  sheet.standing = named_by_letters(sheet.standing, telling);
  std::string legend;
  for (const Color color : colors_by_name(numbered)) {
    const std::string& name = sheet.written.color_name(color);
    sheet.chosen[name] = paints[color];
    if (name != numbered.color_name(color))
      legend += fmt::format("{} {} is {}", legend.empty() ? "In the puzzle's file," : ",", name,
                            numbered.color_name(color));
  }
  return legend.empty() ? "" : legend + ".";
}

}  // namespace

Worksheets worksheets(std::vector<Sheet> sheets, bool numbered, bool keyed, const Limits& limits) {
  Worksheets made;
  std::string keys;
  for (std::size_t index = 0; Sheet & sheet : sheets) {
    const auto& [puzzle, standing, chosen] = sheet;
    const std::string number = numbered ? fmt::format(", no. {}", ++index) : "";
    const std::string which = numbered ? fmt::format(" (puzzle {})", index) : "";
    require_cubes(puzzle.shape(), "a worksheet" + which);
    if (puzzle.cube_count() > max_worksheet_cubes)
      throw InputError(fmt::format("a worksheet has room for at most {}; choose a smaller puzzle{}",
                                   count_of(max_worksheet_cubes, "cube"), which));
    const std::string legend = rename_numbers(sheet);
    const Puzzle handout = handed_out(standing);
    std::string nets;
    for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube)
      nets += figure(draw_net(handout, cube, chosen), fmt::format("cube {}", cube + 1));
    const std::string empty = draw_graph_view(puzzle, {}, GraphView::vertices, chosen);
    const std::string_view layout = puzzle.cube_count() <= one_page_cubes ? "small" : "large";
    made.document +=
        filled("sheet.html",
               {{"number", number},
                {"size", fmt::format("{} in {}", count_of(puzzle.cube_count(), "cube"),
                                     count_of(puzzle.color_count(), "color"))},
                {"layout", layout},
                {"nets", nets},
                {"graph", empty},
                {"factors", figure(empty, factor_titles[0]) + figure(empty, factor_titles[1])},
                {"table", side_table(puzzle, {}, chosen)}});
    if (!keyed) continue;
    const GraphMethod method = work_graph_method(puzzle, default_most_factors, limits);
    made.results.push_back(method.result);
    keys +=
        filled("key.html", {{"number", number},
                            {"layout", layout},
                            {"verdict", escape_markup(verdict_on(puzzle, method.result, limits))},
                            {"legend", escape_markup(legend)},
                            {"answer", answer_key(puzzle, method, chosen)}});
  }
  made.document = filled(
      "worksheet.html", {{"style", assets().at("worksheet.css")}, {"pages", made.document + keys}});
  return made;
}

}  // namespace insanity::workbench
