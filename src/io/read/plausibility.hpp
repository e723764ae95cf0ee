#pragma once

#include "io/read/arrangements.hpp"
#include "io/read/reading.hpp"

namespace insanity::layouts {

/// Names the colors of an arrangement, and checks that it leaves nothing out that could be a piece
/// and takes in nothing that could be a title. Throws `Misfit`.
Reading make_reading(const Arranged& arranged, const Shape& shape, Splitting splitting,
                     bool has_header);

}  // namespace insanity::layouts
