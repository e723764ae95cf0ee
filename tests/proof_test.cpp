#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "insanity/generate.hpp"
#include "tests/support/certificates.hpp"
#include "tests/support/fault_shell.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"

namespace insanity::tests {
namespace {

Puzzle of_family(Family family, std::size_t cubes, std::uint64_t seed = 1) {
  return generate({.family = family, .cubes = cubes, .seed = seed});
}

Puzzle at_random(std::size_t pieces, std::size_t colors, Random& random,
                 const Shape& shape = Shape::cube()) {
  std::vector<Color> faces(pieces * shape.face_count());
  for (Color& face : faces) face = random.below(colors);
  return numbered(faces, shape);
}

/// Whether the puzzle is refuted. If so, its certificate must pass, and translate if asked to.
bool is_certified(const Puzzle& puzzle, bool translate, const SolveOptions& options = {},
                  unsigned threads = 1) {
  CAPTURE(text_of(puzzle), puzzle.shape().name());
  const auto [result, certificate] = prove(puzzle, options, threads);
  REQUIRE(result.status != Status::unknown);
  if (result.status == Status::solved) return false;
  REQUIRE(result.evidence == Evidence::certificate);
  ProofChecker checker(puzzle, translate);
  std::istringstream in(certificate);
  checker.add(in);
  REQUIRE(checker.find_fault().value_or("valid") == "valid");
  if (translate) {
    std::ostringstream vipr;
    checker.write_vipr(vipr);
    REQUIRE(vipr.str().find("RTP infeas") != std::string::npos);
  }
  return true;
}

}  // namespace

TEST_CASE("a small puzzle gets a certificate exactly if brute force finds no tower") {
  Random random(133);
  for (int round = 0; round < samples(4000); ++round) {
    const Shape shape =
        round % 3 != 0 ? Shape::cube() : Shape::prism(3 + random.below(4), random.below(2) == 0);
    const Puzzle puzzle = small_puzzle(random, 6, shape);
    const Engine engine = round % 16 == 0 ? Engine::sat : Engine::automatic;
    REQUIRE(is_certified(puzzle, round % 10 == 0, {.engine = engine}) == !has_tower(puzzle));
  }
}

TEST_CASE("every method's refutations are certified, on one thread and on several") {
  Random random(134);
  std::map<std::string, int> refuted;
  for (unsigned seed = 1; seed <= 8; ++seed) {
    const auto certify = [&](const std::string& kind, const Puzzle& puzzle) {
      refuted[kind] += is_certified(puzzle, seed == 1, {}, 1 + (seed % 3)) ? 1 : 0;
    };
    certify("branching", of_family(Family::balanced, 28 + (2 * seed), seed));
    certify("matching", of_family(Family::uniform, 100 * seed, seed));
    certify("spare colors", at_random(30, 33, random));
    certify("weights", at_random(300, 335, random));
    certify("parity", hidden_faces_settled(50 * seed, seed));
    certify("prisms", at_random(16, 19, random, Shape::prism(3 + (seed % 3), seed % 2 == 0)));
    std::vector<Color> parts = faces_of(of_family(Family::planted, 60, seed));
    for (const Color color : faces_of(of_family(Family::balanced, 20, seed)))
      parts.push_back(60 + color);
    certify("parts", numbered(parts));
  }
  for (const auto& [kind, count] : refuted) {
    CAPTURE(kind);
    CHECK(count >= 3);
  }
  for (const Instance& stored : all_instances()) {
    if (stored.puzzle.cube_count() < 50) is_certified(stored.puzzle, true);
  }
}

TEST_CASE("the shards' certificates prove together what none proves alone") {
  Random random(135);
  for (std::uint64_t round = 0; round < 60; ++round) {
    const Puzzle puzzle =
        round < 6 ? of_family(Family::balanced, 30 + (3 * round), round) : small_puzzle(random, 7);
    CAPTURE(text_of(puzzle));
    const std::size_t shards = 2 + (round % 4);
    std::vector<std::string> certificates;
    for (std::size_t index = 1; index <= shards; ++index) {
      auto [result, certificate] = prove(puzzle, {.shard = Shard{index, shards}}, 1 + (index % 2));
      if (result.status != Status::solved) certificates.push_back(std::move(certificate));
    }
    REQUIRE((certificates.size() < shards) == (solve(puzzle).status == Status::solved));
    if (certificates.size() < shards) continue;
    CHECK(verdict_on(puzzle, certificates) == "valid");
    certificates.pop_back();
    CHECK_HAS(verdict_on(puzzle, certificates), "is missing");
  }
}

TEST_CASE("the library reports a certificate that could not be written, however short") {
  std::ofstream full("/dev/full");
  CHECK_HAS(error_of<SystemError>(
                [&] { return solve(instance("classroom-3").puzzle, {.proof = &full}); }),
            "cannot write the certificate");
}

TEST_CASE("every unsolvable result says its evidence") {
  const Shell shell;
  shell.must("cp instances/sheffield-impossible.txt p; echo s UNSATISFIABLE > claim");
  const std::vector<std::array<std::string, 3>> cases{
      {"solve p", "argument", "a complete argument"},
      {"solve p --all", "argument", "a complete argument"},
      {"solve p --cross-check", "argument", "a complete argument"},
      {"solve p --shard 1/1 --json | insanity merge p -", "argument", "a complete argument"},
      {"solve p --engine sat", "claim", "a SAT solver's claim"},
      {"solve p --solver 'sh -c \"cat claim\"'", "claim", "a SAT solver's claim"},
      {"decode p claim", "claim", "a SAT solver's claim"},
      {"solve p --certify", "certificate", "a certificate"},
      {"solve p --all --certify", "certificate", "a certificate"},
      {"solve p --engine sat --proof proof", "certificate", "a certificate"}};
  for (const auto& [command, evidence, words] : cases) {
    CAPTURE(command);
    const Outcome outcome = shell.run("insanity " + command + " --json");
    CHECK(outcome.code == 1);
    CHECK(nlohmann::json::parse(outcome.out).value("evidence", "") == evidence);
    CHECK_HAS(shell.run("insanity " + command).out, "evidence: " + words);
  }
}

TEST_CASE("check tells a proof from a wrong one, and from a file that it cannot read") {
  const FaultShell shell;
  shell.must("insanity generate --family balanced --cubes 30 -o p");
  shell.expect("insanity solve p --proof proof", 1, "evidence: a certificate");
  shell.expect("insanity check p proof --vipr vipr && head -n 1 vipr", 0, "has no tower");
  shell.expect("cat proof | insanity check p - --json", 0, "true");
  shell.expect("insanity check hard.txt proof --vipr old", 1, "proof: at byte");
  shell.expect("head -c 999 proof | insanity check p -", 1, "at byte 999, it is cut short");
  shell.expect("insanity check p absent", 2, "absent");
  shell.expect("insanity check p p", 2, "not a certificate");
  shell.expect("insanity check p proof --vipr /dev/full", 2, "No space left");
}

TEST_CASE("no certificate is left unless it is whole, and no claim passes for one") {
  const FaultShell shell;
  shell.must("insanity generate --family balanced --cubes 45 -o p");
  shell.expect("insanity solve hard.txt --proof old --time-limit 0.1", 3, "unknown");
  shell.expect("insanity solve hard.txt --shard 1/2 --proof old --time-limit 0.3", 3, "unknown");
  shell.expect("insanity solve instances/parker-1967.txt --proof old", 0, "from an earlier run");
  shell.expect("insanity solve p --proof new; insanity check p new --threads 3", 0, "valid: ");
  shell.expect("insanity solve p --proof /dev/full", 2, "No space left");
  shell.expect("trap '' XFSZ; ulimit -f 20; insanity solve p --proof old", 2, "File too large");
  const std::string liar = " --solver 'sh -c \"echo s UNSATISFIABLE\"' --proof old";
  shell.expect("insanity solve hard.txt --time-limit 0.5" + liar, 3, "before the certificate");
  shell.expect("insanity solve instances/parker-1967.txt" + liar, 4, "there is a tower");
}

}  // namespace insanity::tests
