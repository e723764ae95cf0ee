#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "insanity/puzzle.hpp"

// Cubes for constraints of the form "exactly two of these four literals are true".
// docs/complexity.md has the proof. Stored towers are lifted by building the same cubes again, so
// their order and their names are a file format.
namespace insanity {

struct Term {
  std::uint32_t variable = 0;
  bool negated = false;

  Term operator~() const { return {.variable = variable, .negated = !negated}; }
};

class Gadgets {
 public:
  /// Exchanging the axes negates every variable, so values are read relative to this one.
  static constexpr Term false_term{};

  Gadgets();

  /// A variable that no constraint uses costs no cubes.
  Term add_variable(std::string name);

  /// Cuts a long constraint into threes, with each cut a new variable and its negation, and
  /// requires two of each three and a `fourth`, which is a new free variable if unset. Pads with
  /// false.
  void require_chain(std::vector<Term> terms, std::optional<Term> fourth, const std::string& name);

  /// Ends the building.
  Puzzle finish();

  /// The variable's value in a tower of that puzzle; false if it is unused.
  [[nodiscard]] bool value(Term variable, const Tower& tower) const;

 private:
  /// The cubes of a variable's uses form a ring, tied together by link colors.
  struct Ring {
    std::string name;
    std::uint32_t uses = 0;
    std::size_t first_cube = 0;
    std::size_t last_cube = 0;
    Color first_link = 0;
  };

  void require_two_of(const std::array<Term, 4>& terms, const std::string& name);
  Color add_color(std::string name);
  void add_cube(Color front, Color back, Color left, Color right);

  std::vector<Ring> rings_;
  std::vector<Color> faces_;
  std::vector<std::string> names_;
};

/// A problem whose solution is a truth value for each of its choices.
class SourceProblem {
 public:
  virtual ~SourceProblem() = default;

  /// Adds constraints that hold exactly for its solutions, and returns a variable for each choice.
  virtual std::vector<Term> build(Gadgets& gadgets) const = 0;

  /// Checks values against the problem as it was read, without the gadgets.
  [[nodiscard]] virtual std::optional<std::string> find_fault(
      const std::vector<bool>& values) const = 0;
};

/// These throw `InputError` with `source`, the line and the cause.
std::unique_ptr<SourceProblem> parse_cnf(std::string_view text, const std::string& source);
std::unique_ptr<SourceProblem> parse_exact_cover(std::string_view text, const std::string& source);

}  // namespace insanity
