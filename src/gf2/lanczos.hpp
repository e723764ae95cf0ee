#pragma once

#include <optional>
#include <vector>

#include "gf2/circuit.hpp"

namespace insanity::gf2 {

/// Like `kernel_within` on all inputs, in linear memory. Every vector is in the kernel, but they
/// span it only with high probability.
std::optional<std::vector<Word>> probable_kernel(const Circuit& circuit, const Budget& budget);

}  // namespace insanity::gf2
