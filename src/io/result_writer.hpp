#pragma once

#include "insanity/solve.hpp"
#include "io/json_writer.hpp"

namespace insanity {

/// A list with a row for each of the first cubes, as they stand after these rotations.
void write_rows(JsonWriter& json, const Puzzle& puzzle, const Tower& rotations);

/// The members of `write_result`'s object. Throws `CheckError` for a false tower.
void write_members(JsonWriter& json, const Puzzle& puzzle, const Result& result);

/// The members `height` and `left_out`, and the rows under `key`.
void write_stack(JsonWriter& json, const Puzzle& puzzle, const Stack& stack, std::string_view key);

void write_stats(JsonWriter& json, const Stats& stats);

}  // namespace insanity
