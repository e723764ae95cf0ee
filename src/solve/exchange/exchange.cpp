#include "solve/exchange/exchange.hpp"

#include <fmt/format.h>

#include "encoders/encoder.hpp"
#include "insanity/dimacs.hpp"
#include "insanity/files.hpp"
#include "puzzle/rules.hpp"
#include "sat/external_solver.hpp"
#include "sat/solver_output.hpp"
#include "sat/writers.hpp"
#include "search/walk/cut.hpp"
#include "support/names.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

/// Checks the options, and settles whether symmetry is broken.
std::unique_ptr<Encoder> encoder_for(const Puzzle& puzzle, EncodeOptions& options) {
  const Encoding encoding = encoding_for(puzzle.shape(), options.encoding);
  check_encoding(puzzle.shape(), encoding, options.format);
  options.break_symmetry = options.break_symmetry && encoding.breaks_symmetry() && !puzzle.ruled();
  return make_encoder(
      puzzle, encoding,
      {.break_symmetry = options.break_symmetry, .partial = is_maxsat(options.format)});
}

std::vector<std::string> header_of(const Puzzle& puzzle, const Encoder& encoder,
                                   const EncodeOptions& options) {
  std::vector<std::string> lines = encoder.comments();
  lines.insert(lines.begin() + 1,
               fmt::format("version {}, puzzle_hash {}", INSANITY_VERSION, puzzle_hash(puzzle)));
  if (!options.origin.empty()) lines.insert(lines.begin() + 1, printable(options.origin));
  for (const Rule& rule : puzzle.rules()) lines.push_back(describe(rule));
  if (is_maxsat(options.format)) {
    lines.push_back(fmt::format("variable {} + c is true when cube c is stacked, a soft clause",
                                encoder.primary_variables()));
  }
  lines.push_back(fmt::format("variables above {} are auxiliary, and decoding ignores them",
                              encoder.primary_variables()));
  lines.emplace_back(options.break_symmetry
                         ? "symmetry is broken at cube 1; to add constraints, use --no-symmetry"
                         : "no symmetry is broken");
  return lines;
}

void write_formula(std::ostream& out, const Puzzle& puzzle, const Encoder& encoder,
                   const EncodeOptions& options, bool projected, const Budget& budget) {
  sat::Document document{.formula = encoder,
                         .format = options.format,
                         .comments = header_of(puzzle, encoder, options),
                         .xor_lines = options.xor_lines,
                         .projected = projected};
  if (options.format == FormulaFormat::icnf) document.parts = cut_formula(puzzle, options, budget);
  (sat::is_linear(options.format) ? sat::write_linear : sat::write_dimacs)(out, document, budget);
}

std::vector<Result> decode_models(const Puzzle& puzzle, std::istream& solver_output,
                                  const DecodeOptions& options, bool all) {
  const Stopwatch watch;
  const std::string text = read_text(solver_output, options.source, max_answer_bytes);
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
    throw InputError(options.source, "it is empty, and so not a SAT solver's answer");
  }
  const auto encoder = make_encoder(puzzle, options.encoding);
  auto answer = sat::parse_solver_output(text, encoder->primary_variables(), options.source);
  // No other formula of ours has a cost, and its file's name may have chosen the format.
  DecodeOptions told = options;
  if (answer.cost > 0U) told.format = FormulaFormat::wcnf;
  if (!all || answer.verdict != sat::Verdict::satisfiable || answer.listed.empty())
    answer.listed = {answer.model};
  std::vector<Result> results;
  const bool optimal = answer.optimal;
  try {
    for (sat::Model& model : answer.listed) {
      answer.optimal = optimal && &model == &answer.listed.back();
      answer.model = std::move(model);
      results.push_back(result_of(puzzle, *encoder, told, answer, "the solver"));
      results.back().seconds = watch.seconds();
    }
    return results;
  } catch (const MisfitModel& misfit) {
    throw InputError(options.source,
                     fmt::format("{} does not fit this puzzle in the '{}' encoding: {}; is it cut "
                                 "short, or for another puzzle, {} or {}?",
                                 all ? fmt::format("model {}", results.size() + 1) : "the model",
                                 name_of(encoding_for(puzzle.shape(), options.encoding)),
                                 misfit.what(), mention("encoding"), mention("format")));
  }
}

}  // namespace

FormulaFormat formula_format_for(std::string_view file_name, std::optional<FormulaFormat> asked) {
  const std::string ending = format_ending(file_name);
  for (const std::string_view name : names_of(FormulaFormat())) {
    if (!asked && ending == fmt::format(".{}", name))
      asked = parse_name<FormulaFormat>(name, "format");
  }
  const FormulaFormat format = asked.value_or(FormulaFormat::cnf);
  require_fitting_name(file_name, fmt::format("a formula in the {} format", name_of(format)),
                       {fmt::format(".{}", sat::extension_of(format)),
                        format == FormulaFormat::cnf ? ".dimacs" : ""});
  return format;
}

FormulaFormat format_read_by(const std::vector<std::string>& solver) {
  return solver.empty() ? FormulaFormat::cnf : sat::ExternalSolver(solver).format();
}

void encode(std::ostream& out, const Puzzle& puzzle, const EncodeOptions& options) {
  require_use(options.xor_lines, "xor_lines", "format", options.format, FormulaFormat::cnf);
  require_use(options.parts.has_value(), "parts", "format", options.format, FormulaFormat::icnf);
  if (options.parts) require_within("parts", *options.parts, 1, most_subtrees);
  const bool plain = options.format == FormulaFormat::cnf;
  EncodeOptions settled = options;
  const auto encoder = encoder_for(puzzle, settled);
  write_formula(out, puzzle, *encoder, settled, plain, Budget());
}

Result decode(const Puzzle& puzzle, std::istream& solver_output, const DecodeOptions& options) {
  return decode_models(puzzle, solver_output, options, false).front();
}

std::vector<Result> decode_all(const Puzzle& puzzle, std::istream& solver_output,
                               const DecodeOptions& options) {
  return decode_models(puzzle, solver_output, options, true);
}

Result run_external_sat(const Puzzle& puzzle, const SolveOptions& options, const Budget& budget) {
  const sat::ExternalSolver solver(options.solver);
  EncodeOptions formula{.encoding = options.encoding, .format = solver.format()};
  const auto encoder = encoder_for(puzzle, formula);
  // A solver would not eliminate the variables of a projection.
  const sat::Answer answer = solver.run(
      [&](std::ostream& out) { write_formula(out, puzzle, *encoder, formula, false, budget); },
      encoder->primary_variables(), budget);
  const std::string name = "the solver " + quote(options.solver.front());
  try {
    return result_of(puzzle, *encoder, {.encoding = options.encoding, .format = solver.format()},
                     answer, name);
  } catch (const MisfitModel& misfit) {
    throw CheckError(fmt::format("{} gave a false model: {}", name, misfit.what()));
  }
}

}  // namespace insanity
