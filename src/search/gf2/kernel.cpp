#include "search/gf2/kernel.hpp"

#include <bit>

namespace insanity::gf2 {
namespace {

/// M4RI cannot be interrupted, and takes a few tenths of a second here.
constexpr std::size_t max_dense_inputs = 8192;

Kernel canonical(std::vector<Word> forms) {
  struct Pivot {
    Word old_form;
    Word new_form;
  };
  std::vector<Pivot> pivots;
  for (Word& form : forms) {
    Word rest = form;
    form = 0;
    for (const Pivot& pivot : pivots) {
      if ((rest & std::bit_floor(pivot.old_form)) == 0) continue;
      rest ^= pivot.old_form;
      form ^= pivot.new_form;
    }
    if (rest == 0) continue;
    const Word choice = Word{1} << pivots.size();
    pivots.push_back({.old_form = rest, .new_form = form ^ choice});
    form = choice;
  }
  return {.forms = std::move(forms), .choices = static_cast<unsigned>(pivots.size())};
}

void unit_vectors(std::size_t slice, std::span<Word> inputs) {
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    inputs[input] = input / 64 == slice ? Word{1} << (input % 64) : 0;
  }
}

bool is_dense(const Circuit& circuit) {
  return circuit.input_count() <= max_dense_inputs;
}

Basis kernel_of(const Circuit& circuit, const Budget& budget) {
  return is_dense(circuit) ? kernel_within(circuit, circuit.input_count(), unit_vectors)
                           : probable_kernel(circuit, budget);
}

}  // namespace

std::optional<Kernel> find_kernel(Groups equations, std::size_t variable_count,
                                  bool must_be_complete, const Budget& budget) {
  if (variable_count > equations.size() + 64) return std::nullopt;
  const Circuit circuit(equations, variable_count, budget);
  equations = Groups();
  if (!is_dense(circuit) && must_be_complete) return std::nullopt;
  Basis inputs = kernel_of(circuit, budget);
  if (inputs.dimensions > 64) return std::nullopt;
  Kernel kernel = canonical(std::move(circuit.variables(std::move(inputs)).slices.front()));
  kernel.complete = is_dense(circuit);
  return kernel;
}

std::optional<Basis> find_solutions(const Groups& equations, std::size_t variable_count,
                                    std::size_t most_dimensions, const Budget& budget) {
  if (variable_count > equations.size() + most_dimensions) return std::nullopt;
  const Circuit circuit(equations, variable_count, budget);
  Basis inputs = kernel_of(circuit, budget);
  if (inputs.dimensions > most_dimensions) return std::nullopt;
  return circuit.variables(std::move(inputs));
}

}  // namespace insanity::gf2
