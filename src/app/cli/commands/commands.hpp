#pragma once

#include "app/cli/input.hpp"
#include "app/cli/options.hpp"
#include "app/cli/run.hpp"
#include "insanity/answers.hpp"

namespace insanity::cli {

// Each group's file has its commands, but for those that are long enough for a file of their own.
CommandGroup solving_commands();
CommandGroup asking_commands();
CommandGroup teaching_commands();
CommandGroup exchanging_commands();
CommandGroup measuring_commands();

Command solve_command();
Command generate_command();
Command obstacle_command();
Command draw_command();
Command bench_command();
Command report_command();

}  // namespace insanity::cli
