#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/read/collector.hpp"

// What is done with the colors of a puzzle, once all its pieces are read.
namespace insanity::reading {
namespace {

/// Without quotes, emphasis or a period, and in a form that the plain format can hold.
std::string cleaned(std::string_view name) {
  const std::string plain = made_plain(name);
  name = trimmed(plain, " \t");
  while (name.size() > 2 && name.front() == name.back() && trimmed(name, "\"'*`") != name)
    name = name.substr(1, name.size() - 2);
  if (name.size() > 3 && name.ends_with('.') && name[0] >= 'A') name.remove_suffix(1);
  Texts words;
  split(name.substr(is_hex_color(name) ? 1 : 0), " \t\r\n", words);
  return fmt::format("{}", fmt::join(words, "_"));
}

/// The same for all spellings that may mean one color.
std::string key_of(const std::string& name) {
  if (is_number(name) && name[0] != '0') return name;
  const auto number = name[0] <= '9' ? parse_number<double>(name) : std::nullopt;
  if (number) return fmt::format("{}", *number);
  return fold_case(name.substr(0, name.find_last_not_of('.') + 1));
}

std::string_view fault_of(const std::string& name, bool literal) {
  constexpr std::size_t max_bytes = 256;  // As docs/formats.md promises.
  if (name.size() > max_bytes) return "is longer than 256 bytes";
  if (!is_printable(name)) return "has a control code";
  if (literal) return "";
  if (name.empty() || is_any_of(name, "- ? ... null none nan na n/a #n/a")) return "is no color";
  if (name.find_first_of("#=") < name.size()) return "has a '#' or '=', which no name may have";
  const auto count = [&](char c) { return std::ranges::count(name, c); };
  const bool matched = count('(') + count('[') == count(')') + count(']');
  return matched && !name.starts_with("\u201c") ? "" : "has a stray bracket or quote";
}

/// In the plain format only blanks separate, so `r y, b b, g r` would have a color `y,`.
bool is_punctuated(const Listing& listing) {
  const auto sign = [&](Color color) { return final_punctuation(listing.names[color]); };
  const auto first = listing.row(0);
  for (std::size_t piece = 1; piece < listing.pieces(); ++piece) {
    if (!std::ranges::equal(first, listing.row(piece), {}, sign, sign)) return false;
  }
  return std::ranges::count(first, sign(first[0]), sign) < std::ssize(first);
}

bool is_word(const Listing& listing, Color color) {
  const std::string& name = listing.names[color];
  return listing.literal ? face_named(name).has_value() : name[0] > '@';
}

}  // namespace

void settle_names(Listing& listing) {
  Interner keys;
  std::vector<Color> merged;
  std::vector<std::string> names;
  for (Color color = 0; color < listing.names.size(); ++color) {
    std::string& name = listing.names[color];
    const auto misfit = [&](std::string_view cause) {
      const std::size_t face = std::ranges::find(listing.faces, color) - listing.faces.begin();
      return Misfit{listing.lines[face / listing.shape.face_count()],
                    fmt::format("{} {}", name.empty() ? "a blank" : quote(name), cause)};
    };
    if (!listing.literal) name = cleaned(name);
    if (const auto fault = fault_of(name, listing.literal); !fault.empty()) throw misfit(fault);
    if (listing.literal) continue;
    const Color same = merged.emplace_back(keys.intern(key_of(name)));
    if (same == names.size()) names.push_back(name);
    // `Red` and `RED` are one word, but `a` and `A`, or `1` and `1.0`, could be two codes.
    if (name != names[same] && (graphemes(key_of(name)).size() < 3 || parse_number<double>(name)))
      throw misfit(in_doubt("may be a misspelling of " + quote(names[same]), listing.shape));
  }
  if (listing.literal) return;
  for (Color& color : listing.faces) color = merged[color];
  listing.names = std::move(names);
}

void raise_doubts(const Listing& listing, bool bare) {
  const auto doubt = [&](std::size_t piece, std::string_view what) {
    return Misfit{listing.lines[piece], in_doubt(what, listing.shape)};
  };
  const std::size_t width = listing.shape.face_count();
  const std::size_t pieces = listing.pieces();
  const std::size_t colors = listing.names.size();
  const auto all_names = [&](auto test) { return std::ranges::all_of(listing.names, test); };
  const auto is_piece = [&](auto& name) { return name.size() == width; };
  const auto is_pair = [](auto& name) { return name.size() == 2 || words_of(name).size() == 2; };
  if (bare && colors > 2 * pieces && (all_names(is_piece) || all_names(is_pair)))
    throw doubt(0, "each word may be several colors");
  if (bare && !all_names([](auto& name) { return !face_named(name); }))
    throw doubt(0, "faces are named, so this may need " + mention("layout", "columns"));
  if (listing.literal && pieces > 1 && is_punctuated(listing))
    throw doubt(0, "the signs here may be punctuation");
  std::vector<std::size_t> uses(colors);
  std::ranges::for_each(listing.faces, [&](Color color) { ++uses[color]; });
  for (const std::size_t face : listing.unnoted) {
    if (--uses[listing.faces[face]] == 0) throw doubt(face / width, "this row may lack a cell");
  }
  if (pieces == 1) return;
  // A row is in doubt if most of its words are nowhere else, and the others need no such colors.
  const auto spare = [&](auto lone, bool all) { return colors - lone < (all ? 2 : 1) * pieces; };
  const auto is_lone_word = [&](Color color) {
    return uses[color] == 1 && is_word(listing, color);
  };
  for (std::size_t piece = 0; piece < pieces && colors != pieces; ++piece) {
    const std::size_t lone = std::ranges::count_if(listing.row(piece), is_lone_word);
    const bool prose = lone == width && listing.names[listing.row(piece)[0]].size() > 1;
    if (2 * lone > width && (listing.literal || spare(lone, prose)))
      throw doubt(piece, "this may be a title");
  }
  if (!bare) return;
  // Colors are numbered as they are listed, so color 0 is in the first column.
  const auto row = listing.row(0);
  const Texts first(listing.names.begin(), listing.names.begin() + 1 + std::ranges::max(row));
  const std::size_t lone = std::ranges::count_if(row, [&](Color c) { return uses[c] == 1; });
  if (first.size() == width && count_up(first) && spare(lone, lone == width))
    throw doubt(0, "this may be a header that numbers the columns");
  Texts labels;
  for (auto at = std::ranges::find(row, 0) - row.begin();
       at < std::ssize(listing.faces) && uses[listing.faces[at]] == 1; at += std::ssize(row))
    labels.emplace_back(listing.names[listing.faces[at]]);
  if (labels.size() == pieces && (count_up(labels) || labels[0].find('_') < labels[0].size()))
    throw doubt(0, "the first column may hold labels");
}

}  // namespace insanity::reading
