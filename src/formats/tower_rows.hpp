#pragma once

#include "insanity/puzzle.hpp"
#include "support/text_writer.hpp"

namespace insanity {

/// A JSON list with a row for each of the first cubes, as they stand after these rotations.
void write_rows(TextWriter& text, const Puzzle& puzzle, const Tower& rotations);

}  // namespace insanity
