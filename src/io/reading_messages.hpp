#pragma once

#include <string>
#include <string_view>

#include "insanity/formats.hpp"
#include "io/face_order.hpp"

// What the user is told about a puzzle file, whichever reader took it.
namespace insanity {

/// The error for a file. If its first piece seems to have `width` colors, it tells how to
/// read prisms.
InputError refusal(const ReadOptions& options, std::size_t line, std::string cause,
                   std::size_t width);

/// What follows the refusal of a line that may be a title or, if it is the `first`, of another
/// layout.
std::string title_advice(bool first);

/// Why a file of these puzzles is not one puzzle.
std::string several_puzzles(std::span<const ReadResult> all);

/// What the workbench's comments in a text say: the paints, and whether it is unfinished.
std::pair<ChosenPaints, bool> saved_paints(std::string_view text, const ReadOptions& options);

/// For a key or a heading that could change the puzzle.
std::string unread_key(std::string_view key);

/// A doubt, and how to settle it.
std::string in_doubt(std::string_view doubt, const Shape& shape);

/// For a puzzle with more colors than pieces or, unless it is in the `plain` format, fewer.
std::vector<Message> color_warnings(const Puzzle& puzzle, bool plain, const ReadOptions& options);

}  // namespace insanity
