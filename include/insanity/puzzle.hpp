#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace insanity {

/// A color, as an index from 0 into its puzzle's color names.
using Color = std::uint32_t;

/// One way to place a piece, as an index from 0 into its shape's rotations. 0 leaves it as written.
using Rotation = std::uint8_t;

/// A rotation for each cube, in the puzzle's order. `find_fault` tells whether it solves the
/// puzzle.
using Tower = std::vector<Rotation>;

/// The most cubes that a puzzle may have.
inline constexpr std::size_t max_cubes = 10'000'000;

/// The geometry of a piece. A face is named after the position that it has under rotation 0.
/// The first `side_count()` positions are the tower's sides, and the rest are hidden.
class Shape {
 public:
  /// Positions front, back, left, right, top and bottom, with 24 rotations.
  static const Shape& cube();

  /// A prism with 3 to 12 sides, all shown, in order around it. One that `flips` may also be turned
  /// over, which reverses that order. Throws `InputError` for another number of sides.
  static Shape prism(std::size_t sides, bool flips = true);

  [[nodiscard]] bool is_cube() const { return side_count_ != face_count(); }
  /// `cube`, `prism:K` or `prism:K no-flip`.
  [[nodiscard]] std::string name() const;
  bool operator==(const Shape&) const = default;

  [[nodiscard]] std::size_t face_count() const { return position_names_.size(); }
  [[nodiscard]] std::size_t side_count() const { return side_count_; }
  [[nodiscard]] std::size_t rotation_count() const { return faces_.size() / face_count(); }
  [[nodiscard]] std::span<const std::string> position_names() const { return position_names_; }

  /// The face that `rotation` brings to `position`.
  [[nodiscard]] std::size_t face_at(Rotation rotation, std::size_t position) const {
    return faces_[(rotation * face_count()) + position];
  }

 private:
  Shape(std::vector<std::string> position_names, std::size_t side_count,
        std::vector<std::uint8_t> faces);

  std::vector<std::string> position_names_;
  std::size_t side_count_;
  std::vector<std::uint8_t> faces_;
};

/// A piece must show a color on a side of the tower, or must not.
struct Rule {
  /// From 0.
  std::size_t piece = 0;
  /// Such as `front`, or for a prism `side1`.
  std::string side;
  std::string color;
  bool required = true;

  auto operator<=>(const Rule&) const = default;
};

/// A list of cubes (or prisms, which go by the same name here), indexed from 0 here and numbered
/// from 1 in all text. Every color is on some face, and colors are indexed in the order of their
/// first appearance.
class Puzzle {
 public:
  /// Takes the faces of one cube after another, each an index into `color_names`. Names on no face
  /// are dropped, and the rest are indexed anew. Throws `InputError` unless there are 1 to
  /// `max_cubes` whole cubes and the names differ and are UTF-8 with no blank, `#` or control code.
  Puzzle(std::vector<Color> faces, std::vector<std::string> color_names,
         Shape shape = Shape::cube());

  /// Takes each cube's color names: front, back, left, right, top, bottom. Throws as above.
  static Puzzle from_names(const std::vector<std::vector<std::string>>& cubes);

  /// This puzzle, with only the towers that obey these rules too. Every call then obeys them, or
  /// refuses the puzzle. Throws `InputError` if one names no real piece, side or color.
  [[nodiscard]] Puzzle under(std::vector<Rule> rules) const;

  [[nodiscard]] bool ruled() const { return !rules_.empty(); }
  /// Each once, in ascending order.
  [[nodiscard]] std::span<const Rule> rules() const { return rules_; }
  [[nodiscard]] std::span<const Rule> rules_of(std::size_t cube) const;

  /// The same shape and rules, and the same names on the same faces. `compare` asks for less.
  bool operator==(const Puzzle&) const = default;

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::size_t cube_count() const { return faces_.size() / shape_.face_count(); }
  [[nodiscard]] std::size_t color_count() const { return color_names_.size(); }
  [[nodiscard]] const std::string& color_name(Color color) const { return color_names_[color]; }
  [[nodiscard]] const std::vector<std::string>& color_names() const { return color_names_; }
  /// The faces of one cube after another, as the constructor takes them.
  [[nodiscard]] const std::vector<Color>& faces() const { return faces_; }

  /// A cube's colors as written.
  [[nodiscard]] std::span<const Color> faces(std::size_t cube) const {
    return std::span(faces_).subspan(cube * shape_.face_count(), shape_.face_count());
  }

  /// The color that a cube has at `position` after `rotation`.
  [[nodiscard]] Color color_at(std::size_t cube, Rotation rotation, std::size_t position) const {
    return faces(cube)[shape_.face_at(rotation, position)];
  }

  /// For each color, the number of faces that have it.
  [[nodiscard]] std::vector<std::size_t> face_counts() const;

 private:
  friend Puzzle select_cubes(const Puzzle& puzzle, std::span<const std::size_t> cubes);

  Shape shape_;
  std::vector<Color> faces_;
  std::vector<std::string> color_names_;
  std::vector<Rule> rules_;
};

/// "cube" or "prism".
inline std::string_view piece_name(const Puzzle& puzzle) {
  return puzzle.shape().is_cube() ? "cube" : "prism";
}

/// "4 cubes, 4 colors".
std::string describe_size(const Puzzle& puzzle);

/// The sides in the order in which one meets them, going to the right from the front.
std::vector<std::size_t> sides_around(const Shape& shape);

/// Throws `InputError`, which says that `what` needs them, unless the pieces are cubes.
void require_cubes(const Shape& shape, std::string_view what);

/// The same puzzle with letters for the colors that are numbers, since its pieces are numbers too.
/// If they are `telling`, 1 becomes R as in red, and so on; otherwise no letter suggests a paint.
[[nodiscard]] Puzzle named_by_letters(const Puzzle& puzzle, bool telling = true);

/// Tells puzzles apart by their shape, faces, color names and rules. Stored results depend on it.
[[nodiscard]] std::string puzzle_hash(const Puzzle& puzzle);

/// The verifier. Says in words what is wrong with `tower`, or nothing if every cube has a rotation
/// that obeys its rules, and no color repeats on a side. It does no search, and takes linear time.
[[nodiscard]] std::optional<std::string> find_fault(const Puzzle& puzzle, const Tower& tower);

}  // namespace insanity
