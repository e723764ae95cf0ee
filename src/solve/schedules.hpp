#pragma once

#include <array>
#include <memory>
#include <set>

#include "search/presolve/presolve.hpp"
#include "solve/engines/decider.hpp"

// Which methods get a puzzle, and how much of the time. It must outlive the decider.
namespace insanity {

struct Bookmark;

/// The methods of `auto`, as its statistics name them.
inline constexpr auto method_names = std::to_array<std::string_view>(
    {"presolve", "graph", "cover", "sat", "beliefs", "equations", "local search", "quotient"});

/// Some of `method_names`.
using Methods = std::set<std::string_view>;

/// The methods that `SolveOptions::without` names. Throws `InputError` if a name is none's.
Methods methods_named(const std::vector<std::string>& names);

/// Beliefs, with a SAT solver on the whole formula behind them.
std::unique_ptr<Decider> make_infer_portfolio(const PairGraph& graph, std::uint64_t seed);

/// All methods that suit one part, but for those that it goes `without`. The bookmark is for
/// the search, and may be null.
std::unique_ptr<Decider> make_auto_portfolio(const Part& part, std::uint64_t seed,
                                             const Methods& without, Bookmark* bookmark);

}  // namespace insanity
