#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "insanity/analysis.hpp"
#include "insanity/makers.hpp"
#include "insanity/mend.hpp"
#include "insanity/reduce.hpp"
#include "insanity/search.hpp"

// Each question's answer as JSON and in words, as docs/commands.md shows them.
namespace insanity {

class JsonWriter;

struct TableStyle {
  /// Paint the sides with terminal codes.
  bool colored = false;
  /// Leave out the middle of a long tower, and say how to get it.
  bool shortened = false;
};

/// It refers to what it was made of, which must outlive it. Writing it throws `CheckError` for a
/// tower that the verifier rejects.
struct Answer {
  /// The members of its object, for a front end that adds its own.
  std::function<void(JsonWriter&)> add_members;
  std::function<void(std::ostream&, TableStyle)> write_text;
  /// False if a limit left it unknown, or not proved to be the best.
  bool final = true;
  /// Whether it refutes what was to be found or checked.
  bool negative = false;

  /// One object on one line.
  void write_json(std::ostream& out) const;
};

Answer answer_of(const Puzzle& puzzle, const Result& result, bool with_stats = false);
Answer answer_of(const Puzzle& puzzle, const Counts& counts);
/// Requires that the whole puzzle is decided. One that is `in_list` takes one line of text.
Answer answer_of(const Puzzle& puzzle, const Obstacle& obstacle, bool in_list = false);
Answer answer_of(const Puzzle& puzzle, const Tallest& best, const TallestOptions& options);
Answer answer_of(const Puzzle& puzzle, const Repainting& best);
Answer answer_of(const Puzzle& puzzle, const GameResult& game);
/// For a student. In text, long lists are cut short.
Answer answer_of(const Puzzle& puzzle, const GraphMethod& method);
/// `by_flips` says that they are from `fewest_flips`.
Answer answer_of(const Puzzle& puzzle, const Moves& moves, bool by_flips = false);
Answer answer_of(const Puzzle& first, const Puzzle& second,
                 const std::optional<Likeness>& likeness);
Answer answer_of(const Census& census);
Answer answer_of(const Estimate& size, const EstimateOptions& options);
Answer answer_of(Problem problem, const Lifted& lifted);
Answer answer_of_survey(const std::vector<std::uint64_t>& positions);
/// For what `verify_solution` gives.
Answer answer_of_verify(const std::optional<std::string>& fault);
/// For what a `ProofChecker` gives.
Answer answer_of_check(const Puzzle& puzzle, const std::optional<std::string>& fault,
                       const std::vector<std::size_t>& obstacle,
                       const std::vector<std::size_t>& subset = {});

/// A row for each cube, with the sides first. Throws `CheckError` if the tower is not valid.
void write_tower_table(std::ostream& out, const Puzzle& puzzle, const Tower& tower,
                       TableStyle style = {});

/// Writes an obstacle as a puzzle of its own, under a comment that says what was proved of it.
void write_obstacle(std::ostream& out, const Puzzle& puzzle, const Obstacle& obstacle);

/// More members for a page that draws the graph method: the graph's layout, and the clashes.
void add_lesson(JsonWriter& json, const Puzzle& puzzle, const GraphMethod& method);

/// Factors that share the edge of one cube, so that no two of them make a tower.
struct Clash {
  std::vector<std::size_t> factors;
  std::size_t cube = 0;
  /// Such as "factors 1 and 2 share R-G of cube 3".
  std::string words{};
};

/// More factors would teach nothing new.
inline constexpr std::size_t most_shown_factors = 12;

/// If there is no tower: a few that have each two of the shown factors between them.
std::vector<Clash> list_clashes(const Puzzle& puzzle, const GraphMethod& method);

}  // namespace insanity
