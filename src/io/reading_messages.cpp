#include "io/reading_messages.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "support/text.hpp"

namespace insanity {
namespace {

UntoldOrder::Opposites opposites_of(const Puzzle& listed) {
  UntoldOrder::Opposites opposites;
  for (const auto& [preset, order] : face_presets) {
    std::array<std::string_view, 6> names;
    for (std::size_t column = 0; column < order.size(); ++column)
      names.at(order.at(column)) = listed.color_name(listed.faces(0)[column]);
    opposites.emplace_back(preset, fmt::format("{}/{}  {}/{}  {}/{}", names[0], names[1], names[2],
                                               names[3], names[4], names[5]));
  }
  return opposites;
}

std::string order_question(const Puzzle& listed) {
  std::string text =
      "the order of the faces is not told, and a wrong order would give another puzzle. Add the "
      "one that puts the right colors opposite each other on your first cube:";
  for (const auto& [name, pairs] : opposites_of(listed)) {
    text += fmt::format("\n  {}{:{}}  {}  (for {})", mention("faces", name), "",
                        face_presets[0].name.size() - name.size(), pairs,
                        describe(parse_face_order(name)));
  }
  return fmt::format(
      "{}\nFor any other order, name the faces, as in {}, or in a header line. For prisms of six "
      "sides, use {}.",
      text, mention("faces", "top,bottom,front,back,left,right"), mention("shape", "prism:6"));
}

}  // namespace

UntoldOrder::UntoldOrder(const std::string& source, const Puzzle& listed)
    : InputError(source, order_question(listed)),
      opposites_(std::make_shared<const Opposites>(opposites_of(listed))) {}

std::string in_puzzle(std::string_view name) {
  return name.empty() ? "" : fmt::format(" (in the puzzle {})", quote(name));
}

InputError refusal(const ReadOptions& options, std::size_t line, std::string cause,
                   std::size_t width) {
  if (width >= 3 && width <= 12 && width != Shape::cube().face_count() && !options.shape)
    cause += "; for prisms, use " + mention("shape", fmt::format("prism:{}", width));
  return {options.source, cause, line};
}

std::string title_advice(bool first) {
  const std::string layouts =
      fmt::format("; if pieces are not rows, use {}, {} or {}", mention("layout", "columns"),
                  mention("layout", "lines"), mention("layout", "nets"));
  return "; if it is a title or a remark, start it with '# '" + (first ? layouts : "");
}

std::string several_puzzles(std::span<const ReadResult> all) {
  return fmt::format(
      "the file holds {}, the second from line {}; use {}, or give one a file of its own",
      count_of(all.size(), "puzzle"), all[1].line, mention("read_puzzles"));
}

std::pair<ChosenPaints, bool> saved_paints(std::string_view text, const ReadOptions& options) {
  ChosenPaints paints;
  bool unfinished = false;
  std::vector<std::string_view> words;
  Lines lines(text.substr(std::min(text.find("# workbench-1 "), text.size())));
  while (const auto line = lines.next()) {
    split(*line, " \t", words);
    if (words.size() < 3 || words[0] != "#" || words[1] != "workbench-1") continue;
    unfinished = unfinished || words[2] == "unfinished";
    if (words.size() == 5 && words[2] == "paint" && words[4].size() == 6)
      std::from_chars(words[4].begin(), words[4].end(), paints[std::string(words[3])].rgb, 16);
  }
  if (unfinished && !options.unfinished)
    throw InputError(options.source,
                     "some faces have no paint yet; open it in the workbench, and paint them");
  return {paints, unfinished};
}

std::string unread_key(std::string_view key) {
  return quote(key) +
         " could change the puzzle, but is not read here; in its place, list every piece, and give "
         "the puzzle one shape, such as 'prism:3 no-flip'";
}

std::string in_doubt(std::string_view doubt, const Shape& shape) {
  return fmt::format(
      "{}; if not, use the plain format: the header '{}', and a piece on each line, with blanks "
      "between its "
      "colors; there '{}' after a piece settles any doubt",
      doubt, header_of(shape), trimmed(cube_mark, " "));
}

std::vector<Message> color_warnings(const Puzzle& puzzle, bool plain, const ReadOptions& options) {
  if (puzzle.color_count() < puzzle.cube_count() && !plain) {
    return {
        Message(options.source, 0,
                fmt::format("read as {} in {}, too few for a tower; {} prints what was understood",
                            count_of(puzzle.cube_count(), piece_name(puzzle)),
                            count_of(puzzle.color_count(), "color"), mention("write_puzzle")),
                options.wording)};
  }
  if (puzzle.color_count() <= puzzle.cube_count()) return {};
  const auto counts = puzzle.face_counts();
  std::vector<Color> colors(puzzle.color_count());
  std::iota(colors.begin(), colors.end(), 0);
  const std::size_t spare = puzzle.color_count() - puzzle.cube_count();
  constexpr std::size_t most_named = 5;  // So that the warning stays short.
  const auto named = std::span(colors).first(std::min(spare + 1, most_named));
  std::ranges::partial_sort(colors, colors.begin() + std::ssize(named), {},
                            [&](Color color) { return std::pair(counts[color], color); });
  std::vector<std::string> rarest;
  for (const Color color : named)
    rarest.push_back(
        fmt::format("{} ({})", quote(puzzle.color_name(color)), count_of(counts[color], "face")));
  const std::string cause = fmt::format(
      "{} but {}, so the rule is that no color repeats on a side; if that is a typo, the rarest "
      "colors are {}",
      count_of(puzzle.color_count(), "color"), count_of(puzzle.cube_count(), piece_name(puzzle)),
      fmt::join(rarest, ", "));
  return {Message(options.source, 0, cause)};
}

std::string handedness_warning(const OptionWording& wording) {
  return fmt::format(
      "the order 'pairs' is taken to be front back left right top bottom; if the file lists only "
      "which faces are opposite, your cubes may be mirror images of these, and a header line or {} "
      "says which face is which",
      wording("faces", ""));
}

}  // namespace insanity
