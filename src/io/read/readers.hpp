#pragma once

#include "io/read/listing.hpp"
#include "io/read/tree.hpp"

// One reader for each kind of file. Each gives nothing for a text of another kind, and throws
// `Misfit` for a faulty one of its own. `shape` applies unless the text tells another.
namespace insanity::reading {

std::optional<Listings> read_plain(std::string_view text);

/// JSON, or JSON Lines as one list. `read_tree` finds the puzzles in it.
std::optional<Tree> parse_json(std::string_view text);

std::optional<Listings> read_table(std::string_view text, const Shape& shape);

/// Tries each way to split the text into colors with each way to arrange them, and gives the one
/// that accounts for all of it.
Listings read_free_text(std::string_view text, const Shape& shape);

}  // namespace insanity::reading
