#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "insanity/puzzle.hpp"
#include "insanity/solve.hpp"

namespace insanity {

struct ReadOptions {
  /// What messages call the input.
  std::string source = "input";
  /// The order of the faces on a line: `pairs`, `ring`, `cap`, `cross`, or six face names with
  /// commas between them. If empty, the header gives the order, and failing that it is `pairs`.
  std::string faces{};
};

struct ReadResult {
  Puzzle puzzle;
  /// What the user should be told: an assumed face order, or signs of a typo.
  std::vector<std::string> warnings{};
};

/// Reads a puzzle file. Throws `InputError` with the source, the line and the cause.
[[nodiscard]] ReadResult read_puzzle(std::istream& in, const ReadOptions& options = {});

/// Writes the plain format with its header, which `read_puzzle` reads back unchanged.
void write_puzzle(std::ostream& out, const Puzzle& puzzle);

/// Writes a result as one JSON object on one line. Throws `CheckError`, before it writes anything,
/// if the result claims a tower that the verifier rejects.
void write_result(std::ostream& out, const Puzzle& puzzle, const Result& result);

/// Checks the tower in JSON of the form that `write_result` writes; its rows may be in any order.
/// Says in words what is wrong with the tower, or nothing if it solves the puzzle.
/// Throws `InputError`, which names `source`, if the text is not such JSON or holds no tower.
[[nodiscard]] std::optional<std::string> verify_solution(const Puzzle& puzzle, std::istream& json,
                                                         const std::string& source = "solution");

}  // namespace insanity
