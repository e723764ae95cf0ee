#pragma once

#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "insanity/error.hpp"
#include "insanity/palette.hpp"
#include "insanity/solve.hpp"

namespace insanity {

/// Where a piece is in a text: in a row, in a column, over several lines, or drawn as a net.
enum class FileLayout : std::uint8_t { rows, columns, lines, nets };

struct ReadOptions {
  /// What messages call the input.
  std::string source = "input";
  /// The order of the faces on a line: `pairs`, `ring`, `cap`, `cross`, or six face names with
  /// commas between them. If empty, a file of cubes must tell the order.
  std::string faces{};
  /// If unset, the header gives the shape, and failing that it is the cube.
  std::optional<Shape> shape{};
  /// For the options that warnings mention.
  OptionWording wording{};
  FileLayout layout = FileLayout::rows;
  /// Whether the options serve several files, so that a header overrides `faces` and `layout`.
  bool shared = false;
  /// Whether a file may have faces that are not painted yet.
  bool unfinished = false;
};

/// Neither a file of cubes nor the options tell the order of its faces.
class UntoldOrder : public InputError {
 public:
  /// Each preset of `ReadOptions::faces`, and the opposite pairs that it gives the first cube.
  using Opposites = std::vector<std::pair<std::string_view, std::string>>;

  UntoldOrder(const std::string& source, const Puzzle& listed);

  [[nodiscard]] const Opposites& opposites() const { return *opposites_; }

 private:
  std::shared_ptr<const Opposites> opposites_;  // It is copied without throwing.
};

/// Reads what `Shape::name` gives. Throws `InputError`, which starts with `place`, for anything
/// else.
[[nodiscard]] Shape parse_shape(std::string_view text, const std::string& place = mention("shape"));

struct ReadResult {
  Puzzle puzzle;
  /// What the user should be told: signs of a typo.
  std::vector<Message> warnings{};
  /// Whether only the preset `pairs` tells the order, so a real cube may be the mirror image.
  bool pairs_only = false;
  /// What the file calls the puzzle: in a `puzzle` column, a JSON name or key, or a title.
  std::string name{};
  /// The line of its first piece, from 1.
  std::size_t line = 0;
  /// From the comments of a file that the workbench saved. A color of an unfinished one that has no
  /// paint stands for the faces that are still blank.
  ChosenPaints paints{};
  bool unfinished = false;
};

/// For someone with cubes in hand, if `ReadResult::pairs_only`.
[[nodiscard]] std::string handedness_warning(const OptionWording& wording);

/// What follows a message about the puzzle of this name; nothing if it has none.
[[nodiscard]] std::string in_puzzle(std::string_view name);

/// Reads a puzzle as docs/formats.md tells. Throws `InputError`, with the source, the line and the
/// cause, if the text is faulty or ambiguous, or holds several puzzles.
[[nodiscard]] ReadResult read_puzzle(std::istream& in, const ReadOptions& options = {});

/// The same for a text of one or more puzzles.
[[nodiscard]] std::vector<ReadResult> read_puzzles(std::istream& in,
                                                   const ReadOptions& options = {});

/// Writes the plain format with its header, which `read_puzzle` reads back unchanged.
void write_puzzle(std::ostream& out, const Puzzle& puzzle);

/// Writes these pieces as a puzzle of their own, each with its number in `whole` in a comment.
void write_selection(std::ostream& out, const Puzzle& whole, std::span<const std::size_t> cubes);

/// The first line of the plain format.
[[nodiscard]] std::string header_of(const Shape& shape);

/// Writes a result as one JSON object on one line. Throws `CheckError`, before it writes anything,
/// if the result claims a tower that the verifier rejects.
void write_result(std::ostream& out, const Puzzle& puzzle, const Result& result);

/// Checks a tower: JSON of the form that `write_result` writes, the table that the program prints,
/// or the pieces as they stand, in any layout of a puzzle. Its rows may be in any order, and the
/// four sides of a cube are enough.
/// Says in words what is wrong with the tower, or nothing if it solves the puzzle.
/// Throws `InputError`, which names `source`, if the text holds no tower, or one with a color
/// that the puzzle lacks. `faces` and `layout` are for a text that does not tell them.
[[nodiscard]] std::optional<std::string> verify_solution(const Puzzle& puzzle, std::istream& in,
                                                         const std::string& source = "solution",
                                                         const std::string& faces = "",
                                                         FileLayout layout = FileLayout::rows);

}  // namespace insanity
