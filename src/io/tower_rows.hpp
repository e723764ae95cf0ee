#pragma once

#include <optional>
#include <string>
#include <vector>

#include "insanity/puzzle.hpp"

namespace insanity {

/// Finds the rotation behind each row of a tower, and remembers the first fault.
class RowChecker {
 public:
  explicit RowChecker(const Puzzle& puzzle)
      : puzzle_(puzzle), tower_(puzzle.cube_count(), unplaced) {}

  /// Takes a cube's number, from 1, and its colors as it stands.
  void add(const std::string& number, std::vector<std::string> names);

  /// What is wrong with the rows as a tower, if anything.
  [[nodiscard]] std::optional<std::string> find_fault() const;
  [[nodiscard]] const Tower& tower() const { return tower_; }

 private:
  static constexpr Rotation unplaced = 255;

  [[nodiscard]] std::optional<Rotation> rotation_showing(
      std::size_t cube, const std::vector<std::string>& names) const;

  const Puzzle& puzzle_;
  Tower tower_;
  std::optional<std::string> fault_;
};

/// `verify_solution` for a text that is no result in JSON.
std::optional<std::string> verify_table(const Puzzle& puzzle, const std::string& text,
                                        const std::string& source, const std::string& faces);

}  // namespace insanity
