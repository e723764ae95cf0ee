#pragma once

#include "app/cli/command.hpp"

// The options that several commands have.
namespace insanity::cli {

inline const Options puzzle_file = operand("FILE", "the puzzle, or - for standard input");
inline const Options shape_flags =
    flag("--shape", "SHAPE", "cube (the default), or prism:K with K from 3 to 12") +
    flag("--no-flip", "", "prisms may not be turned over");
/// For a command that takes only cubes, and so lacks the flags for prisms.
inline const Options cube_reading_flags =
    flag("--faces", "ORDER",
         "the order of a cube's colors, for a file that does not tell it: pairs, ring, cap, cross, "
         "or six face names with commas between them") +
    flag("--layout", "NAME",
         "where a piece is in the file: rows (the default), columns, lines (over several lines) or "
         "nets");
inline const Options reading_flags = cube_reading_flags + shape_flags;

inline const Options rule_flags =
    repeatable(flag("--require", "RULE", "a piece must show a color on a side, as in 3:front=R")) +
    repeatable(flag("--forbid", "RULE", "a piece must not")) +
    flag("--rules", "FILE", "rules from a file, one a line, as in 'require 3:front=R'");

inline const Options output_flag{
    {.name = "--output",
     .value = "FILE",
     .help = "write there, whole or not at all; .gz, .bz2, .xz or .zst compresses it",
     .short_name = "-o"}};
inline const Options report_flags =
    flag("--json", "", "print JSON, as an output whose name ends in .json does too") + output_flag;

inline const Options time_limit_flag =
    flag("--time-limit", "SECONDS", "stop after this much wall-clock time");
inline const Options long_run_flags =
    time_limit_flag + flag("--progress", "", "show progress even if standard error is no terminal");
inline const Options each_flag =
    flag("--each", "", "answer each of several puzzles in the file, with a time limit for each");
inline const Options threads_flag =
    flag("--threads", "N", "use N threads (default: all cores); with 1, results repeat exactly");
inline const Options seed_flag = flag("--seed", "N", "the seed of all random choices");
/// All that a search takes which answers each puzzle of a file, on several threads.
inline const Options seeded_search_flags =
    each_flag + threads_flag + seed_flag + long_run_flags + reading_flags + report_flags;

inline const Options encoding_flag =
    flag("--encoding", "NAME",
         "the formula: pairs (the default for cubes), orientation or textbook; options follow with "
         "+, and are pairwise, sequential, commander or product, at-least-one and no-symmetry");
inline const Options family_flag =
    flag("--family", "NAME",
         "planted (the default), planted-balanced, balanced, uniform, formula, band or even");
/// What only some families take.
inline const Options family_settings_flags =
    flag("--width", "W", "for band: about how far apart the colors of a cube are (default: 10)") +
    flag("--evenness", "F",
         "for even: the share of the hidden faces that are dealt evenly (default: 0.5)") +
    flag("--constant", "X",
         "for formula: pi (the default), e, a decimal number, or a product of their powers and "
         "roots, such as 17*pi^6 or sqrt(e)") +
    flag("--skip-full", "",
         "for formula: skip a term whose color is already on as many faces as a piece has");

}  // namespace insanity::cli
