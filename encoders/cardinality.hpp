#pragma once

#include <span>
#include <vector>

#include "sat/cnf.hpp"

namespace insanity {

/// Adds clauses that hold when from `least` to `most` of the literals are true. A literal that is
/// listed twice counts twice. For a fixed `most`, the clauses are linear in the literals.
void add_count_between(sat::ClauseSink& sink, std::span<const sat::Lit> lits, std::size_t least,
                       std::size_t most);

/// Adds to a sink of parities that the number of true literals is odd, or else even.
void add_parity(sat::ClauseSink& sink, std::vector<sat::Lit> lits, bool odd);

/// Adds clauses that cannot hold, without the empty clause that some tools reject.
void add_contradiction(sat::ClauseSink& sink);

}  // namespace insanity
