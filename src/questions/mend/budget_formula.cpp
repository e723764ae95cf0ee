#include "questions/mend/budget_formula.hpp"

#include <algorithm>
#include <map>

namespace insanity::mend {
namespace {

using sat::Lit;

/// So many new variables, each implied by the next: a number in unary.
std::vector<Lit> unary_number(sat::ClauseSink& sink, std::size_t digits) {
  std::vector<Lit> number;
  while (number.size() < digits) {
    number.push_back(sink.add_variables(1));
    if (number.size() > 1) sink.add({~number.back(), number[number.size() - 2]});
  }
  return number;
}

void append(std::vector<Lit>& list, const std::vector<Lit>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

}  // namespace

Lit BudgetFormula::takes(std::size_t piece, Option option) const {
  return Lit(static_cast<std::int32_t>((piece * placements_.left_out()) + option + 1));
}

/// Lists a literal for each face that can be in a slot, and after the slots, that can show a color.
void BudgetFormula::add_piece(sat::ClauseSink& sink, std::size_t piece,
                              std::vector<Lits>& lists) const {
  Lits options;
  // By the list, and by how many faces the option has put there before.
  std::map<std::pair<std::size_t, std::size_t>, Lits> causes;
  for (Option option = 0; option < placements_.left_out(); ++option) {
    options.push_back(takes(piece, option));
    std::map<std::size_t, std::size_t> earlier;
    placements_.for_each_slot(piece, option, [&](std::size_t slot) {
      for (const std::size_t list : {slot, placements_.slots() + (slot / placements_.groups())})
        causes[{list, earlier[list]++}].push_back(options.back());
    });
  }
  sink.add_count(options, 1, 1);
  std::map<Lits, Lit> known;
  for (const auto& [place, any] : causes) {
    if (!known.contains(any)) {
      const Lit lit = known.emplace(any, sink.add_variables(1)).first->second;
      for (const Lit option : options)
        sink.add({~option, std::ranges::count(any, option) > 0 ? lit : ~lit});
      Lits clause = any;
      clause.push_back(~lit);
      sink.add(clause);
    }
    lists[place.first].push_back(known.at(any));
  }
}

// A slot's faces, less its excess and plus its vacancies, fill its room. Counting the vacancies is
// implied, but a solver would have to find that out by the pigeonhole principle.
void BudgetFormula::add_clauses(sat::ClauseSink& sink) const {
  const std::size_t colors = placements_.colors();
  const auto room = static_cast<std::size_t>(placements_.room());
  std::vector<Lits> lists(placements_.slots() + colors);
  for (std::size_t piece = 0; piece < placements_.pieces(); ++piece) add_piece(sink, piece, lists);
  for (Option option = 0; option < placements_.left_out(); ++option) {
    if (first_of(placements_.showing_same(option)) != option) sink.add({~takes(0, option)});
  }
  Lits excesses;
  Lits vacancies;
  for (Color color = 0; color < colors; ++color) {
    Lits& of_color = lists[placements_.slots() + color];
    std::size_t total = 0;
    for (std::size_t group = 0; group < placements_.groups(); ++group) {
      Lits& lits = lists[(color * placements_.groups()) + group];
      Lits slack = unary_number(sink, room);
      const Lits excess =
          unary_number(sink, std::min(most_cost_, lits.size() - std::min(lits.size(), room)));
      if (!excess.empty()) sink.add({~excess.front(), ~slack.front()});
      append(vacancies, slack);
      append(excesses, excess);
      for (const Lit digit : excess) slack.push_back(~digit);
      append(lits, slack);
      append(of_color, slack);
      sink.add_count(lits, room + excess.size(), room + excess.size());
      total += room + excess.size();
    }
    sink.add_count(of_color, total, total);
  }
  sink.add_count(excesses, 0, most_cost_);
  const std::size_t capacity = (room * placements_.slots()) + most_cost_;
  const std::size_t faces = placements_.pieces() * placements_.shape().side_count();
  if (capacity < faces) sink.add_contradiction();
  // A larger count takes many clauses, and with so much to spare it forces nothing.
  constexpr std::size_t most_counted_vacancies = 64;
  const std::size_t spare = capacity - std::min(capacity, faces);
  if (spare <= most_counted_vacancies) sink.add_count(vacancies, 0, spare);
}

Layout BudgetFormula::read_layout(const sat::Model& model) const {
  Layout layout(placements_.pieces());
  for (std::size_t piece = 0; piece < layout.size(); ++piece) {
    while (layout[piece] + 1 < placements_.left_out() && !model.holds(takes(piece, layout[piece])))
      ++layout[piece];
  }
  return layout;
}

}  // namespace insanity::mend
