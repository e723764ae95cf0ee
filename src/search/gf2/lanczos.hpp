#pragma once

#include "search/gf2/circuit.hpp"

namespace insanity::gf2 {

/// Like `kernel_within` on all inputs, in linear memory. Every vector is in the kernel, but they
/// span it only with high probability.
Basis probable_kernel(const Circuit& circuit, const Budget& budget);

}  // namespace insanity::gf2
