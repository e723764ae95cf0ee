#include "app/cli/options.hpp"

namespace insanity::cli::options {

List join(std::initializer_list<List> lists) {
  List all;
  for (const List& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

Option operand(std::string name, std::string help) {
  return {.name = std::move(name), .value = "", .help = std::move(help), .required = true};
}

Option puzzle_file() {
  return operand("FILE", "the puzzle, or - for standard input");
}

List shape() {
  return {{"--shape", "SHAPE", "cube (the default), or prism:K with K from 3 to 12"},
          {"--no-flip", "", "prisms may not be turned over"}};
}

List cube_layout() {
  return {
      {"--faces", "ORDER",
       "the order of a cube's colors, for a file that does not tell it: pairs, ring, cap, cross, "
       "or six face names with commas between them"},
      {"--layout", "NAME",
       "where a piece is in the file: rows (the default), columns, lines (over several lines) or "
       "nets"}};
}

List layout() {
  return join({cube_layout(), shape()});
}

List output() {
  return {{.name = "--output",
           .value = "FILE",
           .help = "write there, whole or not at all; .gz, .bz2, .xz or .zst compresses it",
           .short_name = "-o"}};
}

List report() {
  return join(
      {{{"--json", "", "print JSON, as an output whose name ends in .json does too"}}, output()});
}

Option time_limit() {
  return {"--time-limit", "SECONDS", "stop after this much wall-clock time"};
}

List long_run() {
  return {time_limit(), {"--progress", "", "show progress even if standard error is no terminal"}};
}

Option each() {
  return {"--each", "", "answer each of several puzzles in the file, with a time limit for each"};
}

Option threads() {
  return {"--threads", "N", "use N threads (default: all cores); with 1, results repeat exactly"};
}

Option seed() {
  return {"--seed", "N", "the seed of all random choices"};
}

List seeded_search() {
  return join({{each(), threads(), seed()}, long_run(), layout(), report()});
}

Option encoding() {
  return {"--encoding", "NAME", "the formula: pairs (the default for cubes) or orientation"};
}

Option format() {
  return {"--format", "NAME",
          "the formula's file: cnf, icnf, wcnf, opb (or opb16), opb24 or lp (default: what its "
          "name ends in, or cnf)"};
}

Option family() {
  return {"--family", "NAME",
          "planted (the default), planted-balanced, balanced, uniform, formula, band or even"};
}

Option from() {
  return {"--from", "KIND", "cnf (DIMACS) or exact-cover (Knuth's DLX text)", true};
}

List family_settings() {
  return {{"--width", "W", "for band: about how far apart the colors of a cube are (default: 10)"},
          {"--evenness", "F",
           "for even: the share of the hidden faces that are dealt evenly (default: 0.5)"},
          {"--constant", "X",
           "for formula: pi (the default), e, a decimal number, or a product of their powers and "
           "roots, such as 17*pi^6 or sqrt(e)"},
          {"--skip-full", "",
           "for formula: skip a term whose color is already on as many faces as a piece has"}};
}

}  // namespace insanity::cli::options
