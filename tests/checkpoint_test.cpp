#include <fmt/format.h>
#include <zlib.h>

#include <filesystem>
#include <fstream>
#include <set>

#include "insanity/generate.hpp"
#include "insanity/search.hpp"
#include "solve/checkpoint.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

std::set<Tower> walk_at_once(const Puzzle& puzzle, const SolveOptions& options) {
  const Budget budget;
  const Part whole = as_one_part(puzzle, options.engine);
  const auto space = choose_space(whole, Goal::any, budget);
  std::set<Tower> towers;
  Walk(*space, 0, budget, options.shard.value_or(Shard{}))
      .advance(unlimited_effort, budget, [&](const Selection& leaf) {
        towers.insert(space->tower_of(leaf));
        return false;
      });
  return towers;
}

struct Steps {
  std::set<Tower> towers;
  int resumptions = 0;
};

/// Walks to the end, a few steps at a time. Each stretch starts from the file alone, and a killed
/// one is not saved.
Steps walk_in_steps(const Puzzle& puzzle, const SolveOptions& options, Random& random) {
  std::filesystem::remove(options.checkpoint.value_or(""));
  for (Steps steps;; ++steps.resumptions) {
    const Budget budget({.threads = 1 + random.below(2)});
    Checkpoint checkpoint(puzzle, options);
    std::vector parts{as_one_part(puzzle, options.engine)};
    checkpoint.assign(parts);
    Bookmark& bookmark = checkpoint.bookmark(0);
    const auto space =
        choose_space(parts[0], bookmark.remainder ? Goal::resumed : Goal::any, budget);
    Walk walk(*space, 0, budget, options.shard.value_or(Shard{}), {},
              bookmark.remainder ? &*bookmark.remainder : nullptr);
    bookmark.walk = &walk;
    for (std::size_t step = 1 + random.below(4 + (3 * steps.resumptions)); step > 0; --step) {
      walk.advance(1, budget, [&](const Selection& leaf) {
        steps.towers.insert(space->tower_of(leaf));
        return false;
      });
    }
    if (walk.exhausted()) return steps;
    if (random.below(4) > 0) checkpoint.save();
  }
}

/// Gives the result, and counts the runs that were stopped at a random report of progress.
Result solve_in_steps(const Puzzle& puzzle, const SolveOptions& options, Random& random,
                      int& stops) {
  std::filesystem::remove(options.checkpoint.value_or(""));
  for (std::size_t patience = 8;; patience += patience / 2, ++stops) {
    std::atomic<bool> cancel = false;
    std::size_t reports = 1 + random.below(patience);
    const auto count_down = [&](const Progress&) { cancel = cancel || --reports == 0; };
    Result result =
        solve(puzzle, options,
              {.cancel = &cancel, .threads = 1 + random.below(3), .on_progress = count_down});
    if (result.cause != Cause::canceled) return result;
  }
}

Puzzle side_by_side(const Puzzle& first, const Puzzle& second) {
  std::vector<Color> faces = faces_of(first);
  for (const Color color : faces_of(second))
    faces.push_back(color + static_cast<Color>(first.color_count()));
  return numbered(faces, first.shape());
}

std::string with_checksum(const std::string& text) {
  return text + fmt::format("checksum {:08x}\n",
                            crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

}  // namespace

TEST_CASE("checkpoints: a walk that is killed at random agrees with brute force") {
  const TemporaryFolder folder;
  Random random(1);
  const std::array shapes{Shape::cube(),   Shape::cube(),          Shape::prism(3),
                          Shape::prism(4), Shape::prism(4, false), Shape::prism(5)};
  int resumptions = 0;
  for (std::size_t sample = 0; sample < 300; ++sample) {
    Puzzle puzzle = small_puzzle(random, 6, shapes[sample % shapes.size()]);
    if (sample % 7 < 3) puzzle = puzzle.under(random_rules(random, puzzle, 1 + (sample % 7)));
    if (puzzle.color_count() < puzzle.cube_count()) continue;
    INFO(text_of(puzzle));
    const SolveOptions options{.engine = sample % 5 < 2 ? Engine::cover : Engine::automatic,
                               .checkpoint = folder.file("state")};
    if (count_arrangements(puzzle) > 2000) continue;
    const Steps steps = walk_in_steps(puzzle, options, random);
    REQUIRE(steps.towers.empty() != has_tower(puzzle));
    REQUIRE(steps.towers == walk_at_once(puzzle, options));
    resumptions += steps.resumptions;
  }
  CHECK(resumptions > 100);
}

TEST_CASE("checkpoints: a walk that is killed at random meets just the towers of a whole one") {
  const TemporaryFolder folder;
  Random random(2);
  // Between them they have lanes, masks, plain splits and parity, in both stages of the
  // graph's search.
  const std::vector<std::pair<GenerateOptions, Engine>> kinds{
      {{.family = Family::planted_balanced, .cubes = 28}, Engine::graph},
      {{.family = Family::planted_balanced, .cubes = 50}, Engine::graph},
      {{.family = Family::planted_balanced, .cubes = 12}, Engine::cover},
      {{.family = Family::planted_balanced, .cubes = 20}, Engine::cover},
      {{.cubes = 28, .shape = Shape::prism(4), .colors = 35}, Engine::graph},
      {{.cubes = 300, .shape = Shape::prism(4), .colors = 306}, Engine::graph},
      {{.cubes = 60, .shape = Shape::prism(5)}, Engine::cover},
      {{.cubes = 60, .shape = Shape::prism(6, false), .colors = 90}, Engine::cover}};
  for (auto [kind, engine] : kinds) {
    int resumptions = 0;
    // Some puzzles are over within one stretch.
    for (kind.seed = 1; kind.seed <= 4 || resumptions < 3; ++kind.seed) {
      REQUIRE(kind.seed <= 20);
      const Puzzle puzzle = generate(kind);

      INFO(text_of(puzzle));
      SolveOptions options{.engine = engine, .checkpoint = folder.file("state")};
      if (kind.seed == 4) options.shard = {.index = 2, .of = 2};
      const Steps steps = walk_in_steps(puzzle, options, random);
      REQUIRE(steps.towers == walk_at_once(puzzle, options));
      resumptions += steps.resumptions;
    }
  }
}

TEST_CASE("checkpoints: a solve that is stopped at random ends as a whole one does") {
  const TemporaryFolder folder;
  Random random(3);
  int stops = 0;
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    const bool cubes = seed % 2 == 0;
    const auto make = [&](Family family) {
      return generate({.family = family,
                       .cubes = cubes ? 56U : 68U,
                       .seed = seed,
                       .shape = cubes ? Shape::cube() : Shape::prism(5)});
    };
    Puzzle puzzle = make(random.below(2) == 0 ? Family::balanced : Family::planted_balanced);
    SolveOptions options{.seed = seed};
    if (seed % 3 == 0) puzzle = side_by_side(make(Family::planted_balanced), puzzle);
    if (seed % 3 == 1) options.engine = search_engine_for(puzzle.shape());
    if (seed % 3 == 2) options.shard = {.index = 1 + random.below(2), .of = 2};
    INFO("seed " << seed);
    const Result whole = solve(puzzle, options);
    options.checkpoint = folder.file("state");
    // The second run finds the file of one that has finished.
    for (const Result& result :
         {solve_in_steps(puzzle, options, random, stops), solve(puzzle, options)}) {
      REQUIRE(result.status == whole.status);
      const ShardReport own = result.shard.value_or(ShardReport());
      CHECK(own.exhausted == whole.shard.value_or(ShardReport()).exhausted);
      CHECK(own.partition == whole.shard.value_or(ShardReport()).partition);
    }
  }
  CHECK(stops > 48);
}

TEST_CASE("checkpoints: a region holds whatever symmetry, look-alike or parts it was written for") {
  Random random(4);
  int resumed = 0;
  const TemporaryFolder folder;
  for (std::size_t sample = 0; sample < 300; ++sample) {
    const Shape shape = sample % 3 == 0 ? Shape::prism(4 + (sample % 2)) : Shape::cube();
    const Puzzle puzzle =
        side_by_side(small_puzzle(random, 3, shape), small_puzzle(random, 2, shape));
    Tower tower;
    any_tower(puzzle, [&](const Tower& other) {
      tower = other;
      return random.below(200) == 0;
    });
    if (tower.empty()) continue;
    const Engine engine =
        std::array{Engine::automatic, Engine::cover, search_engine_for(shape)}[random.below(3)];
    std::string pieces;
    std::string region;
    for (std::size_t piece = 1; piece <= tower.size(); ++piece) {
      pieces += fmt::format(" {}", piece);
      region += fmt::format(" {}:{:x}", piece, 1U << tower[piece - 1]);
    }
    const std::string text = with_checksum(fmt::format(
        "insanity checkpoint 1\npuzzle {}\nengine {}\nshard none\nsearch 0 0 0 0:{}\nopen{}\n",
        puzzle_hash(puzzle), search_engine_for(shape, engine) == Engine::graph ? "graph" : "cover",
        pieces, region));
    INFO(text_of(puzzle) << text);
    std::ofstream(folder.file("state")) << text;
    REQUIRE(solve(puzzle, {.engine = engine, .checkpoint = folder.file("state")}).status ==
            Status::solved);
    ++resumed;
  }
  CHECK(resumed > 50);
}

// They are from real searches, cut down to three small regions and the one that has the tower.
TEST_CASE("checkpoints: those of version 1 still open") {
  const TemporaryFolder folder;
  for (const auto& [name, kind] : std::map<std::string, GenerateOptions>{
           {"cubes-1.checkpoint", {.family = Family::planted_balanced, .cubes = 84}},
           {"prisms-1.checkpoint", {.cubes = 100, .shape = Shape::prism(5)}}}) {
    std::filesystem::copy(INSANITY_SOURCE_FOLDER "/tests/golden/" + name, folder.file(name));
    const Result result = solve(generate(kind), {.checkpoint = folder.file(name)});
    CHECK(result.status == Status::solved);
    // From the start, each takes millions.
    CHECK(result.stats.nodes.value_or(UINT64_MAX) < 200'000);
  }
}

TEST_CASE("checkpoints: a file that is damaged or foreign is refused, and left as it is") {
  const Shell shell;
  shell.must("insanity generate --family planted-balanced --cubes 150 > p.txt");
  std::string good;
  // On a slow machine, a short run ends before its search has begun.
  for (double limit = 0.25; good.empty(); limit *= 2) {
    const Outcome first = shell.run(fmt::format(
        "insanity solve p.txt --engine graph --checkpoint good --time-limit {}", limit));
    REQUIRE(first.code == 3);
    CHECK_HAS(first.err, "run the same command again");
    good = shell.read("good");
  }
  const auto refused = [&](const std::string& text, const std::string& flags,
                           const std::string& cause) {
    shell.write("state", text);
    const Outcome outcome = shell.run("insanity solve --checkpoint state --time-limit 9 " + flags);
    CHECK(outcome.code == 2);
    CHECK_HAS(outcome.err, cause);
    CHECK(shell.read("state") == text);
  };
  Random random(5);
  for (int sample = 0; sample < 10; ++sample) {
    std::string text = good;
    text[random.below(sample < 5 ? text.find("none") : text.size())] ^= 1;
    refused(text, "p.txt", "damaged");
    refused(good.substr(0, good.rfind('\n', 21 + random.below(good.size() - 22)) + 1), "p.txt",
            "damaged");
  }
  const std::string heading = good.substr(0, good.find("shard none\n") + 11);
  for (const std::string lines :
       {"open 1:1\n", "search 0 0 0 0: 151\n", "search 0 0 0 0: 0\n", "search 0 0 0 0: 1 1\n",
        "search 0 0 0 0: 1\nopen 2:1\n", "search 0 0 0 0: 1\nopen 1\n", "search 0 nan 0 0: 1\n"})
    refused(with_checksum(heading + lines), "p.txt", "damaged");
  refused(with_checksum("insanity checkpoint 2\n"), "p.txt", "later version");
  refused(good, "instances/parker-1967.txt", "another puzzle");
  refused(good, "p.txt --shard 1/2", "'shard 1/2'");
  refused(good, "p.txt --engine cover", "'engine cover'");
  refused(shell.read("p.txt"), "state", "not a checkpoint");
  refused(std::string("\0\xff", 2), "p.txt", "not a checkpoint");
  refused(good, "p.txt -o state", "different files");
  for (const std::string flag :
       {"--proof a.proof", "--certify", "--all", "--each", "--cross-check", "--engine sat",
        "--engine infer", "--engine backtrack", "--without graph"})
    refused(good, "p.txt " + flag, "--checkpoint");
  for (const std::string name : {"-", "/dev/null", "''", "tmp", "no/such", "a.json"})
    CHECK(shell.run("insanity solve p.txt --time-limit 9 --checkpoint " + name).code == 2);
}

TEST_CASE("checkpoints: the program saves as it goes and at a signal, and keeps a second run out") {
  const Shell shell;
  const std::string out = shell.must(R"sh(
    insanity generate --family planted-balanced --cubes 150 > p.txt
    solve='insanity solve p.txt --engine graph --threads 1 --checkpoint state.gz --time-limit 100'
    for signal in KILL TERM; do
      before=$(cat state.gz 2>/dev/null | cksum)
      $solve & run=$!
      until test -s state.gz && test "$(cksum < state.gz)" != "$before"; do
        kill -0 $run; sleep 0.02
      done
      $solve 2>&1 || true
      kill -$signal $run
      wait $run || echo "$signal gives $?"
      zcat state.gz | grep -c '^search'
    done)sh");
  CHECK_HAS(out, "state.gz is in use by another run");
  CHECK_HAS(out, "KILL gives 137\n1\n");
  CHECK_HAS(out, "TERM gives 3\n1\n");
}

TEST_CASE("checkpoints: a long search that is stopped without one names the flag") {
  const Shell shell;
  const std::string solve = "insanity generate --family balanced --cubes 150 | insanity solve - ";
  CHECK_HAS(shell.run(solve + "--threads 1 --time-limit 3.5").err, "with --checkpoint FILE");
  CHECK(shell.run(solve + "--time-limit 0.1").err.empty());
}

}  // namespace insanity::tests
