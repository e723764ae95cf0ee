#pragma once

#include <iosfwd>

#include "insanity/solve.hpp"

namespace insanity {

struct TableStyle {
  /// Paint the sides with terminal codes.
  bool colored = false;
  /// Leave out the middle of a long tower, and say how to get it.
  bool shortened = false;
};

/// "2 5 8", for indexes from 0.
std::string numbers_of(std::span<const std::size_t> indexes, TableStyle style);

/// A row for each cube, with the sides first. Throws `CheckError` if the tower is not valid.
void write_tower_table(std::ostream& out, const Puzzle& puzzle, const Tower& tower,
                       TableStyle style);
void write_tower_table(std::ostream& out, const Puzzle& puzzle, const Stack& stack,
                       TableStyle style);

/// The same table for the first cubes alone, which need not make a whole tower.
void write_rotations(std::ostream& out, const Puzzle& puzzle, const Tower& rotations,
                     TableStyle style);

}  // namespace insanity
