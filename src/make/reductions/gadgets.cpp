#include "make/reductions/gadgets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "insanity/error.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

constexpr Color dead = 0;
constexpr std::size_t faces_per_cube = 6;
/// The face of a use's cube that has the link to the next use.
constexpr std::size_t next_link_face = 2;

}  // namespace

Gadgets::Gadgets() {
  add_color("dead");
  add_cube(dead, dead, dead, dead);
  add_variable("false");
}

Term Gadgets::add_variable(std::string name) {
  rings_.push_back({.name = std::move(name)});
  return {.variable = static_cast<std::uint32_t>(rings_.size() - 1)};
}

Color Gadgets::add_color(std::string name) {
  names_.push_back(std::move(name));
  return static_cast<Color>(names_.size() - 1);
}

void Gadgets::add_cube(Color front, Color back, Color left, Color right) {
  if (faces_.size() == max_cubes * faces_per_cube) {
    throw InputError(
        fmt::format("the puzzle would have more than {}", count_of(max_cubes, "cube")));
  }
  faces_.insert(faces_.end(), {front, back, left, right, dead, dead});
}

void Gadgets::require_two_of(const std::array<Term, 4>& terms, const std::string& name) {
  const Color counts_true = add_color(name + "+");
  const Color counts_false = add_color(name + "-");
  std::array<Color, 4> links{};
  for (std::size_t place = 0; place < terms.size(); ++place) {
    Ring& ring = rings_[terms[place].variable];
    const Color link = links[place] = add_color(fmt::format("{}.{}", ring.name, ++ring.uses));
    const std::size_t cube = faces_.size() / faces_per_cube;
    if (ring.uses == 1) {
      ring.first_cube = cube;
      ring.first_link = link;
    } else {
      faces_[(ring.last_cube * faces_per_cube) + next_link_face] = link;
    }
    ring.last_cube = cube;
    const bool negated = terms[place].negated;
    add_cube(link, negated ? counts_false : counts_true, ring.first_link,
             negated ? counts_true : counts_false);
  }
  add_cube(links[0], links[1], links[0], links[1]);
  add_cube(links[2], links[3], links[2], links[3]);
}

void Gadgets::require_chain(std::vector<Term> terms, std::optional<Term> fourth,
                            const std::string& name) {
  terms.resize(std::max<std::size_t>(terms.size(), 3), false_term);
  Term first = terms.front();
  for (std::size_t piece = 1; piece + 1 < terms.size(); ++piece) {
    const std::string piece_name = fmt::format("{}.{}", name, piece);
    const Term third =
        piece + 2 == terms.size() ? terms.back() : add_variable(piece_name + ".rest");
    require_two_of(
        {first, terms[piece], third, fourth ? *fourth : add_variable(piece_name + ".free")},
        piece_name);
    first = ~third;
  }
}

Puzzle Gadgets::finish() {
  return {std::move(faces_), std::move(names_)};
}

bool Gadgets::value(Term variable, const Tower& tower) const {
  const auto upright = [&](Term term) {
    const Ring& ring = rings_[term.variable];
    return ring.uses > 0 && Shape::cube().face_at(tower[ring.first_cube], 0) < 2;
  };
  return rings_[variable.variable].uses > 0 && upright(variable) != upright(false_term);
}

}  // namespace insanity
