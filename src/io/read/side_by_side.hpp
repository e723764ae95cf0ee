#pragma once

#include <span>
#include <vector>

#include "io/read/tokens.hpp"

// Pieces that stand side by side are restacked, one below another, for the arrangements to read.
namespace insanity::layouts {

/// Restacks the rows that a heading or their labels mark as running across several pieces, unless
/// they name their faces. Throws `Misfit` if they do not make whole pieces.
std::vector<Row> stack_columns(std::vector<Row> rows, std::size_t faces);

/// Restacks nets that stand side by side with no heading. Throws `Misfit` if there are none.
std::vector<Row> stack_nets(std::span<const Row> rows);

}  // namespace insanity::layouts
