#include <fmt/format.h>

#include <cstdlib>
#include <set>

#include "insanity/analysis.hpp"
#include "insanity/formats.hpp"
#include "insanity/generate.hpp"
#include "insanity/search.hpp"
#include "puzzle/pair_graph.hpp"
#include "puzzle/pieces.hpp"
#include "puzzle/side_occupancy.hpp"
#include "puzzle/symmetry.hpp"
#include "support/names.hpp"
#include "tests/support/certificates.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/testing.hpp"

// Model-based testing of the public calls, in the manner of CaDiCaL's mobical. A case that fails is
// shrunk before it is shown. INSANITY_RANDOM_CASES=100000 runs more of them.
namespace insanity::tests {
namespace {

struct Calls {
  Puzzle puzzle;
  SolveOptions options{};
  unsigned threads = 1;
  /// 0 for none.
  std::size_t shards = 0;
  /// The run is canceled at this report of progress, or with 0 never.
  std::size_t canceled_at = 0;

  [[nodiscard]] std::string describe() const {
    std::string rules;
    for (const Rule& rule : puzzle.rules()) rules += insanity::describe(rule) + "\n";
    return fmt::format("engine {}, seed {}, certify {}, {} threads, {} shards, canceled at {}\n{}",
                       name_of(options.engine), options.seed, options.certify, threads, shards,
                       canceled_at, text_of(puzzle) + rules);
  }
};

struct Disagreement {
  std::string what;
};

void expect(bool holds, const char* what) {
  if (!holds) throw Disagreement{what};
}

/// Makes the calls of one case, and throws at the first answer that is not the model's.
class Trial {
 public:
  explicit Trial(const Calls& calls)
      : calls_(calls),
        puzzle_(calls.puzzle),
        tiny_(puzzle_.cube_count() <= 4),
        solvable_(
            puzzle_.cube_count() <= 5
                ? has_tower(puzzle_)
                : solve(puzzle_, {.engine = Engine::sat, .backend = SatBackend::cadical}).status ==
                      Status::solved) {}

  void run() {
    calls_.shards == 0 ? solve_whole() : solve_in_shards();
    // Spare colors give a larger puzzle more towers than can be gone through.
    if (tiny_ ||
        (puzzle_.color_count() <= puzzle_.cube_count() && puzzle_.shape().side_count() > 3))
      count_and_list();
    if (calls_.options.engine == Engine::sat || calls_.options.engine == Engine::infer) return;
    const Estimate size =
        estimate(puzzle_, {.engine = calls_.options.engine, .bundles = 2}, limits());
    expect(canceled_ || (size.bundles == 2 && size.nodes >= 1), "an estimate has its probes");
  }

 private:
  Limits limits() {
    canceled_ = false;
    reports_ = 0;
    return {
        .cancel = &canceled_, .threads = calls_.threads, .on_progress = [this](const Progress&) {
          if (++reports_ == calls_.canceled_at) canceled_ = true;
        }};
  }

  void expect_verdict(const Result& result, bool may_be_unknown) const {
    expect(result.status == Status::unknown ? may_be_unknown
                                            : (result.status == Status::solved) == solvable_,
           "the verdict is right");
    expect(result.status != Status::solved || !find_fault(puzzle_, result.tower),
           "the tower is valid");
  }

  Proved solve_part(std::optional<Shard> shard) {
    std::ostringstream proof;
    SolveOptions options = calls_.options;
    options.shard = shard;
    if (options.certify) options.proof = &proof;
    Result result = solve(puzzle_, options, limits());
    return {std::move(result), proof.str()};
  }

  void solve_whole() {
    const auto [result, certificate] = solve_part(std::nullopt);
    expect_verdict(result, canceled_);
    if (calls_.options.certify && result.status == Status::unsolvable)
      expect(verdict_on(puzzle_, {certificate}, calls_.threads) == "valid",
             "the certificate holds");
  }

  void solve_in_shards() {
    ShardMerger merger(puzzle_);
    std::vector<std::string> certificates;
    bool cut_short = false;
    for (std::size_t index = 1; index <= calls_.shards; ++index) {
      const auto [result, certificate] = solve_part(Shard{index, calls_.shards});
      cut_short = cut_short || canceled_;
      certificates.push_back(certificate);
      std::stringstream json;
      write_result(json, puzzle_, result);
      merger.add(json, "shard");
    }
    expect_verdict(merger.result(), cut_short);
    if (calls_.options.certify && merger.result().status == Status::unsolvable)
      expect(verdict_on(puzzle_, certificates) == "valid", "the shards' certificates hold");
  }

  void count_and_list() {
    const std::optional<Counts> counts = count(puzzle_, limits());
    expect(counts || canceled_, "a count ends");
    if (!counts) return;
    expect((counts->arrangements != "0") == solvable_, "the count fits the verdict");
    constexpr std::size_t most_digits = 4;
    if (counts->arrangements.size() > most_digits) return;
    expect(!tiny_ || counts->arrangements == std::to_string(count_arrangements(puzzle_)),
           "the count is right");
    // Each look stands for its turnings, and each of those for the rotations that look alike.
    std::set<std::vector<Color>> turnings;
    std::uint64_t arrangements = 0;
    const auto visit = [&](const Tower& tower) {
      const std::size_t known = turnings.size();
      expect(!turnings.contains(look_of(puzzle_, tower)), "no look comes twice");
      for (const Rotation symmetry : puzzle_.ruled() ? Tower{0} : tower_symmetries(puzzle_.shape()))
        turnings.insert(look_of(puzzle_, tower, symmetry));
      std::uint64_t alike = turnings.size() - known;
      for (std::size_t piece = 0; piece < tower.size(); ++piece)
        alike *= std::popcount(lookalikes(puzzle_, piece, tower[piece]));
      arrangements += alike;
      return true;
    };
    if (for_each_look(puzzle_, visit, {}, limits()).status != Status::unknown)
      expect(std::to_string(arrangements) == counts->arrangements, "the looks add up to the count");
  }

  const Calls& calls_;
  const Puzzle& puzzle_;
  bool tiny_;
  bool solvable_;
  std::atomic<bool> canceled_ = false;
  std::size_t reports_ = 0;
};

std::optional<std::string> fault_in(const Calls& calls) {
  try {
    Trial(calls).run();
    return std::nullopt;
  } catch (const Disagreement& disagreement) {
    return "this does not hold: " + disagreement.what;
  } catch (const Error& error) {
    return error.what();
  }
}

/// Takes away pieces and settings, one at a time, as long as the case still fails.
Calls shrunk(const Calls& calls, const std::function<bool(const Calls&)>& fails) {
  std::vector<Calls> simpler;
  for (std::size_t gone = 0; calls.puzzle.cube_count() > 1 && gone < calls.puzzle.cube_count();
       ++gone) {
    const Stack others{.cubes = {gone}};
    simpler.emplace_back(calls).puzzle =
        select_cubes(calls.puzzle, left_out_of(others, calls.puzzle));
  }
  if (calls.threads > 1) --simpler.emplace_back(calls).threads;
  if (calls.shards > 0) --simpler.emplace_back(calls).shards;
  if (calls.canceled_at > 0) simpler.emplace_back(calls).canceled_at = 0;
  if (calls.options.certify) simpler.emplace_back(calls).options.certify = false;
  const auto next = std::ranges::find_if(simpler, fails);
  return next == simpler.end() ? calls : shrunk(*next, fails);
}

/// Mostly a few pieces, and otherwise enough for the lanes and the threads. Some have two parts.
Puzzle random_puzzle(Random& random) {
  const Shape shape =
      random.below(4) == 0
          ? Shape::cube()
          : Shape::prism(3 + random.below(random.below(2) == 0 ? 3 : 10), random.below(3) > 0);
  const std::uint32_t kind = random.below(8);
  if (kind == 0) {
    const Family family = random.below(2) == 0 ? Family::balanced : Family::planted;
    return generate({.family = family,
                     .cubes = 18 + random.below(shape.is_cube() ? 4 : 18),
                     .seed = random.next(),
                     .shape = shape});
  }
  if (kind > 2) return small_puzzle(random, kind == 3 ? 8 : 4, shape);
  const Puzzle first = small_puzzle(random, 2, shape);
  std::vector<Color> faces = faces_of(first);
  for (const Color color : faces_of(small_puzzle(random, 2, shape)))
    faces.push_back(static_cast<Color>(first.color_count() + color));
  return numbered(faces, shape);
}

Calls random_calls(Random& random) {
  Calls calls{.puzzle = random_puzzle(random),
              .options = {.seed = random.below(3), .certify = random.below(3) == 0},
              .threads = 1 + random.below(3),
              .shards = random.below(3) == 0 ? 1 + random.below(4) : 0,
              .canceled_at = random.below(4) == 0 ? 1 + random.below(4) : 0};
  const bool graphed = has_pair_graph(calls.puzzle.shape());
  std::vector engines{Engine::automatic};
  if (graphed) engines.push_back(Engine::graph);
  if (graphed && calls.shards == 0) engines.push_back(Engine::infer);
  if (calls.shards == 0) engines.push_back(Engine::sat);
  if (calls.shards == 0 && calls.puzzle.cube_count() <= 5) engines.push_back(Engine::backtrack);
  if (!calls.puzzle.shape().is_cube() || calls.puzzle.cube_count() <= 8)
    engines.insert(engines.end(), 2, Engine::cover);
  calls.options.engine = engines[random.below(engines.size())];
  if (random.below(2) == 0) return calls;
  // Many rules that a tower obeys, a few that none may, or both.
  const Tower tower = solve(calls.puzzle, {.seed = 7}, {.threads = 1}).tower;
  const std::size_t obeyed =
      tower.empty() || random.below(3) == 0 ? 0 : 1 + random.below(tower.size() + 2);
  calls.puzzle =
      calls.puzzle.under(random_rules(random, calls.puzzle, obeyed, tower))
          .under(random_rules(random, calls.puzzle, random.below(3) + (obeyed == 0 ? 1 : 0)));
  return calls;
}

}  // namespace

TEST_CASE("random calls agree with brute force and with each other") {
  const char* wanted = std::getenv("INSANITY_RANDOM_CASES");  // NOLINT(concurrency-mt-unsafe)
  const std::size_t cases = wanted == nullptr ? samples(2000) : std::stoul(wanted);
  for (std::uint64_t seed = 1; seed <= cases; ++seed) {
    Random random(seed);
    const Calls calls = random_calls(random);
    const auto fault = fault_in(calls);
    CHECK_FALSE(fault.has_value());
    if (!fault) continue;
    const Calls smallest =
        shrunk(calls, [](const Calls& other) { return fault_in(other).has_value(); });
    FAIL(fmt::format("case {}: {}\n{}", seed, fault_in(smallest).value_or(*fault),
                     smallest.describe()));
  }
}

TEST_CASE("a failing case is shrunk to what makes it fail") {
  const Calls calls{.puzzle = instance("coursework-8").puzzle,
                    .options = {.certify = true},
                    .threads = 3,
                    .shards = 4};
  const Calls smallest = shrunk(calls, [](const Calls& other) {
    return other.threads > 1 && solve(other.puzzle).status == Status::unsolvable;
  });
  CHECK(smallest.puzzle.cube_count() < 8);
  CHECK(find_obstacle(smallest.puzzle).cubes.size() == smallest.puzzle.cube_count());
  CHECK_HAS(smallest.describe(), "certify false, 2 threads, 0 shards");
}

}  // namespace insanity::tests
