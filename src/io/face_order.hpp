#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "insanity/puzzle.hpp"

namespace insanity {

/// For each column of a file, the face of the cube that it gives.
using FaceOrder = std::array<std::uint8_t, 6>;

inline constexpr FaceOrder pairs_order{0, 1, 2, 3, 4, 5};

/// The face that a word names, in any case. `up` and `down` are the top and the bottom.
std::optional<std::uint8_t> face_named(std::string_view word);

/// The face that cubers call F, B, L, R, U or D.
std::optional<std::uint8_t> face_of_initial(std::string_view word);

std::string_view face_name(std::uint8_t face);

/// The order of six face names. Throws `InputError`, which starts with `place`, for anything else.
FaceOrder order_of_names(std::span<const std::string_view> words, const std::string& place);

/// Reads the value of `--faces`: a preset, or six face names with commas between them.
FaceOrder parse_face_order(std::string_view text);

/// Reads a shape's name. Throws `InputError`, which starts with `place`, for anything else.
Shape parse_shape(std::string_view text, const std::string& place);

/// The first line of the plain format.
std::string header_of(const Shape& shape);

/// The face names, with blanks between them.
std::string describe(const FaceOrder& order);

}  // namespace insanity
