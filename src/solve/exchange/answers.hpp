#pragma once

#include <string>

#include "encoders/encoder.hpp"
#include "insanity/dimacs.hpp"

namespace insanity {

/// What an outside `solver` answered: a verified tower, or its claim. Throws `MisfitModel`.
Result result_of(const Puzzle& puzzle, const Encoder& encoder, const DecodeOptions& options,
                 const sat::Answer& answer, const std::string& solver);

}  // namespace insanity
