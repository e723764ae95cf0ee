#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "insanity/formats.hpp"

namespace insanity {

/// For each column of a file, the face of the cube that it gives.
using FaceOrder = std::array<std::uint8_t, 6>;

inline constexpr FaceOrder pairs_order{0, 1, 2, 3, 4, 5};

struct FacePreset {
  std::string_view name;
  FaceOrder order;
};

inline constexpr std::array<FacePreset, 4> face_presets{{{"pairs", pairs_order},
                                                         {"ring", {0, 3, 1, 2, 4, 5}},
                                                         {"cap", {4, 0, 3, 1, 2, 5}},
                                                         {"cross", {4, 2, 0, 3, 5, 1}}}};

/// Ends a line of the plain format whose names could pass for a header or for punctuation.
inline constexpr std::string_view cube_mark = " # a cube";

/// The sign of punctuation that ends a name, or a blank.
inline char final_punctuation(std::string_view name) {
  return std::string_view(",;.)]").find(name.back()) == std::string_view::npos ? ' ' : name.back();
}

/// The face that a word names, in any case. `up` and `down` are the top and the bottom.
std::optional<std::uint8_t> face_named(std::string_view word);

/// The face that cubers call F, B, L, R, U or D.
std::optional<std::uint8_t> face_of_initial(std::string_view word);

std::string_view face_name(std::uint8_t face);

/// Reads the value of `ReadOptions::faces`: a preset, or six face names with commas between them.
FaceOrder parse_face_order(std::string_view text, const std::string& place = mention("faces"));

/// The face names, with blanks between them.
std::string describe(std::span<const std::uint8_t> order);

}  // namespace insanity
