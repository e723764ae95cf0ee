#pragma once

#include "app/cli/input.hpp"
#include "app/cli/options.hpp"
#include "app/cli/run.hpp"
#include "insanity/answers.hpp"

namespace insanity::cli {

/// Prints an answer, and gives the exit code for it.
inline ExitCode print_answer(const Answer& answer, Run& run) {
  run.print(answer.add_members,
            [&](std::ostream& out) { answer.write_text(out, run.output().style()); });
  if (!answer.final) return ExitCode::undecided;
  return answer.negative ? ExitCode::definite_no : ExitCode::done;
}

Command solve_command();
Command verify_command();
Command check_command();
Command generate_command();
Command encode_command();
Command decode_command();
Command bench_command();
Command report_command();
Command estimate_command();
Command merge_command();
Command count_command();
Command obstacle_command();
Command tallest_command();
Command repaint_command();
Command reduce_command();
Command lift_command();
Command game_command();
Command show_command();
Command serve_command();
Command explain_command();
Command draw_command();
Command moves_command();
Command same_command();
Command census_command();

}  // namespace insanity::cli
