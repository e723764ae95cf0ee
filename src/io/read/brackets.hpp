#pragma once

#include <vector>

#include "io/read/tokens.hpp"

namespace insanity::layouts {

/// Takes the brackets out of the rows. Where they and not the lines give the structure, as in JSON
/// or Python, each innermost list that can hold a piece becomes a row. Throws `Misfit`.
std::vector<Row> resolve_brackets(std::vector<Row> rows, std::size_t faces_per_piece);

}  // namespace insanity::layouts
