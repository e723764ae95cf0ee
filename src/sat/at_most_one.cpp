#include <cmath>

#include "insanity/error.hpp"
#include "sat/cnf.hpp"

namespace insanity::sat {
namespace {

using Lits = std::span<const Lit>;

/// Up to here, pairwise clauses are fewer than those of a recursive method.
constexpr std::size_t few_lits = 5;

void add_pairwise(ClauseSink& sink, Lits lits) {
  if (lits.size() > UINT16_MAX)
    throw InputError(
        "pairwise clauses for one color would be billions; add +sequential to the encoding");
  for (std::size_t second = 1; second < lits.size(); ++second) {
    for (const Lit first : lits.first(second)) sink.add({~first, ~lits[second]});
  }
}

/// Sinz's counter (CP 2005): a variable after each literal says that one so far is true.
void add_sequential(ClauseSink& sink, Lits lits) {
  for (std::size_t at = 0; at + 1 < lits.size(); ++at) {
    const Lit so_far = sink.add_variables(1);
    sink.add({~lits[at], so_far});
    if (at > 0) sink.add({~Lit(so_far.dimacs() - 1), so_far});
    sink.add({~so_far, ~lits[at + 1]});
  }
}

/// Klieber and Kwon (CFV 2007): each three have a commander, and at most one of those is true.
void add_commander(ClauseSink& sink, Lits lits) {
  std::vector<Lit> commanders;
  for (std::size_t first = 0; first < lits.size(); first += 3) {
    const Lits group = lits.subspan(first, std::min<std::size_t>(3, lits.size() - first));
    std::vector clause{~commanders.emplace_back(sink.add_variables(1))};
    add_pairwise(sink, group);
    for (const Lit lit : group) sink.add({~clause.emplace_back(lit), commanders.back()});
    sink.add(clause);
  }
  sink.add_at_most_one(commanders, AtMostOne::commander);
}

/// Chen (ModRef 2010): the literals fill a grid, and at most one row and one column are in use.
void add_product(ClauseSink& sink, Lits lits) {
  const auto width = static_cast<std::size_t>(std::ceil(std::sqrt(lits.size())));
  std::vector<Lit> rows;
  std::vector<Lit> columns;
  for (std::size_t at = 0; at < lits.size(); ++at) {
    if (at % width == 0) rows.push_back(sink.add_variables(1));
    if (at < width) columns.push_back(sink.add_variables(1));
    sink.add({~lits[at], rows.back()});
    sink.add({~lits[at], columns[at % width]});
  }
  sink.add_at_most_one(rows, AtMostOne::product);
  sink.add_at_most_one(columns, AtMostOne::product);
}

}  // namespace

void ClauseSink::add_at_most_one(Lits lits, AtMostOne method) {
  if (method == AtMostOne::sequential) {
    add_sequential(*this, lits);
  } else if (method == AtMostOne::pairwise || lits.size() <= few_lits) {
    add_pairwise(*this, lits);
  } else {
    (method == AtMostOne::commander ? add_commander : add_product)(*this, lits);
  }
}

}  // namespace insanity::sat
