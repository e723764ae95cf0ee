#include "app/workbench/answers.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>

#include "app/workbench/description.hpp"
#include "app/workbench/handouts.hpp"
#include "insanity/answers.hpp"
#include "insanity/formats.hpp"
#include "insanity/pictures.hpp"
#include "support/budget.hpp"
#include "support/names.hpp"
#include "support/text.hpp"

namespace insanity::workbench {
namespace {

/// How long a person waits for a better answer, once there is one.
constexpr double polishing_seconds = 3;
/// Plain backtracking is hopeless where this is not enough.
constexpr double race_seconds = 10;

std::string setting(const Question& question, const std::string& name,
                    const std::string& fallback = "") {
  const auto found = question.settings.find(name);
  return found == question.settings.end() || found->second.empty() ? fallback : found->second;
}

std::uint64_t whole_setting(const Question& question, const std::string& name) {
  const std::string text = setting(question, name, "1");
  if (const auto number = parse_number<std::uint64_t>(text)) return *number;
  throw InputError(fmt::format("{}: {} is not a whole number", mention(name), quote(text)));
}

std::vector<ReadResult> read_all(const Question& question) {
  ReadOptions options{
      .source = printable(setting(question, "name", "the text")),
      .faces = setting(question, "faces"),
      .wording = as_field,
      .layout = parse_name<FileLayout>(setting(question, "layout", "rows"), mention("layout"))};
  if (const std::string shape = setting(question, "shape"); !shape.empty())
    options.shape = parse_shape(shape);
  std::istringstream packed(question.body);
  std::istringstream text(read_text(packed, options.source, max_request_bytes));
  return read_puzzles(text, options);
}

Puzzle puzzle_of(const Question& question) {
  std::vector<ReadResult> all = read_all(question);
  if (all.size() > 1) throw InputError("this question takes one puzzle");
  require_room(all.front().puzzle.cube_count());
  return std::move(all.front().puzzle);
}

/// The puzzle or, if the order of its faces is not told, the orders to choose from.
void answer_read(const Question& question, JsonWriter& json) try {
  std::vector<ReadResult> all = read_all(question);
  const std::uint64_t number = whole_setting(question, "puzzle");
  if (number < 1 || number > all.size())
    throw InputError(
        fmt::format("there is no puzzle {} among {}", number, count_of(all.size(), "puzzle")));
  const ReadResult& read = all[number - 1];
  require_room(read.puzzle.cube_count());

  std::vector<std::string> warnings(read.warnings.size());
  std::ranges::transform(read.warnings, warnings.begin(), for_the_page);
  if (read.pairs_only) warnings.push_back(handedness_warning(as_field));
  describe_puzzle(json.key("puzzle"), read.puzzle);
  json.member("puzzles", all.size()).member("warnings", warnings);
} catch (const UntoldOrder& untold) {
  json.key("opposites").object([&] {
    for (const auto& [preset, pairs] : untold.opposites()) json.member(preset, pairs);
  });
}

/// A name as a saved file will have it, with the paint that suits it and then others to fall back
/// on.
void answer_color(const Question& question, JsonWriter& json) {
  std::vector<std::string_view> words;
  split(question.body, " \t", words);
  const std::string name = fmt::format("{}", fmt::join(words, "_"));
  try {
    std::stringstream file;
    write_puzzle(file, Puzzle::from_names({std::vector(Shape::cube().face_count(), name)}));
    const Puzzle saved = read_puzzle(file).puzzle;
    constexpr std::size_t spare_paints = 40;
    std::vector paints{paints_for(saved).front().hex()};
    for (std::size_t index = 0; index < spare_paints; ++index)
      paints.push_back(distinct_paint(index).hex());
    json.member("name", saved.color_name(0)).member("paints", paints);
  } catch (const InputError&) {
    throw InputError(fmt::format(
        "{} cannot name a color; choose a shorter name, of letters or digits", quote(name)));
  }
}

void answer_generate(const Question& question, JsonWriter& json) {
  const std::size_t cubes = whole_setting(question, "cubes");
  const std::uint64_t seed = whole_setting(question, "seed");
  const std::string family = setting(question, "family", "planted");
  require_room(cubes);
  // As on the classics. Six cubes that each have all of six colors never have just one tower.
  const bool all_colors = cubes == 4 || cubes == 5;
  const auto puzzle = family == "unique"
                          ? design({.cubes = cubes,
                                    .towers = 1,
                                    .all_colors = all_colors,
                                    .family = Family::planted,
                                    .seed = seed},
                                   question.limits)
                          : generate({.family = parse_name<Family>(family, mention("family")),
                                      .cubes = cubes,
                                      .seed = seed});
  if (!puzzle) throw InputError("no such puzzle was found; try another seed, or fewer cubes");
  describe_puzzle(json.key("puzzle"), *puzzle);
}

/// The verdict, and for a tower the fewest moves that are found soon after.
void answer_moves(const Question& question, JsonWriter& json) {
  const Puzzle puzzle = puzzle_of(question);
  const Result result = solve(puzzle, {}, question.limits);
  json.member("status", name_of(result.status)).member("reason", result.reason);
  Moves moves;
  if (result.status == Status::solved) {
    moves = fewest_moves(puzzle, at_most(polishing_seconds, question.limits));
    if (moves.status != Status::solved)
      moves = {.status = Status::solved,
               .turns = way_to(puzzle.shape(), result.tower),
               .tower = result.tower};
  }
  answer_of(puzzle, moves).add_members(json);
  // From these the page can give the fewest moves wherever the pieces are turned to.
  constexpr double listing_seconds = 0.3;
  if (moves.fewest)
    describe_looks(json.key("looks"), puzzle,
                   list_looks(puzzle, at_most(listing_seconds, question.limits)));
}

void answer_obstacle(const Question& question, JsonWriter& json) {
  const Puzzle puzzle = puzzle_of(question);
  const Obstacle obstacle = find_obstacle(puzzle, {}, at_most(polishing_seconds, question.limits));
  json.member("status", name_of(obstacle.status));
  if (obstacle.status != Status::unknown) answer_of(puzzle, obstacle).add_members(json);
}

void answer_repaint(const Question& question, JsonWriter& json) {
  const Puzzle puzzle = puzzle_of(question);
  const Repainting best = find_repainting(puzzle, {}, at_most(polishing_seconds, question.limits));
  answer_of(puzzle, best).add_members(json);
  describe_puzzle(json.key("mended"), best.mended);
}

void answer_explain(const Question& question, JsonWriter& json) {
  const Puzzle puzzle = puzzle_of(question);
  const GraphMethod method = work_graph_method(puzzle, default_most_factors, question.limits);
  answer_of(puzzle, method).add_members(json);
  add_lesson(json, puzzle, method);
}

void answer_race(const Question& question, JsonWriter& json) {
  const Puzzle puzzle = puzzle_of(question);
  Limits limits = at_most(race_seconds, question.limits);
  limits.threads = 1;
  const Result result =
      solve(puzzle, {.engine = parse_name<Engine>(setting(question, "engine"), mention("engine"))},
            limits);
  answer_of(puzzle, result, true).add_members(json);
}

/// The setting has one in hexadecimal for each color, in the order in which they first appear.
ChosenPaints chosen_paints(const Question& question, const Puzzle& puzzle) {
  const std::string text = setting(question, "paints");
  std::vector<std::string_view> words;
  split(text, "-", words);
  ChosenPaints chosen;
  for (Color color = 0; color < std::min(words.size(), puzzle.color_count()); ++color) {
    std::uint32_t rgb = 0;
    std::from_chars(words[color].begin(), words[color].end(), rgb, 16);
    chosen[puzzle.color_name(color)] = {rgb & 0xffffff};
  }
  return chosen;
}

/// The texts of a download: several only for the pages of nets.
void answer_file(const Question& question, JsonWriter& json) {
  const Puzzle puzzle = puzzle_of(question);
  const Puzzle handout = handed_out(puzzle);
  const ChosenPaints chosen = chosen_paints(question, puzzle);
  const std::string kind = setting(question, "kind");
  const bool answered = setting(question, "answer") != "no";
  std::ostringstream out;
  if (kind == "nets") {
    json.member("texts", draw_nets(handout, {.paper = setting(question, "paper", "a4")}, chosen));
    return;
  }
  if (kind == "puzzle") {
    write_puzzle(out, puzzle);
  } else if (kind == "dimacs") {
    encode(out, puzzle);
  } else if (kind == "page") {
    out << playing_page(
        handout, answered ? std::optional(list_looks(handout, question.limits)) : std::nullopt,
        chosen);
  } else if (kind == "worksheet") {
    require_worksheet_fits(handout);
    out << worksheet(
        handout,
        answered ? std::optional(work_graph_method(handout, default_most_factors, question.limits))
                 : std::nullopt,
        chosen);
  } else {
    throw InputError(fmt::format("kind: {} is no file that the workbench makes", quote(kind)));
  }
  json.member("texts", std::array{out.str()});
}

}  // namespace

Answerer find_answerer(std::string_view name) {
  static const std::map<std::string_view, Answerer> answerers{
      {"read", answer_read},       {"color", answer_color},       {"generate", answer_generate},
      {"moves", answer_moves},     {"obstacle", answer_obstacle}, {"repaint", answer_repaint},
      {"explain", answer_explain}, {"race", answer_race},         {"file", answer_file}};
  const auto found = answerers.find(name);
  return found == answerers.end() ? nullptr : found->second;
}

}  // namespace insanity::workbench
