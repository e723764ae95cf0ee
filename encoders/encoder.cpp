#include "encoders/encoder.hpp"

#include <algorithm>
#include <utility>

#include "encoders/pairs.hpp"
#include "encoders/rotations.hpp"
#include "puzzle/pieces.hpp"
#include "sat/writers.hpp"

namespace insanity {

std::vector<sat::Lit> stacked_variables(std::size_t primary_variables, std::size_t cubes) {
  std::vector<sat::Lit> lits;
  lits.reserve(cubes);
  for (std::size_t cube = 1; cube <= cubes; ++cube)
    lits.emplace_back(static_cast<std::int32_t>(primary_variables + cube));
  return lits;
}

Encoding encoding_for(const Shape& shape, std::optional<Encoding> encoding) {
  return encoding.value_or(shape.is_cube() ? Encoding::pairs : Encoding::orientation);
}

std::string name_of(const Encoding& encoding) {
  std::string name(name_of(encoding.base));
  if (encoding.at_most_one) name.append("+").append(name_of(*encoding.at_most_one));
  return name + (encoding.at_least_one ? "+at-least-one" : "") +
         (encoding.no_symmetry ? "+no-symmetry" : "");
}

Encoding parse_encoding(std::string_view text, const std::string& place) {
  Encoding encoding = parse_name<Encoding::Base>(text.substr(0, text.find('+')), place);
  for (std::string_view rest = text; rest.find('+') < rest.size();) {
    rest.remove_prefix(rest.find('+') + 1);
    const std::string_view option = rest.substr(0, rest.find('+'));
    const auto methods = names_of(AtMostOne());
    if (option == "at-least-one" || option == "no-symmetry") {
      (option == "at-least-one" ? encoding.at_least_one : encoding.no_symmetry) = true;
    } else if (std::ranges::count(methods, option) == 0) {
      throw InputError(fmt::format("{}: the option {} is not one of {}, at-least-one, no-symmetry",
                                   place, quote(option), fmt::join(methods, ", ")));
    } else if (std::exchange(encoding.at_most_one, parse_name<AtMostOne>(option, place))) {
      throw InputError(
          fmt::format("{}: {} names two ways to say at-most-one; choose one", place, quote(text)));
    }
  }
  return encoding;
}

void check_encoding(const Shape& shape, Encoding encoding, FormulaFormat format) {
  const auto refuse = [&](std::string_view cause) {
    throw InputError(
        fmt::format("{} makes no sense, since {}", mention("encoding", name_of(encoding)), cause));
  };
  if (encoding.base == Encoding::pairs) require_pair_graph(shape, "the pairs encoding");
  if (encoding.base == Encoding::pairs && (encoding.at_most_one || encoding.at_least_one))
    refuse("pairs counts a color to two on each axis, and has no at-most-one for it");
  if (encoding.at_most_one && sat::is_linear(format))
    refuse(fmt::format("{} states at-most-one as it is, with no clauses", name_of(format)));
  if (encoding.at_least_one && is_maxsat(format))
    refuse("a side may lack a color in MaxSAT, where pieces are left out");
}

std::unique_ptr<Encoder> make_encoder(const Puzzle& puzzle, std::optional<Encoding> encoding,
                                      Scope scope) {
  const Encoding own = encoding_for(puzzle.shape(), encoding);
  check_encoding(puzzle.shape(), own, FormulaFormat::cnf);
  scope.break_symmetry = scope.break_symmetry && own.breaks_symmetry() && !puzzle.ruled();
  if (own.base != Encoding::pairs) return make_rotation_encoder(puzzle, own, scope);
  return make_pairs_encoder(PairGraph(puzzle), scope);
}

}  // namespace insanity
