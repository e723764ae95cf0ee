#include "encoders/encoder.hpp"

#include <fmt/format.h>

#include "encoders/orientation.hpp"
#include "encoders/pairs.hpp"
#include "insanity/dimacs.hpp"
#include "insanity/error.hpp"
#include "puzzle/finding.hpp"
#include "puzzle/pieces.hpp"
#include "sat/dimacs_writer.hpp"
#include "sat/solver_output.hpp"
#include "support/names.hpp"
#include "support/text_input.hpp"

namespace insanity {

Encoding encoding_for(const Shape& shape, std::optional<Encoding> encoding) {
  return encoding.value_or(shape.is_cube() ? Encoding::pairs : Encoding::orientation);
}

std::unique_ptr<Encoder> make_encoder(const Puzzle& puzzle, std::optional<Encoding> encoding) {
  if (encoding_for(puzzle.shape(), encoding) == Encoding::orientation)
    return make_orientation_encoder(puzzle);
  require_cubes(puzzle.shape(), "the pairs encoding");
  return make_pairs_encoder(PairGraph(puzzle));
}

Result result_of(const Puzzle& puzzle, const Encoder& encoder, const sat::Answer& answer,
                 const std::string& solver) {
  if (answer.verdict == sat::Verdict::unknown)
    return {.reason = solver + " stopped without an answer", .engine = Engine::sat};
  if (answer.verdict == sat::Verdict::unsatisfiable)
    return result_of(unsolvable(Engine::sat, {SolverClaim{solver}}), puzzle);
  Tower tower = encoder.read_tower(answer.model);
  if (const auto fault = find_fault(puzzle, tower)) throw MisfitModel(*fault);
  return {.status = Status::solved, .tower = std::move(tower), .engine = Engine::sat};
}

void encode(std::ostream& out, const Puzzle& puzzle, const EncodeOptions& options) {
  sat::write_dimacs(out, *make_encoder(puzzle, options.encoding), options.xor_lines, Budget());
}

Result decode(const Puzzle& puzzle, std::istream& solver_output, const DecodeOptions& options) {
  const Stopwatch watch;
  const std::string text = read_text(solver_output, options.source, max_answer_bytes);
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
    throw InputError(options.source + ": it is empty, and so not a SAT solver's answer");
  }
  const auto encoder = make_encoder(puzzle, options.encoding);
  const auto answer = sat::parse_solver_output(text, encoder->primary_variables(), options.source);
  try {
    Result result = result_of(puzzle, *encoder, answer, "the solver");
    result.seconds = watch.seconds();
    return result;
  } catch (const MisfitModel& misfit) {
    throw InputError(fmt::format(
        "{}: the model does not fit this puzzle in the '{}' encoding: {}; is it cut short, or "
        "for another puzzle or --encoding?",
        options.source, name_of(encoding_for(puzzle.shape(), options.encoding)), misfit.what()));
  }
}

}  // namespace insanity
