#pragma once

#include "insanity/analysis.hpp"
#include "insanity/mend.hpp"
#include "io/json_writer.hpp"

namespace insanity {

/// Requires that the whole puzzle is decided.
void write_obstacle(JsonWriter& json, const Obstacle& obstacle);

void write_repainting(JsonWriter& json, const Puzzle& puzzle, const Repainting& best);

const std::string& color_of(const Puzzle& puzzle, Repainting::Face face);

}  // namespace insanity
