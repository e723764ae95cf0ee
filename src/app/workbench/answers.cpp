#include "app/workbench/answers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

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

/// The page's `OptionWording`.
std::string as_field(std::string_view name, std::string_view value) {
  static const std::map<std::string_view, std::string_view> labels{
      {"faces", "“Order of the faces”"},
      {"shape", "“Shape”"},
      {"layout", "“Layout”"},
      {"write_puzzle", "the Paint tab"},
      {"towers", "a puzzle with one tower"}};
  const std::string_view label = labels.contains(name) ? labels.at(name) : name;
  if (value.empty()) return std::string(label);
  constexpr std::string_view prism = "prism:";
  return value.starts_with(prism)
             ? fmt::format("prisms of {} sides as the {}", value.substr(prism.size()), label)
             : fmt::format("{} as the {}", value, label);
}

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
      .layout = parse_name<FileLayout>(setting(question, "layout", "rows"), mention("layout")),
      .unfinished = true};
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
  describe_reading(json, read);
  json.member("puzzles", all.size()).member("warnings", warnings);
} catch (const UntoldOrder& untold) {
  json.key("opposites").object([&] {
    for (const auto& [preset, pairs] : untold.opposites()) json.member(preset, pairs);
  });
}

std::vector<Puzzle> made(const Question& question) {
  std::optional<std::size_t> count;
  if (question.settings.contains("count")) count = whole_setting(question, "count");
  const std::size_t cubes = whole_setting(question, "cubes");
  const std::uint64_t seed = whole_setting(question, "seed");
  const std::string family = setting(question, "family", "planted");
  const Shape shape = parse_shape(setting(question, "shape", "cube"));
  require_room(cubes);
  // As on the classics. Six cubes that each have all of six colors never have just one tower.
  const bool all_colors = cubes == 4 || cubes == 5;
  Recipe recipe = DesignOptions{.cubes = cubes,
                                .towers = 1,
                                .all_colors = all_colors,
                                .family = Family::planted,
                                .seed = seed};
  if (family == "unique") {
    require_cubes(shape, mention("towers"));
  } else {
    recipe = GenerateOptions{.family = parse_name<Family>(family, mention("family")),
                             .cubes = cubes,
                             .seed = seed,
                             .shape = shape};
  }
  std::vector<Puzzle> puzzles = make_puzzles(recipe, count, question.limits);
  if (puzzles.empty()) throw InputError("none was found in time; try another seed, or fewer cubes");
  return puzzles;
}

void answer_generate(const Question& question, JsonWriter& json) {
  describe_reading(json, {.puzzle = made(question).front()});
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

void answer_set(const Question& question, JsonWriter& json) {
  std::vector<Sheet> sheets;
  for (const Puzzle& puzzle : made(question)) sheets.push_back({puzzle, puzzle});
  json.member("texts", std::array{worksheets(sheets, true, true, question.limits).document});
}

/// The texts of a download: several only for the pages of nets. The body has the pieces as they are
/// written, and then as they stand.
void answer_file(const Question& question, JsonWriter& json) {
  const std::vector<ReadResult> both = read_all(question);
  const Sheet sheet{both.front().puzzle, both.back().puzzle, both.front().paints};
  require_room(sheet.standing.cube_count());
  const Puzzle handout = handed_out(sheet.standing);
  const std::string kind = setting(question, "kind");
  const bool answered = setting(question, "answer") != "no";
  std::ostringstream out;
  if (kind == "nets") {
    json.member("texts",
                draw_nets(handout, {.paper = setting(question, "paper", "a4")}, sheet.chosen));
    return;
  }
  if (kind == "dimacs") {
    encode(out, sheet.written);
  } else if (kind == "page") {
    out << playing_page(
        handout, answered ? std::optional(list_looks(handout, question.limits)) : std::nullopt,
        sheet.chosen);
  } else if (kind == "worksheet") {
    out << worksheets({sheet}, false, answered, question.limits).document;
  } else {
    throw InputError(fmt::format("kind: {} is no file that the workbench makes", quote(kind)));
  }
  json.member("texts", std::array{out.str()});
}

}  // namespace

std::string for_the_page(const Message& message) {
  std::string cause = worded(message.cause, as_field);
  if (message.source.empty()) return cause;
  if (message.line == 0) return fmt::format("in {}: {}", message.source, cause);
  return fmt::format("line {} of {}: {}", message.line, message.source, cause);
}

Answerer find_answerer(std::string_view name) {
  static const std::map<std::string_view, Answerer> answerers{
      {"read", answer_read},       {"set", answer_set},           {"generate", answer_generate},
      {"moves", answer_moves},     {"obstacle", answer_obstacle}, {"repaint", answer_repaint},
      {"explain", answer_explain}, {"race", answer_race},         {"file", answer_file}};
  const auto found = answerers.find(name);
  return found == answerers.end() ? nullptr : found->second;
}

}  // namespace insanity::workbench
