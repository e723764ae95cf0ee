#pragma once

#include <initializer_list>
#include <vector>

#include "app/cli/command.hpp"

// The options that several commands have.
namespace insanity::cli::options {

using List = std::vector<Option>;

List join(std::initializer_list<List> lists);

Option operand(std::string name, std::string help);
Option puzzle_file();
/// How to read a puzzle.
List layout();
/// For a command that takes only cubes, and so lacks the flags for prisms.
List cube_layout();
List shape();
/// `--output` alone, and with `--json`.
List output();
List report();
Option time_limit();
/// `--time-limit` and `--progress`.
List long_run();
/// All that a search takes which answers each puzzle of a file, on several threads.
List seeded_search();
Option each();
Option threads();
Option seed();
Option encoding();
Option format();
Option family();
/// What only some families take.
List family_settings();
Option from();

}  // namespace insanity::cli::options
