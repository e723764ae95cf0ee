#include "solve/exchange/exchange.hpp"

#include <fmt/format.h>

#include "puzzle/finding.hpp"
#include "puzzle/pieces.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

Tower verified_tower(const Puzzle& puzzle, const Encoder& encoder, const sat::Model& model) {
  Tower tower = encoder.read_tower(model);
  if (const auto fault = find_fault(puzzle, tower)) throw MisfitModel(*fault);
  return tower;
}

/// The blocks of variables that are not all false are a model for the puzzle of those cubes.
Stack read_stack(const Puzzle& puzzle, const Encoder& encoder, std::optional<Encoding> encoding,
                 const sat::Model& model) {
  const std::size_t block = encoder.primary_variables() / puzzle.cube_count();
  Stack stack;
  sat::Model packed(encoder.primary_variables());
  for (std::size_t index = 0; index < encoder.primary_variables(); ++index) {
    if (!model.holds(sat::Lit(static_cast<std::int32_t>(index + 1)))) continue;
    if (stack.cubes.empty() || stack.cubes.back() != index / block)
      stack.cubes.push_back(index / block);
    packed.set_true(
        static_cast<std::uint32_t>(((stack.cubes.size() - 1) * block) + (index % block) + 1));
  }
  if (stack.cubes.empty()) return stack;
  const Puzzle part = select_cubes(puzzle, stack.cubes);
  try {
    stack.rotations = verified_tower(part, *make_encoder(part, encoding), packed);
  } catch (const MisfitModel& misfit) {
    throw MisfitModel(fmt::format("counting only the cubes that it stacks, {}", misfit.what()));
  }
  return stack;
}

Result claimed_unsolvable(const Puzzle& puzzle, const std::string& solver) {
  return result_of(unsolvable(Engine::sat, {SolverClaim{solver}}), puzzle);
}

Result tallest_result(const Puzzle& puzzle, Stack stack, const sat::Answer& answer,
                      const std::string& solver) {
  const std::size_t left_out = puzzle.cube_count() - stack.cubes.size();
  if (left_out == 0)
    return {.status = Status::solved, .tower = std::move(stack.rotations), .engine = Engine::sat};
  // A model that is cut short would otherwise pass for an optimum that is too low.
  if (answer.optimal && (stack.cubes.empty() || answer.cost.value_or(left_out) != left_out)) {
    throw MisfitModel(fmt::format("it leaves out {}, which is not the optimum that it states",
                                  count_of(left_out, piece_name(puzzle))));
  }
  Result result = answer.optimal ? claimed_unsolvable(puzzle, solver)
                                 : Result{.engine = Engine::sat, .cause = Cause::gave_up};
  result.reason = fmt::format("{} stacked {} of {}, and {}", solver, stack.cubes.size(),
                              count_of(puzzle.cube_count(), piece_name(puzzle)),
                              answer.optimal ? "claims that no more can be stacked"
                                             : "has not shown that no more can be stacked");
  result.partial = std::move(stack);
  return result;
}

}  // namespace

Result result_of(const Puzzle& puzzle, const Encoder& encoder, const DecodeOptions& options,
                 const sat::Answer& answer, const std::string& solver) {
  if (answer.verdict == sat::Verdict::unknown)
    return {.reason = solver + " stopped without an answer",
            .engine = Engine::sat,
            .cause = Cause::gave_up};
  const bool unsatisfiable = answer.verdict == sat::Verdict::unsatisfiable;
  if (is_maxsat(options.format)) {
    if (unsatisfiable) throw MisfitModel("it says unsatisfiable, which no wcnf of a puzzle is");
    return tallest_result(puzzle, read_stack(puzzle, encoder, options.encoding, answer.model),
                          answer, solver);
  }
  if (unsatisfiable) return claimed_unsolvable(puzzle, solver);
  return {.status = Status::solved,
          .tower = verified_tower(puzzle, encoder, answer.model),
          .engine = Engine::sat};
}

}  // namespace insanity
