#pragma once

#include "insanity/generate.hpp"

namespace insanity {

/// Throws `InputError` for a size that is out of range, or an option that the family does not take.
void check_options(const GenerateOptions& options);

}  // namespace insanity
