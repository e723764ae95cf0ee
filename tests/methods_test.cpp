#include <algorithm>
#include <set>

#include "insanity/generate.hpp"
#include "search/gf2/kernel.hpp"
#include "search/gfp/null_vector.hpp"
#include "solve/engines/methods.hpp"
#include "solve/portfolio.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

/// Never finishes, and notes what it is given.
class Idler : public Decider {
 public:
  Idler(Effort& given, Outlook outlook) : given_(given), outlook_(outlook) {}
  std::optional<Finding> advance(Effort effort, const Budget& /*budget*/) override {
    given_ += effort;
    return std::nullopt;
  }
  [[nodiscard]] Outlook outlook() const override { return outlook_; }

 private:
  Effort& given_;
  Outlook outlook_;
};

bool finds_tower(Decider& decider, const Puzzle& puzzle) {
  const Finding finding = decide_in_slices(decider, Budget(), 3000 * millisecond_effort);
  return finding.status == Status::solved && !find_fault(puzzle, finding.tower);
}

}  // namespace

TEST_CASE("triangles have a tower just when no color is on more than three faces") {
  Random random(1);
  for (int sample = 0; sample < 500; ++sample) {
    const Puzzle puzzle = small_puzzle(random, 6, Shape::prism(3));
    REQUIRE((solve(puzzle).status == Status::solved) == has_tower(puzzle));
  }
  CHECK(solve(generate({.cubes = 5000, .shape = Shape::prism(3), .colors = 5500})).status ==
        Status::solved);
}

TEST_CASE("square prisms are solved and refuted as cubes, with a certificate") {
  Random random(2);
  for (int sample = 0; sample < 500; ++sample) {
    const Puzzle puzzle = sample % 2 == 0 ? small_puzzle(random, 6, Shape::prism(4))
                                          : generate({.family = Family::balanced,
                                                      .cubes = 6,
                                                      .seed = random.next(),
                                                      .shape = Shape::prism(4)});
    REQUIRE((solve(puzzle, {.certify = true}).status == Status::solved) == has_tower(puzzle));
  }
  // Only parity can refute these.
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const Puzzle puzzle = generate(
        {.family = Family::balanced, .cubes = 1000, .seed = seed, .shape = Shape::prism(4)});
    CHECK(solve(puzzle, {.certify = true}).evidence == Evidence::certificate);
  }
  CHECK(solve(generate({.cubes = 3000, .shape = Shape::prism(4)})).status == Status::solved);
}

TEST_CASE("linear equations tell how prisms are turned") {
  for (std::size_t sides = 3; sides <= 12; ++sides) {
    std::set<gfp::Residue> powers;
    for (std::size_t exponent = 0; exponent <= sides; ++exponent)
      powers.insert(gfp::power(gfp::root_of_unity(sides), exponent));
    CHECK(powers.size() == sides);
    for (const bool flips : {false, true}) {
      const Puzzle planted = generate({.cubes = 150, .shape = Shape::prism(sides, flips)});
      CAPTURE(sides, flips);
      REQUIRE(has_linear_turns(planted) == (!flips || (sides % 2 == 0 && sides > 4)));
      if (!has_linear_turns(planted)) continue;
      CHECK(finds_tower(*make_turn_search(planted, 0), planted));
      const Puzzle shuffled =
          generate({.family = Family::balanced, .cubes = 150, .shape = planted.shape()});
      CHECK(decide_in_slices(*make_turn_search(shuffled, 0), Budget(), 100 * millisecond_effort)
                .status == Status::unknown);
    }
  }
}

TEST_CASE("linearization keeps every solution, and little else") {
  Random random(3);
  constexpr std::uint32_t variables = 4000;
  constexpr std::size_t dimensions = 70;
  // The first vector of the basis is the one that the triples are made to fit.
  gf2::Basis space{.slices = {std::vector<gf2::Word>(variables), std::vector<gf2::Word>(variables)},
                   .dimensions = dimensions};
  for (gf2::Word& word : space.slices[0]) word = random.next();
  for (gf2::Word& word : space.slices[1]) word = random.next() >> (128 - dimensions);
  space.slices[0][0] |= 1;
  const auto bit = [&](std::uint32_t variable) { return space.slices[0][variable] & 1; };
  std::vector<gf2::Unequal> triples;
  while (triples.size() < 3000) {
    const gf2::Unequal triple{random.below(variables), random.below(variables),
                              random.below(variables)};
    if (bit(triple[0]) != bit(triple[1]) || bit(triple[0]) != bit(triple[2]))
      triples.push_back(triple);
  }
  const gf2::Basis narrowed = gf2::narrow(space, triples, Budget());
  REQUIRE(narrowed.dimensions == 1);
  for (std::uint32_t variable = 0; variable < variables; ++variable)
    REQUIRE(narrowed.slices[0][variable] == bit(variable));
}

TEST_CASE("beliefs find a tower with a few spare colors") {
  for (const std::size_t spare : {1, 6, 12, 19}) {
    const Puzzle puzzle = generate({.cubes = 3000, .seed = spare, .colors = 3000 + spare});
    const PairGraph graph(puzzle);
    CHECK(finds_tower(*make_belief_search(graph, 0, Budget()), puzzle));
  }
}

TEST_CASE("methods share the effort by their outlooks") {
  const auto shares = [](Outlook first, Outlook second) {
    std::array<Effort, 2> given{};
    const auto portfolio = make_portfolio(
        {{.start = [&](const Budget&) { return std::make_unique<Idler>(given[0], first); }},
         {.start = [&](const Budget&) { return std::make_unique<Idler>(given[1], second); }}});
    decide_in_slices(*portfolio, Budget(), 10'000 * millisecond_effort);
    return (100 * given[1] + (given[0] / 2)) / given[0];
  };
  CHECK(shares({}, {}) == 100);
  CHECK(shares({}, {.promise = 0.25}) == 25);
  CHECK(shares({.done = 0.001}, {}) == 100);
  CHECK(shares({.done = 0.5}, {}) == 1);
}

TEST_CASE("band and even puzzles have a tower, which either SAT solver finds") {
  for (const Family family : {Family::band, Family::even}) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
      const Puzzle puzzle =
          generate({.family = family,
                    .cubes = 2 * seed,
                    .seed = seed,
                    .width = family == Family::band ? std::optional(seed) : std::nullopt});
      CHECK(solve(puzzle, {.engine = Engine::sat}).status == Status::solved);
      CHECK(solve(puzzle, {.engine = Engine::sat, .backend = SatBackend::cadical}).status ==
            Status::solved);
    }
  }
  CHECK(std::ranges::min(generate({.family = Family::even, .cubes = 100}).face_counts()) == 5);
}

}  // namespace insanity::tests
