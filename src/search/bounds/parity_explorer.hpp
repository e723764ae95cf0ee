#pragma once

#include <functional>
#include <memory>

#include "search/bounds/degree_bounds.hpp"
#include "search/gf2/kernel.hpp"
#include "support/budget.hpp"

namespace insanity {

using KernelFinder = std::function<decltype(gf2::find_kernel)>;

/// Tries only the few solutions of the `ParityEquations`. It takes the plain explorer's nodes,
/// but splits none. Gives null where the equations leave too much open.
///
/// Of a very large system it finds only the probable solutions. Unless `each_once`, it then goes
/// on with the plain explorer, and so stays complete, but may repeat itself.
std::unique_ptr<Explorer> make_parity_explorer(const PairGraph& graph, const DegreeBounds& bounds,
                                               bool each_once, const Budget& budget,
                                               const KernelFinder& find = gf2::find_kernel);

/// A tracer cannot follow that one. This one branches, and names the equations that contradict each
/// other wherever some do. Its options are the edges' numbers plus the number of edges.
std::unique_ptr<Explorer> make_traced_parity_explorer(const PairGraph& graph, DegreeBounds bounds,
                                                      bool by_parity);

}  // namespace insanity
