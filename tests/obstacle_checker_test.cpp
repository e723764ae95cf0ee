#include <sstream>

#include "insanity/analysis.hpp"
#include "puzzle/pieces.hpp"
#include "tests/support/certificates.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

/// A certificate of an obstacle, written by hand.
class Claim {
 public:
  using Numbers = std::vector<std::size_t>;

  Claim(Puzzle puzzle, Numbers obstacle)
      : puzzle_(std::move(puzzle)), obstacle_(std::move(obstacle)) {
    script_.set(obstacle_);
  }
  /// The prisms have three sides and cannot be turned over.
  Claim(const std::string& prisms, Numbers obstacle)
      : Claim(parse("prism:3 no-flip\n" + prisms), std::move(obstacle)) {}

  Claim& numbers(const Numbers& numbers) {
    for (const std::size_t number : numbers) script_.number(number);
    return *this;
  }
  Claim& split(std::size_t piece) { return numbers({1, piece}); }
  Claim& store(std::size_t place, const Numbers& pieces, const Numbers& rotations) {
    numbers({2, place}).script_.set(pieces);
    return numbers(rotations);
  }
  Claim& close(const Numbers& towers, const Numbers& pieces = {}) {
    return numbers({0, towers.size()}).numbers(towers).numbers({pieces.size()}).numbers(pieces);
  }

  [[nodiscard]] std::string verdict_with(const std::string& second_half) const {
    return verdict_on(puzzle_, {sealed(puzzle_, script_.bytes, title) + second_half});
  }
  [[nodiscard]] std::string verdict() const { return verdict_with(prove(alone()).certificate); }
  /// The verdict if the file ends after the steps so far.
  [[nodiscard]] std::string fault() const {
    return verdict_on(puzzle_, {title + puzzle_hash(puzzle_) + "\n" + script_.bytes});
  }
  /// Whether all of them are valid, and more must follow.
  [[nodiscard]] bool stands() const { return fault().ends_with("it is cut short"); }
  [[nodiscard]] Puzzle alone() const { return select_cubes(puzzle_, obstacle_); }

 private:
  static constexpr const char* title = "insanity obstacle 1\n";

  Puzzle puzzle_;
  Numbers obstacle_;
  proof::Script script_;
};

/// Any three of these have a tower, and all four have none.
const std::string four_alike = "a b c\na b c\na b c\na b c\n";
/// Each of the first two has no tower with the last.
const std::string two_and_solid = "a b c\na d e\na a a\n";
const std::string needs_met = "a branch is closed whose needs can be met";

/// It is whole and true.
Claim pair_claim(Claim::Numbers obstacle = {0, 2}) {
  Claim claim(two_and_solid, std::move(obstacle));
  for (const std::size_t piece : {0, 1, 2}) claim.split(piece).close({}, {piece});
  return claim;
}

std::string obstacle_certificate(const Puzzle& puzzle, bool minimal_only) {
  std::ostringstream out;
  REQUIRE(find_obstacle(puzzle, {.minimal_only = minimal_only, .proof = &out}).certified);
  return std::move(out).str();
}

}  // namespace

TEST_CASE("obstacle checker: both halves must be there, and be true") {
  const Claim claim = pair_claim();
  const std::string second = prove(claim.alone()).certificate;
  CHECK(claim.verdict() == "valid");
  CHECK_HAS(claim.verdict_with(""), "does not follow");
  CHECK_HAS(claim.verdict_with(second + '\0'), "there is more after its end");
  CHECK_HAS(claim.verdict_with(sealed(claim.alone(), bytes_of({1, 0, 0, 0, 0}))),
            "no certificate refutes the case");
  const Claim stackable = pair_claim({0, 1});
  CHECK_HAS(stackable.verdict_with(second), "for another puzzle");
  CHECK_HAS(stackable.verdict_with(sealed(stackable.alone(), bytes_of({1, 0, 0, 0, 1, 0, 0}))),
            "not refuted");

  // The tree ends only when nothing is chosen and all pieces are barred.
  Claim tree(two_and_solid, {0, 2});
  for (const std::size_t piece : {0, 1, 2}) {
    CHECK(tree.verdict() != "valid");
    CHECK(tree.split(piece).verdict() != "valid");
    tree.close({}, {piece});
  }
  CHECK(tree.verdict() == "valid");
}

TEST_CASE("obstacle checker: a subset needs its own refutation, and proves nothing smallest") {
  const Claim claim = pair_claim();
  const Puzzle puzzle = parse("prism:3 no-flip\n" + two_and_solid);
  const auto verdict = [&](const std::vector<std::uint64_t>& set, const std::string& refutation,
                           const std::string& title = "insanity subset 1\n") {
    return verdict_on(puzzle, {sealed(puzzle, bytes_of(set), title) + refutation});
  };
  const std::string second = prove(claim.alone()).certificate;
  CHECK(verdict({2, 0, 1}, second) == "valid");
  CHECK(verdict({2, 0, 1}, second, "insanity obstacle 1\n") != "valid");
  CHECK_HAS(verdict({2, 0, 1}, ""), "does not follow");
  CHECK_HAS(verdict({2, 0, 0}, second), "for another puzzle");
  CHECK_HAS(verdict({0}, second), "has no pieces");
  CHECK_HAS(verdict({2, 0, 0}, sealed(pair_claim({0, 1}).alone(), bytes_of({1, 0, 0, 0, 1, 0, 0}))),
            "not refuted");
}

TEST_CASE("obstacle checker: a split takes a free piece, while there is room") {
  const Claim start(four_alike, {0, 1, 2, 3});
  CHECK(Claim(start).split(0).split(1).split(2).stands());
  CHECK_HAS(Claim(start).split(0).split(1).split(2).split(3).fault(), "as many pieces as");
  CHECK_HAS(Claim(start).split(0).split(0).fault(), "not free");
  CHECK_HAS(Claim(start).split(4).fault(), "out of range");
  CHECK_HAS(Claim(start).numbers({3}).fault(), "out of range");
  CHECK_HAS(Claim(two_and_solid, {0, 2}).split(0).close({}, {0}).split(0).fault(), "not free");
  CHECK_HAS(Claim(four_alike, {}).split(0).fault(), "as many pieces as");
  CHECK_HAS(Claim(four_alike, {0, 4}).fault(), "that the puzzle lacks");

  // A close bars the last chosen piece, and frees those that were barred after it.
  Claim claim = start;
  claim.store(0, {0, 1, 2}, {0, 1, 2}).store(1, {0, 1, 3}, {0, 1, 2});
  claim.split(0).split(1).split(2).close({0}).split(3).close({1}).close({0});
  CHECK(Claim(claim).split(2).split(3).stands());
  CHECK_HAS(Claim(claim).split(1).fault(), "not free");
  CHECK_HAS(Claim(claim).close({}, {1}).fault(), "is not chosen");
}

TEST_CASE("obstacle checker: a stored tower is one") {
  const Claim start(four_alike, {0, 1, 2, 3});
  CHECK(Claim(start).store(4095, {0, 1}, {0, 2}).stands());
  CHECK_HAS(Claim(start).store(4096, {0, 1}, {0, 2}).fault(), "out of range");
  CHECK_HAS(Claim(start).store(0, {0, 1}, {1, 1}).fault(), "repeats a color");
  CHECK_HAS(Claim(start).store(0, {0, 1}, {0, 257}).fault(), "out of range");
  CHECK_HAS(Claim(start).store(0, {0, 1}, {0, 3}).fault(), "out of range");
  CHECK_HAS(Claim(start).store(0, {0, 4}, {0, 1}).fault(), "that the puzzle lacks");
  CHECK_HAS(Claim(start).store(0, {}, {}).fault(), "has no pieces");
}

TEST_CASE("obstacle checker: a tower needs one piece of its fringe") {
  Claim start(four_alike, {0, 1, 2, 3});
  start.store(0, {0, 1, 2}, {0, 1, 2}).store(1, {0, 1, 3}, {0, 1, 2}).store(2, {1, 2}, {0, 1});
  CHECK(Claim(start).split(0).split(1).close({0, 1}).stands());
  CHECK_HAS(Claim(start).split(0).split(1).close({0}).fault(), needs_met);
  CHECK_HAS(Claim(start).split(0).split(1).close({0, 0}).fault(), needs_met);
  CHECK_HAS(Claim(start).split(0).split(1).close({}).fault(), needs_met);
  CHECK_HAS(Claim(start).split(0).close({0, 1}).fault(), needs_met);
  CHECK_HAS(Claim(start).split(0).split(1).split(2).close({1}).fault(), "lacks a chosen piece");
  CHECK_HAS(Claim(start).split(0).split(1).split(2).close({2}).fault(), "lacks a chosen piece");
  CHECK_HAS(Claim(start).split(0).close({3}).fault(), "lacks a chosen piece");
  CHECK_HAS(Claim(start).split(0).numbers({0, 4097}).fault(), "out of range");
  CHECK_HAS(Claim(start).close({0}).fault(), "nothing is chosen");
  CHECK_HAS(Claim(start).split(0).split(1).close({0, 1}).split(2).close({0}).fault(), needs_met);
  // Those that supply the most count, wherever they stand.
  start.store(2, {0, 1}, {0, 1});
  CHECK_HAS(Claim(start).split(0).split(1).close({0, 2}).fault(), needs_met);
  CHECK_HAS(Claim(start).split(0).split(1).close({1, 2}).fault(), needs_met);

  // Any face of any piece of the tower makes a fringe, each time that it is stored.
  const Claim apart("p q r\ns t u\nx x u\n" + four_alike, {3, 4, 5, 6});
  CHECK(Claim(apart).store(0, {0}, {0}).split(0).close({0}).stands());
  CHECK(Claim(apart).store(0, {1}, {0}).store(0, {0}, {0}).split(0).close({0}).stands());
  Claim near = apart;
  CHECK_HAS(Claim(near.store(0, {0, 1}, {0, 0})).split(0).close({0}).fault(), needs_met);
  CHECK_HAS(near.store(1, {0, 1}, {0, 0}).split(0).close({1}).fault(), needs_met);
}

TEST_CASE("obstacle checker: a chosen piece needs a contact for each of its faces") {
  const auto first_closed = [](const std::string& prisms, std::size_t count) {
    Claim claim(four_alike + prisms, {0, 1, 2, 3});
    for (std::size_t piece = 4; piece < 4 + count; ++piece) claim.split(piece);
    return claim.close({}, {4});
  };
  CHECK(first_closed("x x x\n", 1).stands());
  CHECK(first_closed("x y z\nx y p\n", 1).stands());
  CHECK(first_closed("x y z\nx p q\ny r s\nz t u\n", 1).stands());
  CHECK_HAS(first_closed("x y z\nx y p\nz t u\n", 1).fault(), needs_met);
  CHECK_HAS(first_closed("x y z\nz z z\n", 1).fault(), needs_met);
  CHECK_HAS(first_closed("x x y\nx p y\n", 1).fault(), needs_met);
  CHECK(first_closed("x y z\nx p q\ny r s\n", 2).stands());
  CHECK_HAS(first_closed("x y z\nx p q\ny z s\n", 2).fault(), needs_met);
  CHECK_HAS(first_closed("x y z\nx y p\nz t u\n", 2).fault(), needs_met);
  CHECK_HAS(first_closed("x y z\nx y p\nz t u\n", 3).fault(), "has enough");
  CHECK_HAS(first_closed("x y z\ny p q\ny s t\nx z r\n", 2).fault(), needs_met);

  // More contacts than one piece lacks do nothing for another.
  Claim two(four_alike + "x y z\nx y w\nz z p\nw q r\n", {0, 1, 2, 3});
  two.split(4).split(5);
  CHECK(Claim(two).close({}, {4, 5}).stands());
  CHECK_HAS(Claim(two).close({}, {4, 4}).fault(), needs_met);
  CHECK_HAS(Claim(two).close({}, {4, 5, 5}).fault(), "out of range");
  CHECK_HAS(Claim(two).close({}, {7}).fault(), "is not chosen");
}

TEST_CASE("obstacle checker: all six faces of a cube count, although it shows four") {
  const std::string five =
      "front back left right top bottom\nh h h h h h\nh h h h h h\nh h h h h h\na a a a a b\na c d "
      "e f g\n";
  CHECK(Claim(parse(five), {0, 1, 2, 4}).split(3).split(4).close({}, {3}).stands());
  Claim six(parse(five + "b i j k l m\n"), {0, 1, 2, 4});
  CHECK_HAS(six.split(3).split(4).close({}, {3}).fault(), needs_met);
  Claim hidden(parse("a b c d e f\ng h i j k f\n"), {0, 1});
  CHECK(hidden.store(0, {0}, {0}).split(0).close({0}).stands());
  Claim roomy(parse("a b c d e f\ng h i j k f\nx x x x x x\n"), {0, 1, 2});
  CHECK_HAS(roomy.store(0, {0}, {0}).split(0).close({0}).fault(), needs_met);
}

TEST_CASE("obstacle checker: a certificate that is damaged, cut off or another's is rejected") {
  const Puzzle puzzle = instance("coursework-8").puzzle;
  std::string certificate;
  SECTION("smallest") {
    certificate = obstacle_certificate(puzzle, false);
  }
  SECTION("minimal") {
    certificate = obstacle_certificate(puzzle, true);
  }
  CHECK(verdict_on(puzzle, {certificate}, 3) == "valid");
  CHECK_HAS(verdict_on(instance("classroom-3").puzzle, {certificate}), "for another puzzle");
  const std::size_t first_line = certificate.find('\n') + 1;
  CHECK_THROWS_AS(verdict_on(puzzle, {std::string(certificate).replace(first_line - 2, 1, "9")}),
                  InputError);
  for (std::size_t at = first_line; at < certificate.size(); ++at) {
    CAPTURE(at);
    REQUIRE(verdict_on(puzzle, {certificate.substr(0, at)}) != "valid");
    std::string damaged = certificate;
    damaged[at] = static_cast<char>(damaged[at] ^ (1 << (at % 8)));
    REQUIRE(verdict_on(puzzle, {damaged}) != "valid");
  }

  // Whatever is given with it must be a whole proof too.
  CHECK(verdict_on(puzzle, {prove(puzzle).certificate, certificate}, 2) == "valid");
  CHECK_HAS(verdict_on(puzzle, {certificate, prove(puzzle, {.shard = Shard{1, 2}}).certificate}),
            "is missing");
}

}  // namespace insanity::tests
