#include "app/cli/commands/commands.hpp"
#include "app/cli/options.hpp"
#include "app/cli/run.hpp"
#include "insanity/mend.hpp"
#include "io/result_writer.hpp"
#include "puzzle/pieces.hpp"

namespace insanity::cli {
namespace {

void write_tallest_text(Output& output, const Puzzle& puzzle, const Tallest& best, bool in_order) {
  std::ostream& out = output.stream();
  out << fmt::format("tallest {}: {} of {}, {}\n", in_order ? "start" : "tower", best.height(),
                     count_of(puzzle.cube_count(), piece_name(puzzle)),
                     best.optimal() ? "and none is taller"
                                    : fmt::format("and none has more than {}", best.upper_bound));
  if (const auto others = left_out_of(best.stack, puzzle); !others.empty())
    out << "left out: " << numbers_of(others, output.style()) << '\n';
  write_tower_table(out << '\n', puzzle, best.stack, output.style());
}

ExitCode run_tallest(const Arguments& arguments) {
  const TallestOptions options{.in_order = arguments.has("--in-order"),
                               .seed = arguments.whole("--seed").value_or(0)};
  Run run(arguments, {"height"});
  return run.finish(run.answer_puzzles([&](const Puzzle& puzzle) {
    if (!run.leave_time_to_finish(puzzle)) return run.undecided();
    const Tallest best =
        run.search([&](const Limits& own) { return find_tallest(puzzle, options, own); });
    run.print(
        [&](JsonWriter& json) {
          write_stack(json, puzzle, best.stack, "tower");
          json.member("upper_bound", best.upper_bound)
              .member("optimal", best.optimal())
              .member("in_order", options.in_order);
        },
        [&](std::ostream& /*out*/) {
          write_tallest_text(run.output(), puzzle, best, options.in_order);
        });
    return best.optimal() ? ExitCode::done : ExitCode::undecided;
  }));
}

}  // namespace

Command tallest_command() {
  return {
      .name = "tallest",
      .summary = "Stack as many cubes as can be, and tell which to leave out",
      .examples = {"tallest instances/coursework-8.txt",
                   "tallest puzzle.txt --time-limit 30 --json"},
      .options = options::join(
          {{options::puzzle_file(),
            {"--in-order", "", "take only the first cubes of the list, as many as can be stacked"}},
           options::seeded_search()}),
      .run = run_tallest};
}

}  // namespace insanity::cli
