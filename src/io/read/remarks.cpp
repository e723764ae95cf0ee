#include "io/read/remarks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/read/vocabulary.hpp"
#include "support/text.hpp"

namespace insanity::reading {
namespace {

/// The runs of characters from `least` to `most`.
std::vector<std::string_view> runs_of(std::string_view text, char least, char most) {
  const auto inside = [&](char c) { return c >= least && c <= most; };
  std::vector<std::string_view> runs;
  for (const auto* at = std::ranges::find_if(text, inside); at != text.end();) {
    const auto* end = std::find_if_not(at, text.end(), inside);
    runs.emplace_back(at, end);
    at = std::find_if(end, text.end(), inside);
  }
  return runs;
}

bool introduces_order(std::string_view word) {
  static const std::set<std::string_view> words{
      "a",      "and",     "are",   "as",    "color", "colors",  "colour", "colours",
      "column", "columns", "cube",  "cubes", "each",  "face",    "faces",  "following",
      "for",    "format",  "given", "in",    "is",    "layout",  "line",   "listed",
      "lists",  "of",      "on",    "one",   "order", "ordered", "per",    "row",
      "side",   "sides",   "six",   "the",   "this",  "written"};
  return words.contains(word);
}

std::optional<Remark> remark_in(std::string_view line, std::size_t number) {
  const std::string lower = lowercase(line);
  Remark remark{.line = number, .states_order = true};
  std::vector<std::uint8_t> faces;
  for (const std::string_view word : runs_of(lower, 'a', 'z')) {
    if (const auto face = face_named(word)) {
      faces.push_back(*face);
    } else if (!introduces_order(word)) {
      remark.states_order = false;
    }
  }
  if (!std::ranges::is_permutation(faces, pairs_order)) return std::nullopt;
  std::ranges::copy(faces, remark.order.begin());
  const auto numbers = runs_of(lower, '0', '9');
  remark.renumbers = numbers.size() >= faces.size() && !count_up(numbers);
  remark.states_order = remark.states_order && !remark.renumbers;
  return remark;
}

bool same_opposites(const FaceOrder& a, const FaceOrder& b) {
  for (std::size_t one = 0; one < a.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      if ((a[one] / 2 == a[other] / 2) != (b[one] / 2 == b[other] / 2)) return false;
    }
  }
  return true;
}

}  // namespace

std::vector<Remark> find_remarks(std::string_view text) {
  constexpr std::size_t longest_line = 1000;
  constexpr std::size_t most = 100;
  std::vector<Remark> remarks;
  Lines lines(text);
  for (auto line = lines.next(); line && remarks.size() < most; line = lines.next()) {
    const auto has = [&](std::string_view part) { return line->find(part) < line->size(); };
    if (line->size() > longest_line || !((has("eft") && has("ight")) || has("EFT"))) continue;
    if (const auto remark = remark_in(*line, lines.number())) remarks.push_back(*remark);
  }
  return remarks;
}

void heed_remarks(const std::vector<Remark>& remarks, Listing& listing) {
  if (!listing.header.order.empty() || !listing.shape.is_cube()) return;
  const auto stated = std::ranges::find_if(remarks, &Remark::states_order);
  const FaceOrder order = stated == remarks.end() ? pairs_order : stated->order;
  for (const Remark& remark : remarks) {
    if (!remark.renumbers && same_opposites(remark.order, order)) continue;
    throw Misfit{remark.line, fmt::format("this may or may not say that the faces are in the order "
                                          "'{}'; give the order with a header line or --faces",
                                          describe(remark.order))};
  }
  if (stated == remarks.end()) return;
  put_in_order(listing.faces, order);
  listing.header.order.assign(order.begin(), order.end());
  listing.notes.push_back(
      fmt::format("the order '{}' is taken from line {}; change it with a header line or --faces",
                  describe(order), stated->line));
}

}  // namespace insanity::reading
