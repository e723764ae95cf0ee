#include "io/face_order.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "insanity/error.hpp"
#include "insanity/puzzle.hpp"
#include "support/text.hpp"

namespace insanity {

std::optional<std::uint8_t> face_named(std::string_view word) {
  constexpr std::size_t longest = 16;  // As `bottom (colour)` is.
  if (word.size() < 2 || word.size() > longest || word.front() < 'A') return std::nullopt;
  std::string name = lowercase(word);
  // As in `top_color` and `faceTop`.
  for (const std::string_view noun : {"color", "colour", "face", "side"}) {
    if (name.find(noun) == std::string::npos) continue;
    name.erase(name.find(noun), noun.size());
    std::erase_if(name, [](char c) { return c < '0' || c == '_'; });
  }
  if (name == "rear") name = "back";
  if (name == "up") name = "top";
  if (name == "down") name = "bottom";
  const auto names = Shape::cube().position_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<std::uint8_t>(found - names.begin());
}

std::optional<std::uint8_t> face_of_initial(std::string_view word) {
  const std::size_t face =
      word.size() == 1 ? std::string_view("fblrud").find(lowercase(word)) : SIZE_MAX;
  if (face >= pairs_order.size()) return std::nullopt;
  return static_cast<std::uint8_t>(face);
}

std::string_view face_name(std::uint8_t face) {
  return Shape::cube().position_names()[face];
}

FaceOrder parse_face_order(std::string_view text, const std::string& place) {
  for (const FacePreset& preset : face_presets) {
    if (lowercase(text) == preset.name) return preset.order;
  }
  std::vector<std::string_view> words;
  split(text, ", ", words);
  if (words.size() < 2) {
    throw InputError(fmt::format(
        "{}: {} is not pairs, ring, cap, cross, or six face names with commas between them", place,
        quote(text)));
  }
  std::vector<std::uint8_t> faces;
  for (const std::string_view word : words) {
    const auto face = face_named(word);
    if (!face) {
      throw InputError(fmt::format("{}: {} is not a face; the faces are {}", place, quote(word),
                                   describe(pairs_order)));
    }
    if (std::ranges::find(faces, *face) != faces.end()) {
      throw InputError(fmt::format("{}: the face {} is named twice", place, quote(word)));
    }
    faces.push_back(*face);
  }
  for (const std::uint8_t face : pairs_order) {
    if (std::ranges::find(faces, face) == faces.end()) {
      throw InputError(fmt::format("{}: the face '{}' is missing", place, face_name(face)));
    }
  }
  FaceOrder order{};
  std::ranges::copy(faces, order.begin());
  return order;
}

Shape parse_shape(std::string_view text, const std::string& place) {
  const std::string name = lowercase(text);
  std::vector<std::string_view> words;
  split(name, " \t:", words);
  if (words.size() == 1 && words[0] == "cube") return Shape::cube();
  const bool flips = words.size() == 2;
  if ((flips || (words.size() == 3 && words[2] == "no-flip")) && words[0] == "prism") {
    const auto sides = parse_number<std::size_t>(words[1]);
    if (sides && *sides >= 3 && *sides <= 12) return Shape::prism(*sides, flips);
  }
  throw InputError(fmt::format(
      "{}: {} is not cube, prism:K or prism:K no-flip, with K from 3 to 12", place, quote(text)));
}

std::string header_of(const Shape& shape) {
  return shape.is_cube() ? describe(pairs_order) : shape.name();
}

std::string describe(std::span<const std::uint8_t> order) {
  std::vector<std::string_view> names;
  for (const std::uint8_t face : order) names.push_back(face_name(face));
  return fmt::format("{}", fmt::join(names, " "));
}

}  // namespace insanity
