#include "puzzle/refutation.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace insanity {
namespace {

class Wording {
 public:
  explicit Wording(const Puzzle& puzzle)
      : puzzle_(puzzle), piece_(piece_name(puzzle)), sides_(puzzle.shape().side_count()) {}

  std::string operator()(TooFewColors /*cause*/) const {
    return fmt::format("too few colors: each side of {} needs as many, and there {} only {}",
                       count_of(puzzle_.cube_count(), piece_),
                       puzzle_.color_count() == 1 ? "is" : "are",
                       count_of(puzzle_.color_count(), "color"));
  }

  std::string operator()(const RareColor& cause) const {
    const std::string shortage =
        cause.faces < sides_ ? fmt::format("color {} is on only {}", name(cause.color),
                                           count_of(cause.faces, "face"))
                             : fmt::format("at most {} of color {} can show at once",
                                           count_of(cause.showable, "face"), name(cause.color));
    return fmt::format("{}, but each of the {} sides must show it", shortage, sides_);
  }

  std::string operator()(const CommonColor& cause) const {
    return fmt::format(
        "however they are turned, {} show color {} at least {} times, but there are only {} sides",
        list_of(cause.cubes, piece_), name(cause.color), cause.shown, sides_);
  }

  std::string operator()(TooFewFaces cause) const {
    return fmt::format(
        "the sides need {}, but with no color shown more than {} times, at most {} can show",
        count_of(sides_ * puzzle_.cube_count(), "face"), sides_, cause.showable);
  }

  std::string operator()(const HallSet& cause) const {
    return fmt::format(
        "{}{} have only {} between them, and each side needs {}",
        cause.without_dead_edges ? "without the pairs of faces that must stay hidden, " : "",
        list_of(cause.cubes, piece_), count_of(cause.cubes.size() - 1, "color"),
        cause.cubes.size());
  }

  std::string operator()(ForcedConflict /*cause*/) const {
    return "the pairs that must be hidden leave some color shown too often or too seldom";
  }

  std::string operator()(const RuleClash& cause) const {
    const std::string pieces = list_of(cause.pieces, piece_);
    if (cause.pieces.size() == 1) return pieces + " cannot be turned as they say";
    return fmt::format("{} would both show {} on one side, {}", pieces, quote(cause.rule.color),
                       cause.rule.side);
  }

  std::string operator()(CompleteSearch cause) const {
    return fmt::format("a complete search{} ruled out every way to turn the {}s",
                       cause.shards == 0 ? "" : " in " + count_of(cause.shards, "shard"), piece_);
  }

  std::string operator()(const SolverClaim& cause) const {
    return cause.solver + " claims that the formula is unsatisfiable; this was not checked";
  }

 private:
  [[nodiscard]] std::string name(Color color) const { return quote(puzzle_.color_name(color)); }

  const Puzzle& puzzle_;
  std::string_view piece_;
  std::size_t sides_;
};

}  // namespace

Evidence evidence_of(const Refutation& refutation) {
  const auto* search = std::get_if<CompleteSearch>(&refutation.cause);
  const bool by_sat = search != nullptr ? search->engine == Engine::sat
                                        : std::holds_alternative<SolverClaim>(refutation.cause);
  return by_sat ? Evidence::claim : Evidence::argument;
}

std::string describe(const Refutation& refutation, const Puzzle& puzzle) {
  std::string cause = std::visit(Wording(puzzle), refutation.cause);
  if (!refutation.part.empty()) {
    cause = fmt::format("for {}, which can show no color that the others can, {}",
                        list_of(refutation.part, piece_name(puzzle)), cause);
  }
  return puzzle.ruled() ? "no tower obeys the rules: " + cause : cause;
}

}  // namespace insanity
