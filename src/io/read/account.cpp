#include "io/read/account.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "io/face_order.hpp"
#include "io/read/vocabulary.hpp"
#include "support/text.hpp"

namespace insanity::reading {
namespace {

using Block = Collector::Block;
using Aside = Collector::Aside;

/// The numbers in `4`, `n = 4`, `4 cubes` or `4 4`; none for any other line.
std::vector<std::size_t> numbers_of_count(const Aside& aside) {
  std::vector<std::size_t> numbers;
  for (const std::string& word : aside.words) {
    if (is_number(word)) {
      numbers.push_back(parse_number<std::size_t>(word).value_or(SIZE_MAX));
    } else if (!is_any_of(word,
                          {"n", "cubes", "prisms", "count", "size", "number", "of", "colors"})) {
      return {};
    }
  }
  return numbers.size() <= 2 ? numbers : std::vector<std::size_t>();
}

class Accountant : Collection {
 public:
  explicit Accountant(Collection collection)
      : Collection(std::move(collection)), composed_(names.size()), places_(names.size(), unseen) {
    std::iota(composed_.begin(), composed_.end(), 0);
    folded_ = composed_;
    const auto simple = [](const std::string& name) {
      return is_ascii(name) && lowercase(name) == name;
    };
    const bool titled =
        std::ranges::any_of(blocks, [](auto& block) { return !block.asides.empty(); });
    if (literal || (!titled && std::ranges::all_of(names, simple))) return;
    Interner composed;
    const bool ascii = std::ranges::all_of(names, is_ascii);
    for (Color color = 0; color < names.size(); ++color) {
      if (!ascii) composed_[color] = composed.intern(compose(names[color]));
      folded_[color] = folded_names_.intern(fold_case(names[color]));
    }
  }

  Listings run() && {
    join_single_pieces();
    for (Block& block : std::exchange(blocks, {})) part(std::move(block));
    Listings listings;
    for (const Block& block : blocks) {
      Listing& listing = listings.emplace_back(spelled(block));
      bool counted = false;
      for (const Aside& aside : block.asides)
        counted = check_count(aside, listing, listings.size()) || counted;
      check_guesses(block, listing, counted);
    }
    return listings;
  }

 private:
  static constexpr Color unseen = UINT32_MAX;

  [[noreturn]] void fail(std::size_t line, std::string cause, bool decisive = false) const {
    throw Misfit{line, std::move(cause), face_total_, decisive};
  }

  /// The first spelling of each color in a range of faces, where equal `keys` make one color.
  /// `renumbered` gets each face's index among them.
  std::vector<Color> spellings(std::size_t first, std::size_t end, const std::vector<Color>& keys,
                               std::vector<Color>* renumbered = nullptr) {
    std::vector<Color> firsts;
    for (const Color color : std::span(faces).subspan(first, end - first)) {
      Color& place = places_[keys[color]];
      if (place == unseen) place = static_cast<Color>(firsts.size());
      if (place == firsts.size()) firsts.push_back(color);
      if (renumbered != nullptr) renumbered->push_back(place);
    }
    for (const Color color : firsts) places_[keys[color]] = unseen;
    return firsts;
  }

  /// A header or a title above each cube parts no puzzles.
  void join_single_pieces() {
    const auto single = [&](const Block& block) {
      return block.shape == blocks[0].shape && block.end - block.first == block.shape.face_count();
    };
    if (parted || blocks.size() < 3 || !std::ranges::all_of(blocks, single)) return;
    if (spellings(0, faces.size(), folded_).size() != blocks.size()) return;
    for (const Block& block : std::span(blocks).subspan(1))
      std::ranges::copy(block.asides, std::back_inserter(blocks[0].asides));
    blocks[0].end = faces.size();
    blocks.erase(blocks.begin() + 1, blocks.end());
  }

  /// A block with too few colors is several puzzles, if its empty lines or a count of cases cut it
  /// into parts that each have enough.
  void part(Block block) {
    const std::size_t width = block.shape.face_count();
    const auto has_enough = [&](std::size_t first, std::size_t end) {
      return spellings(first, end, folded_).size() * width >= end - first;
    };
    std::vector<std::size_t> ends = std::exchange(block.gaps, {});
    const auto cases =
        block.asides.empty() ? std::vector<std::size_t>() : numbers_of_count(block.asides[0]);
    const std::size_t size = block.end - block.first;
    if (cases.size() == 1 && cases[0] > 1 && (size / width) % cases[0] == 0 && ends.size() < 2) {
      ends.clear();
      for (std::size_t end = 1; end <= cases[0]; ++end)
        ends.push_back(block.first + (end * size / cases[0]));
    }
    if (ends.empty() || ends.back() != block.end) ends.push_back(block.end);
    bool several = ends.size() > 1 && !has_enough(block.first, block.end);
    for (std::size_t first = block.first; const std::size_t end : ends)
      several = several && end - first > width && has_enough(std::exchange(first, end), end);
    if (!several) ends = {block.end};
    for (const std::size_t end : ends) {
      block.end = end;
      blocks.push_back(block);
      block.first = end;
      block.asides.clear();
    }
  }

  /// `Red` and `RED` are one color, unless case is what makes the colors as many as the pieces.
  Listing spelled(const Block& block) {
    Listing listing{.shape = block.shape, .header = block.header};
    if (blocks.size() == 1 && (folded_names_.size() == 0 || folded_names_.size() == names.size())) {
      listing.faces = std::move(faces);
      listing.names = std::move(names);
      return listing;
    }
    const std::size_t pieces = (block.end - block.first) / block.shape.face_count();
    const std::size_t cased = spellings(block.first, block.end, composed_).size();
    const auto firsts =
        spellings(block.first, block.end, cased == pieces ? composed_ : folded_, &listing.faces);
    for (const Color color : firsts) listing.names.push_back(names[color]);
    if (firsts.size() == cased) return listing;
    if (firsts.size() < pieces && cased > pieces) {
      fail(block.line,
           fmt::format(
               "case is in doubt: there are {} if it matters, and {}, too few, if it does not; "
               "spell each color one way, or write the plain format under the header '{}', where "
               "it matters",
               count_of(cased, "color"), firsts.size(), header_of(block.shape)),
           guesses.rows && !guesses.layout);
    }
    listing.notes.emplace_back("names that differ only in case are read as one color");
    return listing;
  }

  /// Returns true for a count of the pieces. The listing is puzzle `number`, from 1.
  bool check_count(const Aside& aside, Listing& listing, std::size_t number) {
    const auto numbers = numbers_of_count(aside);
    if (numbers.empty() || (numbers.size() == 2 && numbers[1] != listing.names.size() &&
                            numbers[1] != listing.shape.face_count())) {
      check_title(aside, listing);
      return false;
    }
    if (numbers[0] == listing.pieces()) return true;
    // A contest counts its cases first, may number them, and may end them with 0.
    const bool counts_cases = &aside == blocks[0].asides.data() && numbers[0] == blocks.size() &&
                              (blocks.size() > 1 || blocks[0].asides.size() > 1);
    const bool ends = numbers[0] == 0 && aside.line > blocks.back().last_line;
    if (counts_cases || ends || (blocks.size() > 1 && numbers[0] == number)) return false;
    fail(aside.line,
         fmt::format("the count says '{}', but there are {}; mend the count, or take it out",
                     numbers[0],
                     count_of(listing.pieces(), listing.shape.is_cube() ? "cube" : "prism")));
  }

  /// A title has a real word, and is not mostly colors, as words or as letters.
  void check_title(const Aside& aside, Listing& listing) {
    const auto is_color = [&](std::string_view name) {
      return folded_names_.contains(fold_case(name));
    };
    std::vector<std::string_view> parts;
    for (std::vector<std::string_view> own; const std::string& word : aside.words) {
      split(word, is_color(word) ? "" : "-", own);
      parts.insert(parts.end(), own.begin(), own.end());
    }
    const std::size_t words = parts.size();
    const std::size_t width = listing.shape.face_count();
    std::size_t colors = 0;
    std::size_t letters = 0;
    std::size_t color_letters = 0;
    bool worded = false;
    for (const std::string_view word : parts) {
      colors += is_color(word) ? 1 : 0;
      worded = worded || (word.size() > 1 && !is_number(word) && !is_color(word));
      for (const std::string_view letter : graphemes(word)) {
        ++letters;
        color_letters += is_color(letter) ? 1 : 0;
      }
    }
    const bool names_puzzle = words <= 2 && noun_of(aside.words[0]) == Noun::puzzle;
    const bool spells_colors =
        2 * color_letters > letters &&
        (guesses.letters || (color_letters + 1 >= width && letters <= 2 * width));
    // In a puzzle with colors to spare, a row about as long as a piece may have colors of its own.
    const bool piece_sized =
        !listing.tight() && words + 2 >= width && words <= width + 2 &&
        (words == width || colors >= 2 || 2 * listing.names.size() > listing.faces.size());
    if (!names_puzzle &&
        (!worded || colors >= 3 || 2 * colors > words || spells_colors || piece_sized)) {
      Misfit misfit =
          wrong_width(aside.line, listing.shape, guesses.letters ? letters : words, face_total_);
      misfit.cause += "; if it is a title, start it with '# '";
      throw std::move(misfit);
    }
    constexpr std::size_t most_notes = 5;
    if (!names_puzzle && listing.notes.size() < most_notes)
      listing.notes.push_back(fmt::format("line {} is taken for a title", aside.line));
  }

  void check_guesses(const Block& block, const Listing& listing, bool counted) const {
    if (listing.tight() || !(guesses.rows || guesses.layout)) return;
    std::vector<std::size_t> uses(listing.names.size());
    for (const Color color : listing.faces) ++uses[color];
    bool doubtful =
        !counted && (guesses.layout || (guesses.letters && block.asides.size() > listing.pieces()));
    // Blanks inside a name that is used once more likely part a label from a color.
    for (Color color = 0; guesses.blanks && block.header.order.empty() && color < uses.size();
         ++color)
      doubtful =
          doubtful || (uses[color] == 1 && listing.names[color].find('_') != std::string::npos);
    const std::string_view noun = listing.shape.is_cube() ? "cube" : "prism";
    if (doubtful) {
      throw Misfit{block.line,
                   fmt::format("this could be {} in {}, but its layout is unclear; write a {} a "
                               "line, with blanks between the colors",
                               count_of(listing.pieces(), noun),
                               count_of(listing.names.size(), "color"), noun),
                   1};
    }
    if (block.header.line != 0 || listing.pieces() < 3) return;
    const auto ambiguous = [&](std::size_t line, std::string_view doubt) {
      fail(line,
           fmt::format("{}; if it is a {} as it stands, start the file with the header '{}'", doubt,
                       noun, header_of(listing.shape)),
           !guesses.layout && !guesses.letters && !guesses.blanks);
    };
    const std::size_t width = listing.shape.face_count();
    for (const bool last : {false, true}) {
      const auto row =
          last ? std::span(listing.faces).last(width) : std::span(listing.faces).first(width);
      std::set<Color> own;
      for (const Color color : row) {
        if (uses[color] == static_cast<std::size_t>(std::ranges::count(row, color)))
          own.insert(color);
      }
      const std::size_t others = uses.size() - own.size();
      if (others < listing.pieces() &&
          (own.size() == width || (others + 1 == listing.pieces() && 2 * own.size() >= width)))
        ambiguous(last ? block.last_line : block.line,
                  fmt::format("this may be a {} or a title, which should start with '# '", noun));
    }
    if (uses.size() != 2 * listing.pieces()) return;
    std::vector<std::string_view> column;
    for (std::size_t face = 0; face < listing.faces.size() && uses[listing.faces[face]] == 1;
         face += width)
      column.emplace_back(listing.names[listing.faces[face]]);
    if (column.size() == listing.pieces() && count_up(column))
      ambiguous(block.line,
                "the first column may number the rows, and this one then lacks a color");
  }

  std::size_t face_total_ = faces.size();
  /// For each name, its color if Unicode's spellings are one, and if cases are too.
  std::vector<Color> composed_, folded_;
  Interner folded_names_;
  std::vector<Color> places_;
};

}  // namespace

Listings account_for(Collection collection) {
  return Accountant(std::move(collection)).run();
}

Misfit wrong_width(std::size_t line, const Shape& shape, std::size_t width, std::size_t progress) {
  const std::string piece =
      fmt::format("a {} has {} colors", shape.is_cube() ? "cube" : "prism", shape.face_count());
  return {.line = line,
          .cause = width == shape.face_count()
                       ? "this row is not laid out like the others"
                       : fmt::format("{}, but this row has {}", piece, width),
          .progress = progress,
          .width = width};
}

}  // namespace insanity::reading
