
#include "insanity/error.hpp"
#include "insanity/reduce.hpp"
#include "io/stored_result.hpp"
#include "make/reductions/gadgets.hpp"
#include "support/text.hpp"

namespace insanity {

struct Reduction::State {
  explicit State(std::unique_ptr<SourceProblem> source)
      : problem(std::move(source)), choices(problem->build(gadgets)), puzzle(gadgets.finish()) {}

  std::unique_ptr<SourceProblem> problem;
  Gadgets gadgets;
  std::vector<Term> choices;
  Puzzle puzzle;
};

Reduction::Reduction(Problem problem, std::istream& in, const std::string& source)
    : state_(std::make_shared<State>((problem == Problem::cnf ? parse_cnf : parse_exact_cover)(
          read_text(in, source), source))) {}

const Puzzle& Reduction::puzzle() const {
  return state_->puzzle;
}

std::vector<bool> Reduction::lift(const Tower& tower) const {
  if (const auto fault = find_fault(state_->puzzle, tower)) {
    throw InputError("this is no tower of the reduced puzzle: " + *fault);
  }
  std::vector<bool> values;
  values.reserve(state_->choices.size());
  for (const Term choice : state_->choices) values.push_back(state_->gadgets.value(choice, tower));
  if (const auto fault = state_->problem->find_fault(values)) {
    throw CheckError("a lifted solution failed its check: " + *fault);
  }
  return values;
}

Lifted Reduction::lift(std::istream& result, const std::string& source) const {
  const StoredResult stored = read_result(puzzle(), result, source);
  if (!stored.tower.empty()) return {.status = Status::solved, .values = lift(stored.tower)};
  if (!stored.has_tower && !stored.foreign) {
    if (stored.status == "unknown") return {};
    if (stored.status == "unsolvable" && stored.sized) return {.status = Status::unsolvable};
  }
  throw InputError(source, "this is no result for the puzzle that the problem reduces to" +
                               (stored.fault ? ": " + *stored.fault : ""));
}

}  // namespace insanity
