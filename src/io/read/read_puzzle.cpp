#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "insanity/error.hpp"
#include "insanity/formats.hpp"
#include "io/read/reading.hpp"
#include "io/read/remarks.hpp"
#include "puzzle/pieces.hpp"
#include "support/text.hpp"
#include "support/text_input.hpp"

namespace insanity {
namespace {

std::string rare_colors_warning(const Puzzle& puzzle) {
  const auto counts = puzzle.face_counts();
  std::vector<Color> colors(puzzle.color_count());
  std::iota(colors.begin(), colors.end(), 0);
  const std::size_t spare = puzzle.color_count() - puzzle.cube_count();
  const auto named = std::span(colors).first(std::min<std::size_t>(spare + 1, 5));
  std::ranges::partial_sort(colors, colors.begin() + std::ssize(named), {},
                            [&](Color color) { return std::pair(counts[color], color); });
  std::vector<std::string> rarest;
  for (const Color color : named) {
    rarest.push_back(
        fmt::format("{} ({})", quote(puzzle.color_name(color)), count_of(counts[color], "face")));
  }
  return fmt::format(
      "{} but {}, so the rule is that no color repeats on a side; if that is a typo, the rarest "
      "colors are {}",
      count_of(puzzle.color_count(), "color"), count_of(puzzle.cube_count(), piece_name(puzzle)),
      fmt::join(rarest, ", "));
}

void check_flags(const layouts::Reading& reading, const ReadOptions& options,
                 std::optional<FaceOrder> order) {
  const auto contradiction = [&](const std::string& in_file, std::string_view flag,
                                 const std::string& given) {
    return InputError(fmt::format("{}:{}: the file says '{}', but {} says '{}'", options.source,
                                  std::max<std::size_t>(reading.header_line, 1), in_file, flag,
                                  given));
  };
  if (options.shape && *options.shape != reading.shape)
    throw contradiction(reading.shape.name(), "--shape", options.shape->name());
  if (order) require_cubes(reading.shape, "--faces");
  if (order && reading.order && *order != *reading.order)
    throw contradiction(describe(*reading.order), "--faces", describe(*order));
}

void put_in_order(std::vector<Color>& faces, const FaceOrder& order) {
  for (std::size_t first = 0; first < faces.size(); first += order.size()) {
    std::array<Color, 6> listed{};
    std::copy_n(&faces[first], listed.size(), listed.begin());
    for (std::size_t column = 0; column < listed.size(); ++column)
      faces[first + order[column]] = listed[column];
  }
}

}  // namespace

ReadResult read_puzzle(std::istream& in, const ReadOptions& options) {
  const auto given =
      options.faces.empty() ? std::nullopt : std::optional(parse_face_order(options.faces));
  std::string text = read_text(in, options.source);
  auto literal = layouts::read_literally(text, options.source);
  const auto remarks =
      literal || given ? std::vector<layouts::Remark>() : layouts::find_remarks(text);
  layouts::Reading reading =
      literal ? std::move(*literal)
              : layouts::read_any_layout(std::move(text), options.shape.value_or(Shape::cube()),
                                         options.source);
  check_flags(reading, options, given);
  layouts::heed_remarks(remarks, reading, options.source);

  std::vector<std::string> warnings = std::move(reading.notes);
  const bool pairs_only =
      reading.shape.is_cube() && !reading.order && (!given || options.faces == "pairs");
  if (pairs_only && !given) {
    warnings.push_back(fmt::format(
        "no header, so the order '{}' is assumed; change it with a header line or --faces",
        describe(pairs_order)));
  }
  if (literal && std::ranges::any_of(reading.names, [](const std::string& name) {
        return name.ends_with(',') || name.ends_with(';');
      })) {
    warnings.emplace_back(
        "under this header only blanks separate, so commas and semicolons are read as parts of "
        "names");
  }
  if (const auto order = reading.order ? reading.order : given) put_in_order(reading.faces, *order);
  Puzzle puzzle(std::move(reading.faces), std::move(reading.names), reading.shape);
  if (puzzle.color_count() > puzzle.cube_count()) warnings.push_back(rare_colors_warning(puzzle));
  for (std::string& warning : warnings) warning.insert(0, options.source + ": ");
  return {.puzzle = std::move(puzzle), .warnings = std::move(warnings), .pairs_only = pairs_only};
}

}  // namespace insanity
