#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>
#include "insanity/formats.hpp"
#include "insanity/solve.hpp"

namespace insanity {

/// Finds the rotation behind each row of a tower, and remembers the first fault.
class RowChecker {
 public:
  explicit RowChecker(const Puzzle& puzzle)
      : puzzle_(puzzle), tower_(puzzle.cube_count(), unplaced) {}

  /// Takes a cube's number, from 1, and its colors as it stands, or just those of its sides.
  void add(const std::string& number, std::vector<std::string> names);

  /// What is wrong with the rows as a tower, if anything.
  [[nodiscard]] std::optional<std::string> find_fault() const;
  /// A color of the rows that the puzzle lacks, if there is one.
  [[nodiscard]] const std::optional<std::string>& foreign_color() const { return foreign_; }
  [[nodiscard]] const Tower& tower() const { return tower_; }

 private:
  static constexpr Rotation unplaced = 255;

  void place(const std::string& number, std::vector<std::string>& names);
  [[nodiscard]] std::optional<Rotation> rotation_showing(
      std::size_t cube, const std::vector<std::string>& names) const;

  const Puzzle& puzzle_;
  Tower tower_;
  std::optional<std::string> fault_, foreign_;
  /// The puzzle's colors, once a row has a fault.
  std::unordered_set<std::string_view> colors_;
};

/// Throws `InputError` if there is a `foreign_color`, since the tower is then another puzzle's.
void refuse_foreign(const std::optional<std::string>& foreign_color, const std::string& source);

/// `verify_solution` for a text that is no result in JSON.
std::optional<std::string> verify_table(const Puzzle& puzzle, std::string text,
                                        const ReadOptions& options);

/// What a JSON result says, as far as it can be checked against a puzzle.
struct StoredResult {
  std::string status;
  /// Whether its sizes or its hash are those of another puzzle.
  bool foreign = false;
  /// Whether it gives the number of cubes, which a run that was stopped while reading cannot.
  bool sized = false;
  bool has_tower = false;
  /// What is wrong with the tower, if there is one.
  std::optional<std::string> fault;
  /// Verified, if there is a tower and no fault.
  Tower tower;
  double seconds = 0;
  std::optional<ShardReport> shard;
  /// Of a shard.
  std::string engine;
  /// A color of the tower that the puzzle lacks.
  std::optional<std::string> foreign_color;
};

/// Throws `InputError`, naming `source`, if the text is not JSON of the form that we write.
StoredResult read_result(const Puzzle& puzzle, std::istream& in, const std::string& source);

}  // namespace insanity
