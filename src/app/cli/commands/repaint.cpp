#include "app/cli/commands/commands.hpp"
#include "app/cli/options.hpp"
#include "app/cli/run.hpp"
#include "insanity/formats.hpp"
#include "insanity/mend.hpp"
#include "io/mend_writer.hpp"
#include "puzzle/pieces.hpp"

namespace insanity::cli {
namespace {

void write_repainting_text(Output& output, const Puzzle& puzzle, const Repainting& best) {
  constexpr std::size_t most_on_a_terminal = 30;
  std::ostream& out = output.stream();
  out << fmt::format("repaint {}, {}\n", count_of(best.faces.size(), "face"),
                     best.optimal() ? "and no fewer will do"
                                    : fmt::format("where at least {} must be", best.lower_bound));
  for (std::size_t written = 0; const Repainting::Face face : best.faces) {
    if (written++ == most_on_a_terminal && output.style().shortened) {
      out << "...; -o FILE writes them all\n";
      break;
    }
    out << fmt::format("{} {}: {} from {} to {}\n", piece_name(puzzle), face.cube + 1,
                       puzzle.shape().position_names()[face.face], color_of(puzzle, face),
                       color_of(best.mended, face));
  }
  write_tower_table(out << '\n', best.mended, best.tower, output.style());
}

ExitCode run_repaint(const Arguments& arguments) {
  const RepaintOptions options{.seed = arguments.whole("--seed").value_or(0)};
  if (arguments.has("--each")) arguments.forbid({"--write"}, "with --each");
  Run run(arguments, {"repaints"});
  return run.finish(run.answer_puzzles([&](const Puzzle& puzzle) {
    if (!run.leave_time_to_finish(puzzle)) return run.undecided();
    const Repainting best =
        run.search([&](const Limits& own) { return find_repainting(puzzle, options, own); });
    if (std::ostream* mended = run.second("--write")) {
      write_puzzle(*mended, best.mended);
      run.commit_second("--write", best.optimal());
    }
    run.print([&](JsonWriter& json) { write_repainting(json, puzzle, best); },
              [&](std::ostream& /*out*/) { write_repainting_text(run.output(), puzzle, best); });
    return best.optimal() ? ExitCode::done : ExitCode::undecided;
  }));
}

}  // namespace

Command repaint_command() {
  return {.name = "repaint",
          .summary = "Find the fewest faces to recolor so that there is a tower",
          .examples = {"repaint instances/classroom-3.txt",
                       "repaint puzzle.txt --time-limit 30 --write mended.txt"},
          .options = options::join(
              {{options::puzzle_file(), {"--write", "FILE", "also write the mended puzzle"}},
               options::seeded_search()}),
          .run = run_repaint};
}

}  // namespace insanity::cli
