#include <fmt/format.h>

#include "app/cli/commands/commands.hpp"
#include "app/cli/input.hpp"
#include "app/cli/options.hpp"
#include "app/cli/run.hpp"
#include "insanity/search.hpp"

namespace insanity::cli {
namespace {

void write_estimate(JsonWriter& json, const Estimate& size) {
  const auto figure = [&](double value) {
    return size.bundles < 2 ? std::nullopt
                            : std::optional(JsonNumber{fmt::format("{:.6g}", value)});
  };
  json.member("nodes", figure(size.nodes))
      .member("error", figure(size.error))
      .member("search_seconds", figure(size.seconds))
      .member("engine", name_of(size.engine))
      .member("bundles", size.bundles)
      .member("cut_off", size.cut_off);
}

std::string estimate_as_text(const Estimate& size) {
  if (size.bundles < 2) return "unknown: the run ended before there were enough probes";
  if (size.cut_off)
    return fmt::format("the whole {} search has over 1e100 nodes", name_of(size.engine));
  return fmt::format(
      "the whole {} search has about {:.3g} nodes, +/- {:.2g} (one standard error, from {} of 32 "
      "probes)\n"
      "that is about {} on one thread; a search that finds a tower stops sooner",
      name_of(size.engine), size.nodes, size.error, count_of(size.bundles, "bundle"),
      format_seconds(size.seconds));
}

ExitCode run_estimate(const Arguments& arguments) {
  EstimateOptions options;
  options.engine = arguments.choice("--engine", options.engine);
  options.bundles = arguments.whole("--bundles", 2, 1'000'000'000).value_or(options.bundles);
  options.seed = arguments.whole("--seed").value_or(options.seed);
  Run run(arguments, {"nodes"});
  const Puzzle& puzzle = run.about(load_puzzle(arguments));
  const Estimate size =
      run.search([&](const Limits& own) { return estimate(puzzle, options, own); });
  run.print([&](JsonWriter& json) { write_estimate(json, size); },
            [&](std::ostream& out) { out << estimate_as_text(size) << '\n'; });
  return run.finish(size.bundles == (size.cut_off ? 2 : options.bundles) ? ExitCode::done
                                                                         : ExitCode::undecided);
}

}  // namespace

Command estimate_command() {
  return {
      .name = "estimate",
      .summary = "Predict the size of a search, by random probes",
      .examples = {"estimate puzzle.txt --engine graph"},
      .options = options::join(
          {{options::puzzle_file(),
            {"--engine", "NAME", "graph (the default for cubes and prism:4), cover or backtrack"},
            {"--bundles", "N", "send N bundles of 32 probes (default: 200)"},
            options::seed()},
           options::long_run(),
           options::layout(),
           options::report()}),
      .run = run_estimate};
}

}  // namespace insanity::cli
