#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "presolve/presolve.hpp"
#include "prove/script.hpp"
#include "search/explorer.hpp"

namespace insanity::proof {

/// A part of a puzzle that is to be refuted: its search, and what that search's words mean in the
/// whole puzzle. Safe to share between threads.
class Subject {
 public:
  virtual ~Subject() = default;

  [[nodiscard]] virtual std::unique_ptr<Explorer> explore() const = 0;
  /// How many cases keep each small enough to hold in memory, without making the cut slow.
  [[nodiscard]] virtual std::size_t case_count() const = 0;
  [[nodiscard]] virtual Choice choice_of(EdgeId edge) const = 0;
  /// For each of the part's colors, the puzzle's.
  [[nodiscard]] virtual std::span<const Color> colors() const = 0;

  /// Writes a refutation of what the search has selected, or else gives a tower of the part.
  virtual std::optional<Tower> finish(const Selection& selection, Script& script,
                                      const Budget& budget) const = 0;
};

/// These write to `root` the steps that the search starts from. The arguments must outlive them.
std::unique_ptr<Subject> make_cube_subject(const Puzzle& puzzle, const Part& part, Script& root,
                                           const Budget& budget);
std::unique_ptr<Subject> make_prism_subject(const Part& part, Script& root);

}  // namespace insanity::proof
