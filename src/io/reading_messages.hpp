#pragma once

#include <string>
#include <string_view>

#include "insanity/formats.hpp"
#include "io/face_order.hpp"

// What the user is told about a puzzle file, whichever reader took it.
namespace insanity {

/// What follows a message about the puzzle of this name; nothing if it has none.
std::string in_puzzle(std::string_view name);

/// The error for a file. If its first piece seems to have `width` colors, it tells how to
/// read prisms.
InputError refusal(const ReadOptions& options, std::size_t line, const std::string& cause,
                   std::size_t width);

/// What follows the refusal of a line that may be a title or, if it is the `first`, of another
/// layout.
std::string title_advice(bool first);

/// A doubt, and how to settle it.
std::string in_doubt(std::string_view doubt, const Shape& shape);

/// The three opposite pairs of the first cube, if its colors are listed in this order.
std::string opposite_pairs(const Puzzle& listed, const FaceOrder& order);

/// For a puzzle with more colors than pieces or, unless it is in the `plain` format, fewer.
std::vector<std::string> color_warnings(const Puzzle& puzzle, bool plain,
                                        const ReadOptions& options);

/// For someone with cubes in hand, if `ReadResult::pairs_only`.
std::string handedness_warning(const OptionWording& wording);

}  // namespace insanity
