#pragma once

#include <cstdint>
#include <string_view>

#include "insanity/puzzle.hpp"

// The constants of the certificate format, which docs/proofs.md specifies.
namespace insanity::proof {

inline constexpr std::string_view magic = "insanity proof ";
inline constexpr std::string_view version = "1\n";

enum class Step : std::uint8_t { close, split, view, weigh, parity, keep };

inline constexpr std::string_view obstacle_magic = "insanity obstacle ";
inline constexpr std::string_view obstacle_version = "1\n";

enum class ObstacleStep : std::uint8_t { close, split, store };

inline constexpr std::size_t max_stored_towers = 4096;

inline constexpr std::string_view subset_magic = "insanity subset ";
inline constexpr std::string_view subset_version = "1\n";

/// Small enough that no sum over 10 million pieces of 12 sides leaves 64 bits.
inline constexpr std::int64_t max_weight = std::int64_t{1} << 34;
inline constexpr std::size_t max_cut_nodes = 1 << 22;

/// The shape's position that a certificate calls `side`. Of four sides, 0 and 1 are opposite.
inline std::size_t position_of(const Shape& shape, std::size_t side) {
  return shape.face_count() == 4 && (side == 1 || side == 2) ? 3 - side : side;
}

/// A set of one piece's rotations, with a bit for each.
using Mask = std::uint32_t;

}  // namespace insanity::proof
