#include "insanity/formula.hpp"

#include <utility>

#include "encoders/pairs.hpp"
#include "encoders/rotations.hpp"
#include "sat/cnf.hpp"
#include "solve/exchange/exchange.hpp"
#include "support/names.hpp"

namespace insanity {
namespace {

void require_index(std::size_t index, std::size_t count, std::string_view noun) {
  if (index >= count)
    throw InputError(fmt::format("there is no {} {}: they are 0 to {}", noun, index, count - 1));
}

sat::Model model_of(std::span<const Literal> literals, std::size_t variables) {
  if (!literals.empty() && literals.back() == 0) literals = literals.first(literals.size() - 1);
  sat::Model model(variables);
  std::vector<bool> given(variables + 1);
  for (const std::int64_t literal : literals) {
    if (literal == 0) throw InputError("the model has a 0 before its end, and 0 is no literal");
    if (std::cmp_greater(std::abs(literal), variables)) continue;
    const sat::Lit lit(static_cast<Literal>(literal));
    if (given[lit.variable()] && !model.holds(lit))
      throw InputError(fmt::format("the model has both {} and {}", literal, -literal));
    given[lit.variable()] = true;
    if (!lit.negated()) model.set_true(lit.variable());
  }
  return model;
}

}  // namespace

Formula::Formula(Puzzle puzzle, const EncodeOptions& options)
    : puzzle_(std::move(puzzle)),
      encoding_(encoding_for(puzzle_.shape(), options.encoding)),
      break_symmetry_(options.break_symmetry && encoding_.breaks_symmetry() && !puzzle_.ruled()),
      primary_variables_(make_encoder(puzzle_, encoding_)->primary_variables()) {
  if (options.format != FormulaFormat::cnf || options.xor_lines)
    throw InputError("a formula in memory is plain cnf; the other formats can only be written");
}

std::optional<Formula::Cnf> Formula::build(const Limits& limits) const {
  const Budget budget(limits);
  std::vector<Literal> literals;
  sat::ClauseCounter list(budget, [&](std::span<const sat::Lit> clause) {
    for (const sat::Lit lit : clause) literals.push_back(lit.dimacs());
    literals.push_back(0);
  });
  try {
    make_encoder(puzzle_, encoding_, {.break_symmetry = break_symmetry_})->write_to(list);
  } catch (const Stopped&) {
    return std::nullopt;
  }
  return Cnf{.variables = list.variable_count(), .literals = std::move(literals)};
}

void Formula::require(Encoding::Base base, const char* call) const {
  if ((encoding_.base == Encoding::pairs) != (base == Encoding::pairs))
    throw InputError(mention(call) + " needs " + mention("encoding", name_of(base)));
}

Literal Formula::rotated(std::size_t cube, std::size_t rotation) const {
  require(Encoding::orientation, "rotated");
  require_index(cube, puzzle_.cube_count(), "piece");
  require_index(rotation, puzzle_.shape().rotation_count(), "rotation");
  return has_rotation(puzzle_.shape(), cube, static_cast<Rotation>(rotation)).dimacs();
}

Literal Formula::on_axis(std::size_t cube, std::size_t pair, std::size_t axis) const {
  require(Encoding::pairs, "on_axis");
  require_index(cube, puzzle_.cube_count(), "piece");
  require_index(pair, 3, "pair");
  require_index(axis, 3, "axis");
  return has_role(edge_id(cube, static_cast<Slot>(pair)), static_cast<unsigned>(axis)).dimacs();
}

Clause Formula::showing(std::size_t cube, std::size_t position, Color color) const {
  require(Encoding::orientation, "showing");
  if (break_symmetry_) {
    throw InputError(
        fmt::format("{} needs {}, or the rule could fit only towers that were left out",
                    mention("showing"), mention("break_symmetry", "false")));
  }
  require_index(cube, puzzle_.cube_count(), "piece");
  require_index(position, puzzle_.shape().face_count(), "position");
  require_index(color, puzzle_.color_count(), "color");
  Clause clause;
  for (std::size_t rotation = 0; rotation < puzzle_.shape().rotation_count(); ++rotation) {
    if (puzzle_.color_at(cube, static_cast<Rotation>(rotation), position) == color)
      clause.push_back(rotated(cube, rotation));
  }
  return clause;
}

// Every tower has as many true primary variables, so no other has all of these.
Clause Formula::blocking(std::span<const Literal> model) const {
  static_cast<void>(decode(model));
  const sat::Model values = model_of(model, primary_variables_);
  Clause clause;
  for (Literal variable = 1; std::cmp_less_equal(variable, primary_variables_); ++variable) {
    if (values.holds(sat::Lit(variable))) clause.push_back(-variable);
  }
  return clause;
}

Result Formula::decode(std::span<const Literal> model) const {
  const sat::Answer answer{.verdict = sat::Verdict::satisfiable,
                           .model = model_of(model, primary_variables_)};
  try {
    return result_of(puzzle_, *make_encoder(puzzle_, encoding_), {}, answer, "the solver");
  } catch (const MisfitModel& misfit) {
    throw InputError(std::string("the model does not fit this formula: ") + misfit.what());
  }
}

}  // namespace insanity
