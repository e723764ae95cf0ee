#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>
#include "insanity/answers.hpp"
#include "support/json_writer.hpp"

namespace insanity {

/// The columns that `text` takes on a terminal.
std::size_t display_width(std::string_view text);

using TextRows = std::vector<std::vector<std::string>>;

/// Writes the rows with their columns aligned.
void write_table(std::ostream& out, const TextRows& rows, std::string_view indent = "");

/// "2 5 8", for indexes from 0.
std::string numbers_of(std::span<const std::size_t> indexes, TableStyle style);

/// Throws `CheckError` if the stack is not valid.
void write_tower_table(std::ostream& out, const Puzzle& puzzle, const Stack& stack,
                       TableStyle style);

/// The same table for the first cubes alone, which need not make a whole tower.
void write_rotations(std::ostream& out, const Puzzle& puzzle, const Tower& rotations,
                     TableStyle style);

/// The same rows as a list in JSON.
void write_rows(JsonWriter& json, const Puzzle& puzzle, const Tower& rotations);

/// The members `height` and `left_out`, and the rows under `key`.
void write_stack(JsonWriter& json, const Puzzle& puzzle, const Stack& stack, std::string_view key);

}  // namespace insanity
