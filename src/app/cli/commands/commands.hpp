#pragma once

#include "app/cli/command.hpp"

namespace insanity::cli {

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
