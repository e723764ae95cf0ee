#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <numeric>

#include "insanity/error.hpp"
#include "insanity/formats.hpp"
#include "io/read/tree.hpp"
#include "puzzle/pieces.hpp"
#include "support/text_input.hpp"

namespace insanity {
namespace {

using namespace reading;

/// Reads the text as pieces of a shape.
using Reader = std::function<Listings(const Shape&)>;

Reader reader_for(std::string& text) {
  if (auto tree = parse_json(text)) {
    std::string().swap(text);
    return [tree = std::move(*tree)](const Shape& shape) {
      Collector collector(shape);
      read_tree(tree, collector);
      return std::move(collector).finish();
    };
  }
  return [&text](const Shape& shape) {
    Misfit as_table;
    try {
      if (auto listings = read_table(text, shape)) return std::move(*listings);
    } catch (const Misfit& misfit) {
      if (misfit.progress == Misfit::decisive) throw;
      as_table = misfit;
    }
    try {
      return read_free_text(made_plain(text), shape);
    } catch (const Misfit& misfit) {
      if (misfit.progress >= as_table.progress) throw;
      throw std::move(as_table);
    }
  };
}

/// Advice to use `--shape`, if the text then reads cleanly. Its rows have `width` words, of which
/// the first may be a number, and the reading with the fewest spare colors is the likeliest.
std::string shape_advice(const Reader& read, std::size_t width) {
  std::string advice;
  std::size_t fewest = SIZE_MAX;
  for (const std::size_t sides : {width, width - 1}) {
    try {
      const Listing first = read(Shape::prism(sides)).front();
      const std::size_t spare = first.names.size() - std::min(first.names.size(), first.pieces());
      // Many words that are used once are more likely labels or code.
      const bool plausible =
          spare <= first.pieces() + 2 || std::ranges::all_of(first.names, is_number);
      if (first.shape.is_cube() || !plausible || spare >= fewest) continue;
      fewest = spare;
      advice = fmt::format("; for prisms, use --shape prism:{}", sides);
    } catch (const Misfit&) {
      continue;
    } catch (const InputError&) {
      continue;  // No prism has that many sides.
    }
  }
  return advice;
}

Listings read_listings(std::string text, const ReadOptions& options) {
  if (auto listings = read_plain(text)) {
    const auto separates = [](const std::string& name) {
      return name.ends_with(',') || name.ends_with(';');
    };
    if (std::ranges::any_of(listings->front().names, separates))
      listings->front().notes.emplace_back(
          "under this header only blanks separate, so commas and semicolons are read as parts of "
          "names");
    return std::move(*listings);
  }
  const auto remarks = options.faces.empty() ? find_remarks(text) : std::vector<Remark>();
  const Reader read = reader_for(text);
  Listings listings;
  try {
    listings = read(options.shape.value_or(Shape::cube()));
  } catch (Misfit& misfit) {
    if (!options.shape) misfit.cause += shape_advice(read, misfit.width);
    throw;
  }
  for (Listing& listing : listings) heed_remarks(remarks, listing);
  return listings;
}

std::string rare_colors_warning(const Puzzle& puzzle) {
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
  return fmt::format(
      "{} but {}, so the rule is that no color repeats on a side; if that is a typo, the rarest "
      "colors are {}",
      count_of(puzzle.color_count(), "color"), count_of(puzzle.cube_count(), piece_name(puzzle)),
      fmt::join(rarest, ", "));
}

ReadResult with_options(Listing listing, const ReadOptions& options,
                        std::optional<FaceOrder> given) {
  const Header& header = listing.header;
  const auto contradiction = [&](const std::string& in_file, std::string_view flag,
                                 const std::string& value) {
    return Misfit{header.line,
                  fmt::format("the file says '{}', but {} says '{}'", in_file, flag, value)};
  };
  if (options.shape && *options.shape != listing.shape)
    throw contradiction(listing.shape.name(), "--shape", options.shape->name());
  if (given) require_cubes(listing.shape, "--faces");
  if (given && !header.order.empty() && !std::ranges::equal(header.order, *given))
    throw contradiction(describe(header.order), "--faces", describe(*given));
  const bool untold = listing.shape.is_cube() && header.order.empty();
  if (untold && given) put_in_order(listing.faces, *given);
  if (untold && !given) {
    listing.notes.push_back(fmt::format(
        "no header, so the order '{}' is assumed; change it with a header line or --faces",
        describe(pairs_order)));
  }
  ReadResult result{.puzzle = {std::move(listing.faces), std::move(listing.names), listing.shape},
                    .warnings = std::move(listing.notes),
                    .pairs_only = untold && (!given || options.faces == "pairs"),
                    .order_assumed = untold && !given};
  if (result.puzzle.color_count() > result.puzzle.cube_count())
    result.warnings.push_back(rare_colors_warning(result.puzzle));
  for (std::string& warning : result.warnings) warning.insert(0, options.source + ": ");
  return result;
}

}  // namespace

std::vector<ReadResult> read_puzzles(std::istream& in, const ReadOptions& options) {
  const auto given =
      options.faces.empty() ? std::nullopt : std::optional(parse_face_order(options.faces));
  std::vector<ReadResult> results;
  try {
    for (Listing& listing : read_listings(read_text(in, options.source), options))
      results.push_back(with_options(std::move(listing), options, given));
  } catch (const Misfit& misfit) {
    const std::string line = misfit.line == 0 ? "" : fmt::format(":{}", misfit.line);
    throw InputError(fmt::format("{}{}: {}", options.source, line, misfit.cause));
  }
  return results;
}

ReadResult read_puzzle(std::istream& in, const ReadOptions& options) {
  std::vector<ReadResult> results = read_puzzles(in, options);
  if (results.size() == 1) return std::move(results.front());
  throw InputError(
      fmt::format("{}: the file holds {}; use --each with solve, count or obstacle, or give one a "
                  "file of its own",
                  options.source, count_of(results.size(), "puzzle")));
}

}  // namespace insanity
