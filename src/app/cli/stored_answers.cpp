#include "app/cli/undecided.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "insanity/error.hpp"
#include "insanity/formats.hpp"
#include "support/decompressed.hpp"
#include "support/text.hpp"

// A stored answer is known by phrases of its JSON or its text. Releases have written these, so a
// new wording needs a further phrase here. One that is misjudged is at worst moved: only a blank
// answer, or a worse one that is tied to the puzzle, is ever dropped.
namespace insanity::cli {
namespace {

/// About 100,000 rows of a tower, which take a few tenths of a second to compare.
constexpr std::size_t opening_bytes = 16 << 20;

using Phrases = std::vector<std::string_view>;

struct Form {
  /// Empty for a blank answer.
  std::string_view question;
  Phrases marks;
  /// What stands before its size and before its bound. An answer that lacks them is final.
  Phrases size{};
  Phrases bound{};
  /// Whether a larger size is better, or a smaller one.
  double sign = 1;
};

/// The first that fits counts.
const std::vector<Form>& forms() {
  static const Phrases height{R"("height": )", "\ntallest tower: ", "\ntallest start: "};
  static const Phrases upper{R"("upper_bound": )", "none has more than "};
  static const Phrases lower{R"("lower_bound": )", " at least "};
  static const std::vector<Form> all{
      {"solve shard", {" holds no tower; 'merge'"}},
      {"solve", {"has not shown that no more can be stacked"}, {" stacked "}},
      {"",
       {R"("status": "unknown")", "\nunknown: ", "\nunknown\n", "\ns UNKNOWN\n",
        "\n4. It is not known", R"({"nodes": null)"}},
      {"explain", {R"("all_factors": )", "\n1. The graph."}},
      {"solve", {R"("status": ")", "\nsolved: ", "\nunsolvable: ", "\ntower "}},
      {"count", {R"("arrangements": )", "\narrangements: "}},
      {"obstacle",
       {R"("smallest": )", "\nobstacle of ", "\nno obstacle: "},
       {R"("size": )", "\nobstacle of "},
       lower,
       -1},
      {"obstacle", {"\n# An obstacle; "}, {}, lower, -1},
      {"tallest start", {R"("in_order": true)", "\ntallest start: "}, height, upper},
      {"tallest tower", {R"("in_order": false)", "\ntallest tower: "}, height, upper},
      {"tallest", {R"("height": )"}, height, upper},
      {"repaint", {R"("repaints": )", "\nrepaint "}, {R"("repaints": )", "\nrepaint "}, lower, -1},
      {"game", {R"("winner": )", "\ndraw: ", " player wins: "}},
      {"worst", {R"("worst": )", "\nthe worst position is "}},
      {"moves",
       {R"("fewest": false)", "not proved to be the fewest"},
       {R"("moves": )", "\n"},
       {},
       -1},
      {"moves", {R"("turns": [)", "and no fewer will do"}},
      {"estimate",
       {R"("bundles": )", "\nthe whole "},
       {R"("bundles": )", "standard error, from "}}};
  return all;
}

/// What follows the first of the phrases that is in the text.
std::optional<std::string_view> after(std::string_view text, const Phrases& phrases) {
  for (const std::string_view phrase : phrases) {
    if (const std::size_t at = text.find(phrase); at != std::string_view::npos)
      return text.substr(at + phrase.size());
  }
  return std::nullopt;
}

std::optional<double> number_after(std::string_view text, const Phrases& phrases) {
  text = after(text, phrases).value_or("");
  std::string digits(text.substr(0, text.find_first_not_of("0123456789,")));
  std::erase(digits, ',');
  return parse_number<double>(digits);
}

/// Compares the rows of a tower, or of a puzzle that was written, with a puzzle's pieces.
struct RowTally {
  void add(std::size_t number, std::span<const std::string_view> colors) {
    ++rows;
    const Shape& shape = puzzle.shape();
    misfit = misfit || number - 1 >= puzzle.cube_count() || colors.size() != shape.face_count();
    if (misfit) return;
    std::size_t fewest = colors.size();
    for (Rotation rotation = 0; rotation < shape.rotation_count() && fewest > 0; ++rotation) {
      std::size_t others = 0;
      for (std::size_t position = 0; const std::string_view color : colors) {
        if (color != puzzle.color_name(puzzle.color_at(number - 1, rotation, position++))) ++others;
      }
      fewest = std::min(fewest, others);
    }
    repaints += static_cast<double>(fewest);
  }

  void add_json(std::string_view line) {
    const auto json = nlohmann::ordered_json::parse(line, nullptr, false);
    if (!json.contains("tower")) return;
    for (const auto& row : json.at("tower")) {
      if (!row.contains("cube") || !row.at("cube").is_number_unsigned()) continue;
      std::vector<std::string_view> colors;
      for (const auto& color : row.contains("sides") ? row.at("sides") : row) {
        if (color.is_string()) colors.emplace_back(color.get_ref<const std::string&>());
      }
      add(row.at("cube"), colors);
    }
  }

  /// A table has each piece's number first, an obstacle last, and a mended puzzle has none.
  void add_text(std::string_view text) {
    const std::size_t faces = puzzle.shape().face_count();
    const std::string header = header_of(puzzle.shape());
    std::vector<std::string_view> words;
    bool in_table = false;
    Lines lines(text);
    while (const auto line = lines.next()) {
      split(*line, " ", words);
      if (words.size() < faces) {
        in_table = false;
      } else if (as_puzzle) {
        const auto origin =
            words.size() > faces ? parse_number<std::size_t>(words.back()) : std::nullopt;
        add(origin.value_or(rows + 1), std::span(words).first(faces));
      } else if (in_table) {
        add(parse_number<std::size_t>(words[0]).value_or(0), std::span(words).subspan(1));
      } else {
        in_table =
            words.back() == puzzle.shape().position_names().back() && words.size() == faces + 1;
      }
      as_puzzle = as_puzzle || *line == header;
    }
  }

  const Puzzle& puzzle;
  std::size_t rows = 0;
  double repaints = 0;
  bool misfit = false;
  bool as_puzzle = false;
};

/// Without a hash, the sizes or the rows may still show that it is for another puzzle.
void tie_to_puzzle(StoredAnswer& answer, std::string_view text, const Puzzle& puzzle, bool whole) {
  if (const auto hash = after(text, {R"("puzzle_hash": ")", " puzzle_hash ", "\ninsanity proof 1\n",
                                     "\ninsanity obstacle 1\n", "\ninsanity subset 1\n"})) {
    answer.same_puzzle = hash->starts_with(puzzle_hash(puzzle));
    return;
  }
  RowTally tally{.puzzle = puzzle};
  if (text.starts_with("\n{")) {
    tally.add_json(text.substr(0, text.find('\n', 1)));
  } else if (whole) {
    tally.add_text(text);
  }
  if (tally.as_puzzle && answer.question.empty()) {
    if (tally.rows == puzzle.cube_count())
      answer = {.question = "repaint", .merits = {-tally.repaints}};
    return;
  }
  if (tally.as_puzzle) answer.merits[0] = -static_cast<double>(tally.rows);
  const double repaints = answer.question == "repaint" ? -answer.merits[0] : 0;
  const auto cubes =
      number_after(text, {R"("cubes": )", "\nsolved: ", "\nunsolvable: ", "\nunknown: "});
  // An answer under rules always has a hash.
  if (puzzle.ruled() || tally.misfit || tally.repaints > repaints ||
      (cubes && *cubes != static_cast<double>(puzzle.cube_count()))) {
    answer.same_puzzle = false;
  } else if (answer.question == "solve" && tally.rows >= puzzle.cube_count()) {
    answer.same_puzzle = true;
  }
}

/// The text starts with a line break, so that a phrase can ask for the start of a line.
StoredAnswer read_answer(std::string_view text) {
  const auto form = std::ranges::find_if(
      forms(), [&](const Form& one) { return after(text, one.marks).has_value(); });
  if (form == forms().end()) return {.blank = trimmed(text, " \r\n").empty()};
  const auto merit = [&](const Phrases& phrases) {
    const auto number = number_after(text, phrases);
    return number ? form->sign * *number : HUGE_VAL;
  };
  StoredAnswer answer{.question = std::string(form->question), .blank = form->question.empty()};
  const bool reducible =
      after(text, {R"("minimal": false)", "\nnot proved smallest", "; not proved smallest"})
          .has_value();
  // A bound is better the nearer it is, so it counts the other way.
  const double bound = merit(form->bound);
  answer.merits = {merit(form->size), std::isinf(bound) ? bound : -bound, reducible ? 0.0 : 1.0, 0};
  Lines lines(text);
  while (const auto line = lines.next()) {
    if (line->starts_with('{') || line->starts_with("tower ") || line->starts_with("obstacle of "))
      ++answer.merits[3];
  }
  if (answer.question == "solve shard") {
    const std::string_view which =
        after(text, {R"("reason": "shard)", "reason: shard"}).value_or("");
    answer.question += which.substr(0, which.find("holds"));
  }
  return answer;
}

}  // namespace

std::optional<std::string> opening_of(const std::string& path) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent)) return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  try {
    return Decompressed(file, path).read(opening_bytes);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::vector<StoredAnswer> read_answers(std::string_view opening, std::span<const Puzzle> puzzles) {
  std::vector<StoredAnswer> answers;
  const bool whole = opening.size() < opening_bytes;
  const std::string all = "\n" + std::string(opening);
  const std::string_view title = opening.starts_with('{') ? "\n{\"puzzle\": " : "\npuzzle ";
  for (std::size_t start = 0; start < all.size();) {
    const std::size_t end = all.starts_with(title) ? all.find(title, start + 1) : all.size();
    const std::string_view text = std::string_view(all).substr(start, end - start);
    StoredAnswer answer = read_answer(text);
    if (!puzzles.empty() && answers.size() >= puzzles.size()) {
      answer.same_puzzle = false;
    } else if (!puzzles.empty() && !answer.blank) {
      tie_to_puzzle(answer, text, puzzles[answers.size()], whole);
    }
    answers.push_back(std::move(answer));
    start = end;
  }
  if (!whole) answers.push_back({.merits = {HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL}});
  return answers;
}

}  // namespace insanity::cli
