// What the library offers a front end other than the program.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "insanity/analysis.hpp"
#include "insanity/files.hpp"
#include "insanity/formats.hpp"
#include "insanity/formula.hpp"
#include "insanity/job.hpp"
#include "insanity/makers.hpp"
#include "insanity/pictures.hpp"
#include "support/process.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {

TEST_CASE("a message names an option, and a front end words it") {
  try {
    static_cast<void>(generate({.family = Family::planted, .skip_full = true}));
    FAIL("nothing was thrown");
  } catch (const InputError& error) {
    CHECK_HAS(error.what(), "`skip_full`");
    CHECK(!Search{error.what(), "--"});
    const auto wording = [](std::string_view name, std::string_view value) {
      return "<" + std::string(name) + "|" + std::string(value) + ">";
    };
    CHECK_HAS(worded(error.message(), wording), "<skip_full|>");
    CHECK_HAS(worded(error.message(), wording), "<family|formula>");
  }
}

TEST_CASE("an unknown result has a cause, and no other has") {
  const Puzzle hard = generate({.family = Family::balanced, .cubes = 150});
  const std::atomic<bool> canceled = true;
  for (const Engine engine : {Engine::automatic, Engine::sat, Engine::graph, Engine::cover}) {
    CHECK(solve(hard, {.engine = engine}, {.deadline = deadline_after(0.01)}).cause == Cause::time);
    CHECK(solve(hard, {.engine = engine}, {.cancel = &canceled}).cause == Cause::canceled);
    for (const char* name : {"parker-1967", "coursework-8"})
      CHECK(!solve(instance(name).puzzle, {.engine = engine}).cause);
  }
  const Puzzle small = instance("coursework-8").puzzle;
  CHECK(solve(small, {.shard = Shard{1, 2}}).cause == Cause::shard);
  CHECK(solve(small, {.engine = Engine::sat, .solver = {"sh", "-c", "echo s UNKNOWN", "{cnf}"}})
            .cause == Cause::gave_up);
  CHECK(!compare(hard, hard, {.cancel = &canceled}).decided);
  CHECK(compare(hard, hard).likeness);
  CHECK(!Formula(hard).build({.cancel = &canceled}));
}

TEST_CASE("a formula's map agrees with the towers of brute force") {
  Random random(25);
  for (int round = 0; round < 60; ++round) {
    const Puzzle puzzle = small_puzzle(random, 4, round % 2 == 0 ? Shape::cube() : Shape::prism(5));
    const Formula formula(puzzle, {.encoding = Encoding::orientation, .break_symmetry = false});
    any_tower(puzzle, [&](const Tower& tower) {
      Clause model;
      Clause negated;
      for (std::size_t cube = 0; cube < tower.size(); ++cube) {
        model.push_back(formula.rotated(cube, tower[cube]));
        negated.push_back(-model.back());
        for (Color color = 0; color < puzzle.color_count(); ++color) {
          CHECK(std::ranges::count(formula.showing(cube, 1, color), model.back()) ==
                (puzzle.color_at(cube, tower[cube], 1) == color ? 1 : 0));
        }
      }
      CHECK(formula.decode(model).tower == tower);
      CHECK(formula.blocking(model) == negated);
      CHECK_HAS(error_of([&] { return formula.decode(negated); }), "does not fit");
      return true;
    });
    CHECK_HAS(error_of([&] { return formula.rotated(puzzle.cube_count(), 0); }), "no piece");
    CHECK_HAS(error_of([&] { return formula.on_axis(0, 0, 0); }), "needs --encoding pairs");
  }
}

TEST_CASE("no picture shows a tower that is none") {
  const Puzzle puzzle = instance("parker-1967").puzzle;
  CHECK_HAS(draw_tower(puzzle, solve(puzzle).tower), "<svg");
  for (const Tower& wrong : {Tower{0, 0, 0, 0}, Tower{0}, Tower{200, 0, 0, 0}}) {
    CHECK_THROWS_AS(draw_tower(puzzle, wrong), InputError);
    CHECK_THROWS_AS(draw_pieces(puzzle, wrong), InputError);
    CHECK_THROWS_AS(draw_graph(puzzle, {.status = Status::solved, .tower = wrong}), InputError);
  }
}

TEST_CASE("an output file is compressed by its name, and is there only once it is committed") {
  const Puzzle puzzle = generate({.cubes = 500});
  const TemporaryFolder folder;
  for (const char* name : {"a.gz", "a.bz2", "a.xz", "a.zst"}) {
    const std::string path = folder.file(name);
    write_puzzle(OutputFile(path).stream(), puzzle);
    CHECK(std::filesystem::is_empty(folder.file("")));
    OutputFile file(path, Content::puzzle);
    write_puzzle(file.stream(), puzzle);
    file.commit();
    CHECK(contents_of(path).size() < text_of(puzzle).size());
    std::ifstream bytes(path);
    CHECK(puzzle_hash(read_puzzle(bytes).puzzle) == puzzle_hash(puzzle));
    std::filesystem::remove(path);
  }
  CHECK_THROWS_AS(OutputFile(folder.file("a.json"), Content::puzzle), InputError);
  CHECK_THROWS_AS(OutputFile(folder.file("no/such")), FileError);
}

TEST_CASE("a job reports, pauses, is stopped and hands on its failure") {
  constexpr std::chrono::minutes long_enough(1);
  int answers = 0;
  Job job({});
  job.start([&](const Limits& limits, const Job::Pause& pause) {
    do {
      limits.on_progress({.stage = "listing", .fraction = ++answers / 16.0});
    } while (pause());
    if (*limits.cancel) throw InputError("canceled");
  });
  REQUIRE(job.wait(long_enough) == Job::State::paused);
  CHECK(!job.progress().seconds_left);
  // The first step does not count, and the pace must then hold for a tenth of the stage.
  for (const bool told : {false, false, true}) {
    job.resume();
    REQUIRE(job.wait(long_enough) == Job::State::paused);
    CHECK(job.progress().seconds_left.has_value() == told);
  }
  CHECK(job.progress().stage == "listing");
  CHECK(job.progress().fraction == 0.25);
  job.stop();
  CHECK(answers == 4);
  CHECK_THROWS_AS(job.rethrow_failure(), InputError);
}

}  // namespace insanity::tests
