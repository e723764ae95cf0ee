#pragma once

#include <memory>

#include "encoders/encoder.hpp"
#include "puzzle/pair_graph.hpp"

namespace insanity {

/// A variable for each edge and role: front-back, left-right or hidden. It takes a graph, so that
/// engines can use it on a part of a puzzle, or with edges already hidden.
std::unique_ptr<Encoder> make_pairs_encoder(PairGraph graph);

}  // namespace insanity
