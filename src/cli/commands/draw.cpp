#include <fmt/format.h>

#include <filesystem>

#include "cli/commands/commands.hpp"
#include "cli/input.hpp"
#include "cli/options.hpp"
#include "cli/run.hpp"
#include "puzzle/pieces.hpp"
#include "render/pictures.hpp"

namespace insanity::cli {
namespace {

void require_drawable(const Puzzle& puzzle, std::size_t most, std::string_view hint = "") {
  if (puzzle.cube_count() > most)
    throw InputError(
        fmt::format("this picture has room for at most {}{}", count_of(most, "cube"), hint));
}

void write_pages(const std::vector<std::string>& pages, const Arguments& arguments, Output& first) {
  const std::filesystem::path path = arguments.text("--output", "-");
  if (pages.size() > 1 && path == "-") {
    throw InputError(fmt::format("the nets take {} pages, so they need -o NAME.svg", pages.size()));
  }
  for (std::size_t page = 1; page < pages.size(); ++page) {
    const std::string name =
        fmt::format("{}-{}{}", path.stem().string(), page + 1, path.extension().string());
    Output output(path.parent_path() / name, arguments.operands());
    output.stream() << pages[page];
    output.commit();
  }
  first.stream() << pages.front();
  if (pages.size() > 1)
    tell("note", fmt::format("there are {} pages, each in a file of its own", pages.size()));
}

NetOptions net_options(const Arguments& arguments) {
  NetOptions options;
  const std::string paper = lowercase(arguments.text("--paper", "a4"));
  if (paper != "a4" && paper != "letter")
    throw InputError(fmt::format("--paper: {} is not a4 or letter", quote(paper)));
  if (paper == "letter") options.paper = {215.9, 279.4};
  options.edge = arguments.positive("--size").value_or(options.edge);
  if (options.edge < 5) throw InputError("--size is in millimeters, and at least 5");
  return options;
}

void warn_of_extension(const Arguments& arguments) {
  const std::string extension =
      lowercase(std::filesystem::path(arguments.text("--output", "-")).extension().string());
  const bool dot = arguments.has("--dot");
  if (extension.empty() || (dot ? extension == ".dot" || extension == ".gv" : extension == ".svg"))
    return;
  tell("warning", fmt::format("the picture is {}, although the file's name ends in {}",
                              dot ? "Graphviz text" : "SVG", quote(extension)));
}

ExitCode run_draw(const Arguments& arguments) {
  const std::string picture = arguments.text("PICTURE");
  if (picture != "graph" && picture != "tower" && picture != "nets") {
    throw InputError(fmt::format("{} is not a picture; draw graph, tower or nets", quote(picture)));
  }
  if (picture != "graph") arguments.forbid({"--dot"}, "except for graph");
  if (picture != "nets") arguments.forbid({"--paper", "--size"}, "except for nets");
  Run run(arguments, {}, 1);
  warn_of_extension(arguments);
  const Puzzle puzzle = picture == "nets" ? load_pieces_in_hand(arguments) : load_puzzle(arguments);
  if (picture != "tower") require_cubes(puzzle.shape(), "draw " + picture);
  if (picture == "graph" && !arguments.has("--dot"))
    require_drawable(puzzle, 200, "; --dot has no limit");
  if (picture != "graph") require_drawable(puzzle, 1000);
  Result result{.status = Status::solved};
  if (picture != "nets") {
    result = run.search([&](const Limits& own) { return solve(puzzle, {}, own); });
  }
  if (result.status != Status::solved) {
    tell("note",
         fmt::format("{}, so no tower is drawn: {}", name_of(result.status), result.reason));
  }
  const ExitCode code = result.status == Status::unknown ? ExitCode::undecided : ExitCode::done;
  if (interrupted() || (picture == "tower" && result.status != Status::solved)) return code;

  if (picture == "nets")
    write_pages(draw_nets(puzzle, net_options(arguments)), arguments, run.output());
  if (picture == "tower") run.output().stream() << draw_tower(puzzle, result.tower);
  if (picture == "graph")
    run.output().stream() << (arguments.has("--dot") ? graph_as_dot : draw_graph)(puzzle, result);
  run.output().commit();
  return code;
}

}  // namespace

Command draw_command() {
  return {
      .name = "draw",
      .summary = "Draw the graph, the tower, or nets to cut out, as SVG",
      .examples = {"draw tower instances/parker-1967.txt -o tower.svg",
                   "draw nets instances/parker-1967.txt --paper letter -o nets.svg"},
      .options = options::join(
          {{options::operand("PICTURE", "graph, tower or nets"),
            options::puzzle_file(),
            {"--dot", "", "for graph: write Graphviz in place of SVG"},
            {"--paper", "NAME",
             "for nets: a4 (the default) or letter; further pages go to NAME-2.svg and so on"},
            {"--size", "MM", "for nets: a cube's edge in millimeters (default: 25.4, an inch)"}},
           options::long_run(),
           options::layout(),
           options::output()}),
      .run = run_draw};
}

}  // namespace insanity::cli
