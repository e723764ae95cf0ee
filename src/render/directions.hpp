#pragma once

#include <iosfwd>

#include "insanity/makers.hpp"
#include "io/json_writer.hpp"
#include "render/tower_table.hpp"

// What to do with the pieces in one's hands, by their positions and by the colors that one sees.
namespace insanity {

void write_moves(JsonWriter& json, const Puzzle& puzzle, const Moves& moves);

/// Requires a tower. `by_flips` says that the prisms turned over were minimized first.
void write_directions(std::ostream& out, const Puzzle& puzzle, const Moves& moves, bool by_flips,
                      TableStyle style);

}  // namespace insanity
