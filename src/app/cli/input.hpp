#pragma once

#include <fstream>
#include <string>
#include <vector>

#include "app/cli/arguments.hpp"
#include "insanity/formats.hpp"
#include "insanity/generate.hpp"

namespace insanity::cli {

/// A file to read, or standard input for `-`. Throws `SystemError` if it cannot be opened.
class Input {
 public:
  explicit Input(const std::string& path);

  std::istream& stream();
  /// What messages call it.
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
  std::ifstream file_;
};

/// What `--shape` and `--no-flip` say.
std::optional<Shape> shape_from(const Arguments& arguments);

std::optional<Encoding> encoding_from(const Arguments& arguments);

/// What `--family`, its settings and the shape's flags say.
GenerateOptions family_from(const Arguments& arguments);

/// Reads a puzzle as the options say, and passes its warnings on.
Puzzle load_puzzle(const std::string& path, const Arguments& arguments);
/// Reads the operand `FILE`.
Puzzle load_puzzle(const Arguments& arguments);

/// Reads all the puzzles in `FILE`.
std::vector<ReadResult> load_puzzles(const Arguments& arguments);

/// Reads one puzzle with its paints, and warns of a file that does not tell the cubes' handedness.
ReadResult load_pieces_in_hand(const Arguments& arguments);

}  // namespace insanity::cli
