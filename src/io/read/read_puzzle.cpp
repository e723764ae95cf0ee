#include "io/read/collector.hpp"
#include "support/text.hpp"

namespace insanity {

std::vector<reading::Listing> reading::read_listings(std::string text, const ReadOptions& options) {
  Collector collector(options);
  try {
    if (is_json(text)) {
      if (options.layout != FileLayout::rows && !options.shared)
        throw Misfit{0, "JSON takes no " + mention("layout")};
      read_json(std::move(text), collector);
    } else if (options.layout == FileLayout::rows ||
               (options.shared && first_header(text, collector.shape()) > 0)) {
      read_rows(text, collector);
    } else {
      read_layout(text, options.layout, collector);
    }
    return collector.finish();
  } catch (Misfit& misfit) {
    misfit.cause += in_puzzle(collector.name());
    throw;
  } catch (const InputError& error) {
    throw Misfit{0, error.message()};
  }
}

std::vector<ReadResult> read_puzzles(std::istream& in, const ReadOptions& options) try {
  std::string text = read_text(in, options.source);
  const auto [paints, unfinished] = saved_paints(text, options);
  std::vector<ReadResult> results;
  for (auto& listing : reading::read_listings(std::move(text), options)) {
    if (!options.faces.empty() && !options.shared) require_cubes(listing.shape, mention("faces"));
    Puzzle puzzle(std::move(listing.faces), std::move(listing.names), listing.shape);
    if (listing.told == reading::Listing::Told::none && listing.shape.is_cube())
      throw UntoldOrder(options.source, puzzle);
    auto warnings = color_warnings(puzzle, listing.literal, options);
    results.push_back(
        {std::move(puzzle), std::move(warnings),
         listing.told == reading::Listing::Told::by_option && options.faces == "pairs",
         std::move(listing.name), listing.lines[0], paints, unfinished});
  }
  return results;
} catch (const reading::Misfit& misfit) {
  throw refusal(options, misfit.line, misfit.cause, misfit.width);
}

ReadResult read_puzzle(std::istream& in, const ReadOptions& options) {
  std::vector<ReadResult> results = read_puzzles(in, options);
  if (results.size() == 1) return std::move(results.front());
  throw InputError(options.source, several_puzzles(results));
}

}  // namespace insanity
