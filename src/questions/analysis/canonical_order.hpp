#pragma once

#include <vector>

#include "support/budget.hpp"
#include "support/groups.hpp"

namespace insanity {

/// The vertices of an undirected graph in an order that is the same, up to the graph's symmetries,
/// however they were numbered. They are of several kinds, which are never mixed: `kind_ends` gives
/// the number of vertices up to the end of each. Uses Traces, from nauty.
std::vector<int> canonical_order(const Groups& neighbors, const std::vector<std::size_t>& kind_ends,
                                 const Budget& budget);

}  // namespace insanity
