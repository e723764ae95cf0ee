#include "gf2/circuit.hpp"

#include <algorithm>
#include <optional>

namespace insanity::gf2 {
namespace {

constexpr std::uint32_t none = UINT32_MAX;

/// A variable, and the equation that defines it, or `none` for an input.
struct Step {
  std::uint32_t variable;
  std::uint32_t equation;
};

class Peeler {
 public:
  Peeler(const Groups& equations, std::size_t variable_count)
      : equations_(equations),
        uses_(variable_count,
              [&](auto add) {
                for (std::size_t equation = 0; equation < equations.size(); ++equation) {
                  for (const std::uint32_t variable : equations[equation]) add(variable, equation);
                }
              }),
        known_(variable_count) {
    for (std::uint32_t equation = 0; equation < equations.size(); ++equation) {
      unknowns_.push_back(static_cast<std::uint32_t>(equations[equation].size()));
      enqueue(equation);
    }
  }

  std::vector<Step> run(const Budget& budget) && {
    while (const auto equation = shortest()) {
      budget.check_rarely(steps_.size() + 1);
      const bool defines = unknowns_[*equation] == 1;
      settle({.variable = most_useful_unknown(*equation), .equation = defines ? *equation : none});
    }
    for (std::uint32_t variable = 0; variable < known_.size(); ++variable) {
      if (!known_[variable]) steps_.push_back({.variable = variable, .equation = none});
    }
    return std::move(steps_);
  }

 private:
  void enqueue(std::uint32_t equation) {
    const std::size_t count = unknowns_[equation];
    if (count > 0) waiting_[std::min(count, waiting_.size()) - 1].push_back(equation);
  }

  /// An entry in a queue is stale if its equation is done: a shorter one would have come first.
  std::optional<std::uint32_t> shortest() {
    for (auto& queue : waiting_) {
      while (!queue.empty()) {
        const std::uint32_t equation = queue.back();
        queue.pop_back();
        if (unknowns_[equation] > 0) return equation;
      }
    }
    return std::nullopt;
  }

  /// The one that is in the most nearly finished equations.
  [[nodiscard]] std::uint32_t most_useful_unknown(std::uint32_t equation) const {
    std::uint32_t best = none;
    std::uint32_t best_score = 0;
    for (const std::uint32_t variable : equations_[equation]) {
      if (known_[variable]) continue;
      if (unknowns_[equation] == 1) return variable;
      std::uint32_t score = 1;
      for (const std::uint32_t use : uses_[variable])
        score += 256U >> std::min(2 * unknowns_[use], 8U);
      if (score > best_score) best = variable;
      best_score = std::max(score, best_score);
    }
    return best;
  }

  void settle(Step step) {
    steps_.push_back(step);
    known_[step.variable] = true;
    for (const std::uint32_t equation : uses_[step.variable]) {
      --unknowns_[equation];
      enqueue(equation);
    }
  }

  const Groups& equations_;
  Groups uses_;
  std::vector<bool> known_;
  std::vector<std::uint32_t> unknowns_;
  /// Equations with 1, 2, 3 and more unknowns.
  std::array<std::vector<std::uint32_t>, 4> waiting_;
  std::vector<Step> steps_;
};

}  // namespace

Circuit::Circuit(const Groups& equations, std::size_t variable_count, const Budget& budget)
    : wire_of_(variable_count, none) {
  const std::vector<Step> steps = Peeler(equations, variable_count).run(budget);
  for (const Step& step : steps) {
    if (step.equation == none) wire_of_[step.variable] = static_cast<std::uint32_t>(input_count_++);
  }
  std::vector<bool> used(equations.size());
  for (const Step& step : steps) {
    if (step.equation == none) continue;
    used[step.equation] = true;
    const Gate gate = gate_for(equations[step.equation]);
    wire_of_[step.variable] = static_cast<std::uint32_t>(wire_count());
    gates_.push_back(gate);
  }
  std::vector<Gate> outputs;
  for (std::size_t equation = 0; equation < equations.size(); ++equation) {
    if (!used[equation]) outputs.push_back(gate_for(equations[equation]));
  }
  output_count_ = outputs.size();
  gates_.insert(gates_.end(), outputs.begin(), outputs.end());
}

/// Sums the variables that have a wire so far. A long sum adds gates for its first terms.
Circuit::Gate Circuit::gate_for(std::span<const std::uint32_t> variables) {
  const auto zero = static_cast<std::uint32_t>(input_count_);
  Gate gate{zero, zero, zero, zero};
  std::size_t filled = 0;
  for (const std::uint32_t variable : variables) {
    if (wire_of_[variable] == none) continue;
    if (filled == gate.size()) {
      gates_.push_back(gate);
      gate = {static_cast<std::uint32_t>(wire_count() - 1), zero, zero, zero};
      filled = 1;
    }
    gate[filled++] = wire_of_[variable];
  }
  return gate;
}

void Circuit::forward(std::span<Word> wires) const {
  std::size_t wire = input_count_;
  wires[wire] = 0;
  for (const auto [a, b, c, d] : gates_) wires[++wire] = wires[a] ^ wires[b] ^ wires[c] ^ wires[d];
}

void Circuit::backward(std::span<Word> wires) const {
  std::ranges::fill(wires.first(wire_count() - output_count_), 0);
  for (std::size_t gate = gates_.size(); gate-- > 0;) {
    const Word value = wires[input_count_ + 1 + gate];
    for (const std::uint32_t wire : gates_[gate]) wires[wire] ^= value;
  }
}

std::vector<Word> Circuit::variables(std::vector<Word> inputs) const {
  inputs.resize(wire_count());
  forward(inputs);
  std::vector<Word> values(wire_of_.size());
  std::ranges::transform(wire_of_, values.begin(),
                         [&](std::uint32_t wire) { return inputs[wire]; });
  return values;
}

}  // namespace insanity::gf2
