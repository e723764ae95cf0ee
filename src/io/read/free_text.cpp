#include <fmt/format.h>

#include <algorithm>

#include "io/face_order.hpp"
#include "io/read/arrangements.hpp"
#include "io/read/readers.hpp"
#include "support/text.hpp"

namespace insanity::reading {
namespace {

/// Whether brackets and not lines give the structure: one runs past its line's end, a line has
/// the words of several pieces in them, or just one line lists quoted texts.
bool brackets_rule(Rows rows, std::size_t faces) {
  const auto lists_texts = [](const Row& row) {
    return std::ranges::any_of(row.words, &Word::quoted) && row.words.back().is(")");
  };
  return std::ranges::count_if(rows, lists_texts) == 1 ||
         std::ranges::any_of(rows, [&](const Row& row) {
           std::size_t depth = 0;
           std::size_t inside = 0;
           std::size_t longest = 0;
           std::size_t run = 0;
           for (const Word& word : row.words) {
             depth += word.is("(") ? 1 : word.is(")") && depth > 0 ? -1 : 0;
             run = depth == 0 ? 0 : run + (word.is("(") || word.is(")") ? 0 : 1);
             inside += run > 0 && !word.is("(") && !word.is(")") ? 1 : 0;
             longest = std::max(longest, run);
           }
           return depth > 0 || (longest >= faces && inside >= 2 * faces);
         });
}

/// Reads the lists of a program. Words outside of brackets are asides, and names of calls are not
/// read.
std::optional<Listings> read_brackets(Rows rows, const Shape& shape) {
  Collector collector(shape);
  Tree tree;
  tree.open();
  std::vector<std::size_t> starts;
  std::size_t depth = 0;
  bool called = false;
  for (const Row& row : rows) {
    std::vector<std::string_view> loose;
    for (auto word = row.words.begin(); word != row.words.end(); ++word) {
      const bool before_list = word + 1 != row.words.end() && word[1].is("(");
      if (word->is("(")) {
        if (depth == 0) starts.push_back(row.line);
        ++depth;
        tree.open(called);
      } else if (word->is(")")) {
        if (depth == 0) continue;
        --depth;
        tree.close();
      } else if (word->mark == ':' && (before_list || depth > 0)) {
        tree.key(word->text);
      } else if (depth == 0) {
        loose.push_back(word->text);
      } else if (word->mark != '(' && word->text != "new") {
        tree.text(word->text, !word->quoted);
      }
      called = word->mark == '(';
    }
    // A line that names the faces is left to `heed_remarks`.
    const auto faces =
        std::ranges::count_if(loose, [](auto word) { return face_named(word).has_value(); });
    if (!loose.empty() && faces != 6) collector.aside(loose, row.line);
  }
  if (depth > 0)
    throw Misfit{starts.back(), "a bracket is not closed; is the file cut short?", 0, true};
  tree.close();
  if (!read_program(tree, starts, collector)) return std::nullopt;
  return std::move(collector).finish();
}

/// `rows` are split into colors, and `written` are the same as words.
Listings arrange(Rows rows, Rows written, const Arrangement& arrangement, Splitting splitting,
                 const Shape& shape) {
  Collector collector(shape);
  for (std::size_t at = 0; at < rows.size();) {
    const Row& row = rows[at];
    if (row.starts_puzzle) collector.end_puzzle();
    if (row.after_gap) collector.gap();
    if (row.header) collector.header(*row.header);
    const std::size_t taken = row.header ? 1 : arrangement.take(rows.subspan(at), collector);
    if (taken == 0) collector.aside(written[at].texts(), row.line);
    at += std::max<std::size_t>(taken, 1);
  }
  return std::move(collector).finish({.rows = true,
                                      .blanks = splitting == Splitting::fields,
                                      .letters = splitting == Splitting::letters,
                                      .layout = arrangement.doubtful});
}

/// Of several readings, the one with as many colors as pieces.
Listings only_one(std::vector<Listings> readings, std::size_t line) {
  const auto tight = [](const Listings& listings) {
    return std::ranges::all_of(listings, &Listing::tight);
  };
  if (std::ranges::any_of(readings, tight)) std::erase_if(readings, std::not_fn(tight));
  const auto same = [](const Listing& a, const Listing& b) {
    return a.faces == b.faces && a.header.order == b.header.order;
  };
  const auto other = std::ranges::find_if(readings, [&](const Listings& listings) {
    return !std::ranges::equal(listings, readings[0], same);
  });
  if (other == readings.end()) return std::move(readings[0]);
  const auto size = [](const Listing& listing) {
    return fmt::format("{} in {}", count_of(listing.pieces(), "piece"),
                       count_of(listing.names.size(), "color"));
  };
  throw Misfit{
      line,
      fmt::format("this can be read as {} or as {}; write a piece a line, under the header '{}'",
                  size(readings[0][0]), size(other->front()), header_of(readings[0][0].shape))};
}

}  // namespace

Listings read_free_text(std::string_view text, const Shape& shape) {
  std::deque<std::string> storage;
  std::vector<Row> written = scan(text, storage);
  if (brackets_rule(written, shape.face_count())) {
    if (auto listings = read_brackets(written, shape)) return std::move(*listings);
  }
  take_labels(written, text, shape);
  const auto headed =
      std::ranges::find_if(written, [](const Row& row) { return row.header && row.header->shape; });
  const Shape first_shape = headed == written.end() ? shape : headed->header->shape.value_or(shape);
  std::vector<Listings> readings;
  std::optional<Misfit> furthest;
  for (const Splitting splitting :
       {Splitting::words, Splitting::fields, Splitting::hyphens, Splitting::letters}) {
    std::vector<Row> split;
    if (splitting != Splitting::words) {
      for (const Row& row : written)
        split.push_back(resplit(row, splitting, first_shape.face_count()));
    }
    const Rows rows = splitting == Splitting::words ? written : split;
    for (const Arrangement& arrangement : arrangements_for(rows, splitting, first_shape)) {
      try {
        const Listings& listings =
            readings.emplace_back(arrange(rows, written, arrangement, splitting, shape));
        if (arrangement.settles && (listings.size() > 1 || listings[0].pieces() > 1))
          return std::move(readings.back());
      } catch (Misfit& misfit) {
        if (misfit.decisive) throw;
        // Rows of equally many words say more than another reading that fits just a few of them.
        const std::size_t to_beat =
            !furthest
                ? 0
                : std::max(furthest->progress,
                           furthest->width > 2 && furthest->progress == 0 ? 2 * rows.size() : 0);
        if (furthest && furthest->progress == 0) misfit.width = furthest->width;
        if (!furthest || misfit.progress > to_beat) furthest = std::move(misfit);
      }
    }
  }
  if (readings.empty()) throw furthest.value_or(Misfit{0, "prisms cannot name their faces"});
  return only_one(std::move(readings), written[0].line);
}

}  // namespace insanity::reading
