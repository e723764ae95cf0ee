#include "proof/check/checker.hpp"

#include "insanity/generate.hpp"
#include "tests/support/certificates.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/testing.hpp"

// The checker alone, on certificates that the solver would not write.
namespace insanity::tests {
namespace {

using proof::Mask;
using Numbers = std::vector<std::uint64_t>;

/// Two solid cubes of one color, which forced moves refute at once.
Puzzle twins() {
  return numbered(std::vector<Color>(12, 0));
}

Puzzle solids() {
  return numbered({0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1});
}

std::string verdict_on_numbers(const Puzzle& puzzle, const std::vector<Numbers>& bodies) {
  std::vector<std::string> certificates;
  certificates.reserve(bodies.size());
  for (const Numbers& body : bodies) certificates.push_back(sealed(puzzle, bytes_of(body)));
  return verdict_on(puzzle, certificates);
}

Shape any_shape(Random& random) {
  return random.below(2) == 0 ? Shape::cube()
                              : Shape::prism(3 + random.below(4), random.below(2) == 0);
}

std::vector<std::size_t> any_set(Random& random, std::size_t end) {
  std::vector<std::size_t> set;
  for (std::size_t member = 0; member < end; ++member) {
    if (random.below(4) != 0) set.push_back(member);
  }
  return set;
}

/// Applies some rule with arbitrary arguments, or leaves a piece fewer rotations but the tower's.
void take_any_step(proof::Rules& rules, const Puzzle& puzzle, const Tower& tower, Random& random) {
  const std::size_t groups = 1 + random.below(puzzle.shape().side_count());
  const std::size_t piece = random.below(tower.size());

  const std::uint32_t kind = random.below(12);
  if (kind == 0) rules.keep(any_set(random, tower.size()));
  if (kind < 3 && puzzle.shape().side_count() % groups == 0) rules.view(groups);
  std::vector<std::int64_t> weights(rules.groups() * puzzle.color_count());
  for (std::int64_t& weight : weights) weight = std::int64_t{random.below(5)} - 2;
  if (kind < 6) rules.weigh(weights);
  if (kind >= 6)
    rules.restrict(piece, (kind < 9 ? random.below(1 << 24) : 0) | (1U << tower[piece]));
  rules.force_moves();
  rules.sum_parity(any_set(random, puzzle.color_count()));
}

}  // namespace

TEST_CASE("no rule, with any arguments, takes away a tower") {
  Random random(131);
  proof::Observer nobody;
  for (int tried = 0; tried < 1500;) {
    const Puzzle puzzle = small_puzzle(random, 5, any_shape(random));
    any_tower(puzzle, [&](const Tower& tower) {
      CAPTURE(text_of(puzzle));
      ++tried;
      proof::Rules rules(puzzle, nobody);
      for (int step = 0; step < 20; ++step) take_any_step(rules, puzzle, tower, random);
      for (std::size_t piece = 0; piece < tower.size(); ++piece)
        rules.restrict(piece, Mask{1} << tower[piece]);
      rules.force_moves();
      REQUIRE_FALSE(rules.refuted());
      return random.below(2) == 0;
    });
  }
}

TEST_CASE("no certificate, mutated or not, passes for a neighboring puzzle that has a tower") {
  Random random(132);
  for (int neighbors = 0; neighbors < samples(300);) {
    const Puzzle puzzle = small_puzzle(random, 5, any_shape(random));
    if (has_tower(puzzle)) continue;
    const std::string certificate = prove(puzzle).certificate;
    REQUIRE(sealed(puzzle, body_of(certificate)) == certificate);
    std::vector<Color> faces = faces_of(puzzle);
    const Color color = random.below(puzzle.color_count());
    faces[random.below(faces.size())] = color;
    const Puzzle neighbor = numbered(faces, puzzle.shape());
    if (!has_tower(neighbor)) continue;
    ++neighbors;
    CAPTURE(text_of(neighbor));
    for (int mutant = 0; mutant < 40; ++mutant) {
      // The hash and the checksum are mended, so that only the rules stand in the way.
      std::string body = body_of(certificate);
      for (int changes = mutant % 4; changes > 0 && !body.empty(); --changes) {
        const std::size_t at = random.below(body.size());
        const std::size_t removed = random.below(2);
        const std::size_t added = random.below(2);
        body.replace(at, removed, added, static_cast<char>(random.below(8)));
      }
      REQUIRE(verdict_on(neighbor, {sealed(neighbor, body)}) != "valid");
    }
  }
}

TEST_CASE("a certificate is rejected if any byte is changed, or if it is cut or extended") {
  const Puzzle puzzle = instance("sheffield-impossible").puzzle;
  const std::string whole = prove(puzzle).certificate;
  REQUIRE(verdict_on(puzzle, {whole}) == "valid");
  for (std::size_t at = whole.find('\n') + 1; at < whole.size(); ++at) {
    CHECK_HAS(verdict_on(puzzle, {whole.substr(0, at)}),
              "at byte " + std::to_string(at) + ", it is cut short");
    std::string damaged = whole;
    damaged[at] = static_cast<char>(damaged[at] ^ 1);
    CHECK_HAS(verdict_on(puzzle, {damaged}), "at byte ");
  }
  CHECK_HAS(verdict_on(puzzle, {whole + '\0'}), "more after its end");
  CHECK_HAS(verdict_on(twins(), {whole}), "for another puzzle");
  CHECK_HAS(error_of([&] { return verdict_on(puzzle, {"p cnf 1 1"}); }), "not a certificate");
  CHECK_HAS(error_of([&] { return verdict_on(puzzle, {"insanity proof 2\n"}); }),
            "cannot read its format");
}

TEST_CASE("each condition on the steps of a certificate is enforced") {
  // One shard, root steps, 0, a cut of one case, that case's steps, and 0.
  const auto with = [](const Numbers& root, const Numbers& steps) {
    Numbers all{1, 0};
    all.insert(all.end(), root.begin(), root.end());
    all.insert(all.end(), {0, 0, 1});
    all.insert(all.end(), steps.begin(), steps.end());
    all.push_back(0);
    return all;
  };
  constexpr std::uint64_t heaviest = (2 * proof::max_weight) + 1;
  CHECK(verdict_on_numbers(twins(), {with({3, heaviest, 4, 1, 0, 5, 2, 0, 0, 2, 2},
                                          {2, 4, 1, (1 << 24) - 1, 1, 0, 3, 0, 3, 0})}) == "valid");
  CHECK_HAS(verdict_on_numbers(solids(), {with({}, {0})}), "closed that is not refuted");
  CHECK_HAS(verdict_on_numbers(solids(), {with({}, {1, 0, 0, 0, 0})}),
            "closed that is not refuted");

  Numbers deep;
  for (int depth = 0; depth <= 48; ++depth) deep.insert(deep.end(), {1, 1, 0});
  const std::vector<std::pair<Numbers, std::string>> cases{
      {with({}, {6}), "out of range"},
      {with({}, {1, 1 << 24, 0, 0, 0}), "out of range"},
      {with({}, {1, 1, 2, 0, 0}), "out of range"},
      {with({}, {3, heaviest + 1, 0}), "out of range"},
      {with({}, {3, 0, 1, 0}), "out of range"},
      {with({}, {3, std::uint64_t{1} << 56, 0}), "too long"},
      {with({}, {4, 2, 0, 0, 0}), "out of range"},
      {with({}, {4, 1, 2, 0}), "out of range"},
      {with({}, {4, 1, 1, 0}), "that the puzzle lacks"},
      {with({5, 2, 1, 0}, {0}), "that the puzzle lacks"},
      {with({2, 0}, {0}), "does not divide"},
      {with({2, 3}, {0}), "does not divide"},
      {with({2, 8}, {0}), "out of range"},
      {with({2, 2}, {2, 2, 0}), "finer view"},
      {with({1, 1, 0}, {0}), "not allowed here"},
      {with({}, {5, 0, 0}), "not allowed here"},
      {with({}, deep), "nested too deeply"}};
  for (const auto& [numbers, cause] : cases) {
    CAPTURE(numbers);
    CHECK_HAS(verdict_on_numbers(twins(), {numbers}), cause);
  }
}

TEST_CASE("a certificate may do all that docs/proofs.md allows") {
  // The example of that page, which its weights refute only after the forced moves.
  const Puzzle classroom =
      numbered({0, 1, 2, 2, 3, 0, 3, 2, 0, 0, 3, 1, 3, 2, 0, 0, 3, 1, 0, 1, 3, 3, 0, 2});
  const auto verdict_after = [&](Numbers root) {
    root.insert(root.begin(), {1, 0});
    root.insert(root.end(), {3, 1, 1, 2, 3, 0, 0, 1, 0, 0});
    return verdict_on_numbers(classroom, {root});
  };
  CHECK(verdict_after({}) == "valid");
  CHECK_HAS(verdict_after({5, 0}), "not refuted");
  CHECK(verdict_after({5, 0, 5, 4, 0, 0, 0, 0}) == "valid");

  // A case that comes twice is checked twice.
  CHECK(verdict_on_numbers(twins(), {{1, 0, 0, 0, 1, 0, 1, 0, 0}}) == "valid");
  CHECK_HAS(verdict_on_numbers(classroom, {{1, 0, 0, 0, 1, 3, 1, 1, 2, 3, 0, 1, 0, 0}}),
            "not refuted");

  CHECK(verdict_on_numbers(twins(), {{1, 0, 0, (1 << 24) - 1, 0, 0, 0, 2, 0, 3, 0, 0}}) == "valid");
  CHECK_HAS(verdict_on_numbers(twins(), {{1, 0, 0, 1 << 24, 0, 0, 0, 2, 0, 3, 0, 0}}),
            "out of range");

  // Two pieces allow 48 waiting splits, even of one piece and after a refutation.
  Numbers deep{1, 0, 0, 0, 1};
  for (int depth = 0; depth < 48; ++depth) deep.insert(deep.end(), {1, 1, 0});
  deep.resize(deep.size() + 50);
  CHECK(verdict_on_numbers(twins(), {deep}) == "valid");
}

TEST_CASE("threads that share a certificate find the fault that one would") {
  Random random(136);
  const Puzzle puzzle = generate({.family = Family::balanced, .cubes = 36});
  const std::string whole = prove(puzzle).certificate;
  CHECK(verdict_on(puzzle, {whole}, 3) == "valid");
  for (int mutant = 0; mutant < 20; ++mutant) {
    std::string body = body_of(whole);
    body.replace(random.below(body.size()), 30, 30, 1);
    const std::string damaged = sealed(puzzle, body);
    CHECK(verdict_on(puzzle, {damaged}, 2 + (mutant % 2)) == verdict_on(puzzle, {damaged}));
  }
  // A case that a checker skips is not one that it has confirmed.
  const Puzzle solvable = solids();
  const std::string empty = sealed(solvable, bytes_of({1, 0, 0, 0, 1, 0, 0}));
  proof::Observer nobody;
  proof::Checker checker(solvable, nobody);
  proof::Reader in(empty);
  checker.read(in, 1, 2);
  CHECK_HAS(error_of<proof::Rejection>([&] { checker.conclude(); }), "no certificate refutes");
}

TEST_CASE("each condition on the cut and the shards is enforced") {
  // The cut splits once, so nodes 2 and 3 are the cases.
  const Numbers first{2, 0, 0, 1, 0, 0, 0, 2, 0, 0};
  const Numbers second{2, 1, 0, 1, 0, 0, 0, 3, 0, 0};
  CHECK(verdict_on_numbers(twins(), {second, first, second}) == "valid");
  const std::vector<std::pair<std::vector<Numbers>, std::string>> cases{
      {{}, "there is no certificate"},
      {{first, first}, "shard 2 of 2 is missing"},
      {{first, {2, 1, 0, 1, 0, 0, 0, 0}}, "the case at node 3"},
      {{first, {2, 1, 0, 2, 0, 0, 0, 3, 0, 0}}, "its cut is not that of the others"},
      {{first, {2, 1, 0, 1, 1, 0, 0, 3, 0, 0}}, "its cut is not that of the others"},
      {{first, {3, 1, 0, 1, 0, 0, 0, 3, 0, 0}}, "number of shards"},
      {{{0, 0, 0, 0, 1, 0, 0}}, "number of shards"},
      {{{max_shards + 1, 0, 0, 0, 1, 0, 0}}, "out of range"},
      {{{1, 1, 0, 0, 1, 0, 0}}, "out of range"},
      {{{1, 0, 0, 0, 2, 0, 0}}, "out of range"},
      {{{1, 0, 0, 1, 2, 0, 0, 2, 0, 3, 0, 0}}, "out of range"},
      {{{1, 0, 0, 1, 0, 0, 0, 1, 0, 0}}, "no leaf"}};
  for (const auto& [bodies, cause] : cases) {
    CAPTURE(bodies);
    CHECK_HAS(verdict_on_numbers(twins(), bodies), cause);
  }
  const std::string endless = bytes_of({1, 0, 0}) + std::string(2 * (proof::max_cut_nodes + 1), 1);
  CHECK_HAS(verdict_on(twins(), {sealed(twins(), endless)}), "too many nodes");

  const Puzzle puzzle = twins();
  proof::Observer nobody;
  const std::string certificate = sealed(puzzle, bytes_of(first));
  proof::Reader in(certificate);
  proof::Checker one(puzzle, nobody);
  one.read(in);
  CHECK_HAS(error_of<proof::Rejection>([&] { proof::Checker(puzzle, nobody).join(one); }),
            "different cuts");
}

}  // namespace insanity::tests
