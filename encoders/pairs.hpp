#pragma once

#include <memory>

#include "encoders/encoder.hpp"
#include "puzzle/pair_graph.hpp"

namespace insanity {

/// A variable for each edge and role: front-back, left-right or hidden. It takes a graph, so that
/// engines can use it on a part of a puzzle, or with edges already hidden.
std::unique_ptr<Encoder> make_pairs_encoder(PairGraph graph, Scope scope = {});

/// Roles 0 and 1 are the two axes.
inline constexpr unsigned hidden_role = 2;

inline sat::Lit has_role(EdgeId edge, unsigned role) {
  return sat::Lit(static_cast<std::int32_t>((3 * edge) + role + 1));
}

}  // namespace insanity
