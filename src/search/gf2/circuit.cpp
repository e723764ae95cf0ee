#include "search/gf2/circuit.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

namespace insanity::gf2 {
namespace {

constexpr std::uint32_t none = UINT32_MAX;
/// How many gates ahead their wires are fetched, so that misses of the cache overlap.
constexpr std::size_t gates_ahead = 40;

/// A variable and the equation that defines it. An input has no equation, and an output no
/// variable.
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
    for (std::size_t settled = 0; const auto equation = shortest();) {
      budget.check_rarely(++settled);
      const bool defines = unknowns_[*equation] == 1;
      settle({.variable = first_unknown(defines ? *equation : most_useful(*equation)),
              .equation = defines ? *equation : none});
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

  [[nodiscard]] std::uint32_t first_unknown(std::uint32_t equation) const {
    return *std::ranges::find_if(equations_[equation],
                                 [&](std::uint32_t variable) { return !known_[variable]; });
  }

  /// How many unknowns follow from one of this equation's, through equations that have two.
  std::size_t reach_of(std::uint32_t equation) {
    constexpr std::size_t enough = 32;
    reached_.assign(1, first_unknown(equation));
    for (std::size_t next = 0; next < std::min(reached_.size(), enough); ++next) {
      for (const std::uint32_t use : uses_[reached_[next]]) {
        if (unknowns_[use] != 2) continue;
        for (const std::uint32_t variable : equations_[use]) {
          if (!known_[variable] && std::ranges::find(reached_, variable) == reached_.end())
            reached_.push_back(variable);
        }
      }
    }
    return reached_.size();
  }

  /// Of this equation and the latest few with two unknowns, the one whose input defines the most,
  /// as in the decoder of Raptor codes. Looking at more costs more than the smaller core saves.
  std::uint32_t most_useful(std::uint32_t equation) {
    constexpr std::size_t rivals = 4;
    std::vector<std::uint32_t>& queue = waiting_[1];
    std::size_t best = reach_of(equation);
    for (std::size_t seen = 0, at = queue.size(); seen < rivals && at-- > 0;) {
      if (unknowns_[queue[at]] != 2) {
        queue[at] = queue.back();
        queue.pop_back();
        continue;
      }
      ++seen;
      const std::size_t reach = reach_of(queue[at]);
      if (reach > best) std::swap(equation, queue[at]);
      best = std::max(best, reach);
    }
    return equation;
  }

  void settle(Step step) {
    steps_.push_back(step);
    known_[step.variable] = true;
    for (const std::uint32_t equation : uses_[step.variable]) {
      if (--unknowns_[equation] == 0 && equation != step.equation)
        steps_.push_back({.variable = none, .equation = equation});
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
  std::vector<std::uint32_t> reached_;
};

}  // namespace

Circuit::Circuit(const Groups& equations, std::size_t variable_count, const Budget& budget)
    : value_of_(variable_count, none) {
  const std::vector<Step> steps = Peeler(equations, variable_count).run(budget);
  for (const Step& step : steps) {
    if (step.variable != none && step.equation == none)
      value_of_[step.variable] = static_cast<std::uint32_t>(input_count_++);
  }
  gates_.reserve(equations.size());
  std::vector<std::uint32_t> outputs;
  for (const Step& step : steps) {
    if (step.equation == none) continue;
    const std::uint32_t value = add_gate(equations[step.equation]);
    if (step.variable == none) {
      outputs.push_back(value);
    } else {
      value_of_[step.variable] = value;
    }
  }
  share_wires(outputs);
}

/// Sums the variables that have a value so far. A long sum adds gates for its first terms.
std::uint32_t Circuit::add_gate(std::span<const std::uint32_t> variables) {
  const auto zero = static_cast<std::uint32_t>(input_count_);
  const auto begin_gate = [&](std::uint32_t first) {
    gates_.push_back(
        {{first, zero, zero, zero}, static_cast<std::uint32_t>(zero + 1 + gates_.size())});
  };
  begin_gate(zero);
  std::size_t filled = 0;
  for (const std::uint32_t variable : variables) {
    if (value_of_[variable] == none) continue;
    if (filled == gates_.back().terms.size()) {
      begin_gate(gates_.back().sum);
      filled = 1;
    }
    gates_.back().terms[filled++] = value_of_[variable];
  }
  return gates_.back().sum;
}

/// Register allocation: a value's wire is free again after its last use. That halves the wires that
/// are read at random, and so the misses of the cache.
void Circuit::share_wires(std::span<const std::uint32_t> outputs) {
  const auto zero = static_cast<std::uint32_t>(input_count_);
  std::vector<std::uint32_t> wire_of(zero + 1 + gates_.size(), none);
  std::iota(wire_of.begin(), wire_of.begin() + zero + 1, 0);
  std::vector<std::uint32_t> free;
  wire_count_ = zero + 1;
  const auto claim = [&](std::uint32_t value) {
    if (wire_of[value] != none) return wire_of[value];
    if (free.empty()) free.push_back(wire_count_++);
    wire_of[value] = free.back();
    free.pop_back();
    return wire_of[value];
  };
  // Backward, a value's last use is met first. The outputs get their wires once all are counted.
  for (const std::uint32_t output : outputs) wire_of[output] = zero;
  for (std::size_t at = gates_.size(); at-- > 0;) {
    Gate& gate = gates_[at];
    gate.sum = claim(gate.sum);
    if (gate.sum != zero) free.push_back(gate.sum);
    for (std::uint32_t& term : gate.terms) term = claim(term);
  }
  for (const std::uint32_t output : outputs) gates_[output - zero - 1].sum = wire_count_++;
  output_count_ = outputs.size();
}

// Each value's gate sums the gates that it went into. Here the outputs are those of the inputs.
Circuit Circuit::transposed() const {
  const std::size_t first_gate = input_count_ + 1;
  const std::size_t first_output = wire_count_ - output_count_;
  const Groups users(first_gate + gates_.size(), [&](auto add) {
    std::vector<std::size_t> value_on(wire_count_);
    std::iota(value_on.begin(), value_on.end(), 0);
    for (std::size_t value = first_gate; const Gate& gate : gates_) {
      for (const std::uint32_t term : gate.terms) {
        if (term != input_count_) add(value_on[term], value);
      }
      value_on[gate.sum] = value++;
    }
  });
  Circuit other;
  other.input_count_ = output_count_;
  other.value_of_.assign(users.size(), none);
  other.gates_.reserve(gates_.size() + input_count_ - std::min(output_count_, input_count_));
  std::vector<std::uint32_t> outputs(input_count_, none);
  for (std::size_t value = users.size(); value-- > first_gate;) {
    const Gate& gate = gates_[value - first_gate];
    other.value_of_[value] = gate.sum >= first_output
                                 ? static_cast<std::uint32_t>(gate.sum - first_output)
                                 : other.add_gate(users[value]);
    for (const std::uint32_t term : gate.terms) {
      if (term < input_count_ && users[term].front() == value && outputs[term] == none)
        outputs[term] = other.add_gate(users[term]);
    }
  }
  for (std::uint32_t& output : outputs) output = output == none ? other.add_gate({}) : output;
  other.value_of_ = {};
  other.value_of_.shrink_to_fit();
  other.share_wires(outputs);
  return other;
}

void Circuit::evaluate(const Gate& gate, std::span<Wire> wires) {
  const auto [a, b, c, d] = gate.terms;
  wires[gate.sum] = wires[a] ^ wires[b] ^ wires[c] ^ wires[d];
}

void Circuit::forward(std::span<Wire> wires) const {
  wires[input_count_] = Wire{};
  const std::span gates(gates_);
  for (std::size_t gate = 0; gate < gates.size(); ++gate) {
    for (const std::uint32_t wire : gates[std::min(gate + gates_ahead, gates.size() - 1)].terms)
      __builtin_prefetch(&wires[wire]);
    // The gates are read once, and should not push the wires out of the cache.
    __builtin_prefetch(&gates[std::min(gate + (3 * gates_ahead), gates.size() - 1)], 0, 0);
    evaluate(gates[gate], wires);
  }
}

Basis Circuit::variables(Basis inputs) const {
  std::vector<Wire> wires(wire_count());
  std::vector<Word> values;
  values.reserve(input_count_ + 1 + gates_.size());
  for (std::vector<Word>& slice : inputs.slices) {
    std::ranges::transform(slice, wires.begin(), [](Word word) { return Wire{word, 0}; });
    values = slice;
    values.push_back(0);
    for (const Gate& gate : gates_) {
      evaluate(gate, wires);
      values.push_back(wires[gate.sum][0]);
    }
    slice.resize(value_of_.size());
    std::ranges::transform(value_of_, slice.begin(),
                           [&](std::uint32_t value) { return values[value]; });
  }
  return inputs;
}

}  // namespace insanity::gf2
