#include <fmt/format.h>

#include <cstdio>
#include <map>
#include <utility>

#include "app/cli/commands/commands.hpp"
#include "app/cli/undecided.hpp"
#include "app/workbench/handouts.hpp"
#include "insanity/pictures.hpp"

namespace insanity::cli {
namespace {

/// The names of later pages are ours and not the user's, so only such a page may be replaced.
void write_pages(const std::vector<std::string>& pages, const Arguments& arguments, Output& first) {
  const std::string path = arguments.text("--output", "-");
  const std::size_t stem =
      path.size() - compression_ending(path).size() - format_ending(path).size();
  const auto name_of_page = [&](std::size_t number) {
    return std::string(path).insert(stem, fmt::format("-{}", number));
  };
  const auto ours = [&](std::size_t number) {
    return is_page_of_nets(opening_of(name_of_page(number)).value_or(""), number);
  };
  if (pages.size() > 1 && !first.has_own_file()) {
    throw InputError(fmt::format("the nets take {} pages, so they need -o NAME.svg", pages.size()));
  }
  for (std::size_t number = 2; number <= pages.size(); ++number)
    require_free_name(name_of_page(number), ours(number), "-o");
  for (std::size_t number = 2; number <= pages.size(); ++number) {
    Output output(name_of_page(number), arguments.operands());
    output.stream() << pages[number - 1];
    output.commit();
  }
  first.stream() << pages.front();
  first.commit();
  if (pages.size() > 1)
    tell("note", fmt::format("there are {} pages, each in a file of its own", pages.size()));
  // They would be printed along with the new ones.
  for (std::size_t number = pages.size() + 1; first.has_own_file() && number <= max_drawn_cubes;
       ++number) {
    if (ours(number) && std::remove(name_of_page(number).c_str()) == 0)
      tell("note",
           fmt::format("removed {}, a page of the earlier nets", printable(name_of_page(number))));
  }
}

Result solved(const Puzzle& puzzle, Run& run) {
  return run.search([&](const Limits& own) { return solve(puzzle, {}, own); });
}

void note_verdict(const Result& result, const std::string& which = "") {
  if (result.status == Status::solved) return;
  tell("note",
       fmt::format("{}{}, so no tower is drawn: {}", which, name_of(result.status), result.reason));
}

/// `results` has one for each puzzle, and none with `--no-answer`.
ExitCode deliver(const std::string& picture, const std::vector<Result>& results, Run& run) {
  for (std::size_t index = 0; index < results.size(); ++index)
    note_verdict(results[index], results.size() > 1 ? fmt::format("puzzle {} is ", index + 1) : "");
  run.output().stream() << picture;
  const bool undecided = std::ranges::count(results, Status::unknown, &Result::status) > 0;
  return run.finish(undecided ? ExitCode::undecided : ExitCode::done);
}

ReadResult load_handout(const Arguments& arguments) {
  ReadResult read = load_pieces_in_hand(arguments);
  if (read.puzzle.cube_count() > max_drawn_cubes) return read;
  const Puzzle written = std::exchange(read.puzzle, workbench::handed_out(read.puzzle));
  if (written != read.puzzle)
    tell("note",
         "as they are written, the pieces give the answer away, so the handout has them turned");
  return read;
}

bool wants_dot(const Arguments& arguments) {
  const std::string ending = format_ending(arguments.text("--output", "-"));
  return arguments.has("--dot") || ending == ".dot" || ending == ".gv";
}

ExitCode make_graph(Run& run) {
  const bool dot = wants_dot(run.arguments());
  const Puzzle puzzle = load_puzzle(run.arguments());
  require_cubes(puzzle.shape(), "draw graph");
  if (!dot) require_drawable(puzzle, max_drawn_graph_cubes, "; --dot has no limit");
  const auto draw = dot ? graph_as_dot : draw_graph;
  if (run.arguments().has("--no-answer")) return deliver(draw(puzzle, Result()), {}, run);
  const Result result = solved(puzzle, run);
  return deliver(draw(puzzle, result), {result}, run);
}

ExitCode make_tower(Run& run) {
  const Puzzle puzzle = load_puzzle(run.arguments());
  require_drawable(puzzle, max_drawn_cubes);
  const Result result = solved(puzzle, run);
  if (result.status == Status::solved)
    return deliver(draw_tower(puzzle, result.tower), {result}, run);
  note_verdict(result);
  if (result.status == Status::unknown) return run.give_up();
  // A picture that is there can only show the tower of another puzzle.
  if (run.output().replaces_a_file() && !run.output().set_aside()) run.give_up();
  return ExitCode::done;
}

ExitCode make_nets(Run& run) {
  const ReadResult read = load_handout(run.arguments());
  const NetOptions options{.paper = run.arguments().text("--paper", "a4"),
                           .size = run.arguments().positive("--size").value_or(NetOptions().size)};
  write_pages(draw_nets(read.puzzle, options, read.paints), run.arguments(), run.output());
  return ExitCode::done;
}

ExitCode make_page(Run& run) {
  const ReadResult read = load_handout(run.arguments());
  workbench::require_room(read.puzzle.cube_count());
  if (run.arguments().has("--no-answer"))
    return deliver(workbench::playing_page(read.puzzle, std::nullopt, read.paints), {}, run);
  const auto looks =
      run.search([&](const Limits& own) { return workbench::list_looks(read.puzzle, own); });
  return deliver(workbench::playing_page(read.puzzle, looks, read.paints), {looks.result}, run);
}

ExitCode make_worksheet(Run& run) {
  const Arguments& arguments = run.arguments();
  const bool each = arguments.has("--each");
  std::vector<workbench::Sheet> sheets;
  for (auto& read : each ? load_puzzles(arguments) : std::vector{load_pieces_in_hand(arguments)})
    sheets.push_back({read.puzzle, read.puzzle, read.paints});
  const auto [document, results] = run.search([&](const Limits& own) {
    return workbench::worksheets(sheets, each, !arguments.has("--no-answer"), own);
  });
  return deliver(document, results, run);
}

ExitCode run_draw(const Arguments& arguments) {
  const std::map<std::string, std::function<ExitCode(Run&)>> makers{{"graph", make_graph},
                                                                    {"tower", make_tower},
                                                                    {"nets", make_nets},
                                                                    {"page", make_page},
                                                                    {"worksheet", make_worksheet}};
  const std::string picture = arguments.text("PICTURE");
  if (!makers.contains(picture)) {
    throw InputError(fmt::format("{} is not a picture; draw graph, tower, nets, page or worksheet",
                                 quote(picture)));
  }
  if (picture != "graph") arguments.forbid({"--dot"}, "except for graph");
  if (picture != "worksheet") arguments.forbid({"--each"}, "except for worksheet");
  if (picture != "nets") arguments.forbid({"--paper", "--size"}, "except for nets");
  if (picture == "nets" || picture == "tower") arguments.forbid({"--no-answer"}, "for " + picture);
  const std::string path = arguments.text("--output", "-");
  if (picture == "page" || picture == "worksheet") {
    require_fitting_name(path, "HTML", {".html", ".htm"});
  } else if (picture == "graph" && wants_dot(arguments)) {
    require_fitting_name(path, "Graphviz text", {".dot", ".gv"});
  } else {
    require_fitting_name(path, "SVG", {".svg"});
  }
  Run run(arguments, {}, 1);
  return makers.at(picture)(run);
}

}  // namespace

Command draw_command() {
  return {
      .name = "draw",
      .summary = "Draw the graph, the tower, nets, a page to play in, or a worksheet",
      .examples = {"draw tower instances/parker-1967.txt -o tower.svg",
                   "draw nets instances/parker-1967.txt --paper letter -o nets.svg",
                   "draw worksheet instances/parker-1967.txt -o worksheet.html"},
      .options =
          operand("PICTURE", "graph, tower or nets, as SVG; page or worksheet, as HTML") +
          puzzle_file +
          flag("--no-answer", "",
               "leave out the graph's factors, the page's hints or the worksheet's key") +
          flag("--each", "",
               "for worksheet: a numbered sheet for each puzzle in the file, and then their keys") +
          flag("--dot", "", "for graph: write Graphviz in place of SVG, as -o NAME.dot does") +
          flag("--paper", "NAME",
               "for nets: a4 (the default) or letter; further pages go to NAME-2.svg and so on") +
          flag("--size", "MM", "for nets: a cube's edge in millimeters (default: 25.4, an inch)") +
          long_run_flags + reading_flags + output_flag,
      .run = run_draw};
}

}  // namespace insanity::cli
