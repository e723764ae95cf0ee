#pragma once

#include <map>
#include <string>
#include <vector>

#include "insanity/puzzle.hpp"
#include "support/random.hpp"

namespace insanity::tests {

/// Colors are named by their numbers.
Puzzle numbered(const std::vector<Color>& faces, const Shape& shape = Shape::cube());
std::vector<Color> faces_of(const Puzzle& puzzle);

/// From 1 to `most_cubes` cubes, rich in the awkward cases: loops, repeated pairs, equal cubes,
/// near misses, and too many or too few colors.
Puzzle small_puzzle(Random& random, std::size_t most_cubes, const Shape& shape = Shape::cube());

/// So many rules, which the tower obeys. If that is empty, they are about any colors of a piece.
std::vector<Rule> random_rules(Random& random, const Puzzle& puzzle, std::size_t count,
                               const Tower& tower = {});

/// A solid cube settles what all others hide, and each other color is on four random faces. So
/// only the split between the axes is open, and that nearly always fails by parity.
Puzzle hidden_faces_settled(std::size_t cubes, std::uint64_t seed);

/// `faces` is for a text without a header.
Puzzle parse(const std::string& text, const std::string& faces = "pairs");
std::string text_of(const Puzzle& puzzle);

/// A file under instances/, with the `# key: value` facts in its comments.
struct Instance {
  std::string name;
  Puzzle puzzle;
  std::map<std::string, std::string> facts;
};

Instance instance(const std::string& name);
std::vector<Instance> all_instances();

}  // namespace insanity::tests
