#pragma once

#include "insanity/palette.hpp"
#include "insanity/puzzle.hpp"
#include "support/json_writer.hpp"

// What the page is told, in the forms of web/types.d.ts. Indexes count from 0.
namespace insanity::workbench {

/// The page holds up to this many pieces, and stays quick with them.
inline constexpr std::size_t max_pieces = 200;

/// Throws `InputError`, which points to the command line, if there are more.
void require_room(std::size_t pieces);

/// An object with the shape, the colors with their paints, and each piece's colors.
void describe_puzzle(JsonWriter& json, const Puzzle& puzzle, const ChosenPaints& chosen = {});

}  // namespace insanity::workbench
