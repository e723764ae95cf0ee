#include "app/cli/bench_plan.hpp"

#include <cmath>
#include <numeric>
#include <set>

#include "app/bench/experiment.hpp"
#include "app/cli/input.hpp"
#include "app/cli/run.hpp"
#include "insanity/dimacs.hpp"
#include "support/process.hpp"

namespace insanity::cli {
namespace {

bench::Contestant make_contestant(std::string name, const SolveOptions& options,
                                  const std::string& solver = "") {
  std::vector flags{fmt::format("--engine={}", name_of(options.engine))};
  if (options.encoding) flags.push_back(fmt::format("--encoding={}", name_of(*options.encoding)));
  if (options.backend) flags.push_back(fmt::format("--backend={}", name_of(*options.backend)));
  if (!solver.empty()) flags.push_back("--solver=" + solver);
  return {.name = std::move(name),
          .options = options,
          .flags = std::move(flags),
          .version = bench::solver_version_of(options)};
}

bench::Contestant parse_contestant(const std::string& name) {
  const std::size_t colon = name.find(':');
  SolveOptions options{.engine = parse_name<Engine>(name.substr(0, colon), "--engines")};
  if (colon != std::string::npos) {
    if (options.engine != Engine::sat) throw InputError("--engines: only sat takes an encoding");
    const std::size_t second = name.find(':', colon + 1);
    options.encoding = parse_encoding(name.substr(colon + 1, second - colon - 1), "--engines");
    if (second != std::string::npos)
      options.backend = parse_name<SatBackend>(name.substr(second + 1), "--engines");
  }
  return make_contestant(name, options);
}

/// Each external solver runs on each encoding that the engines use.
std::vector<bench::Contestant> contestants_from(const Arguments& arguments, const Shape& shape) {
  const std::string_view usual = shape.is_cube() ? "sat:orientation,sat:pairs,backtrack,graph"
                                                 : "sat:orientation,backtrack,cover";
  const std::string plain = name_of(encoding_for(shape, std::nullopt));
  std::vector<bench::Contestant> contestants;
  std::vector<std::string> encodings;
  for (const std::string& name : arguments.list("--engines", usual)) {
    if (name == "none") continue;
    const SolveOptions& options = contestants.emplace_back(parse_contestant(name)).options;
    if (options.engine != Engine::sat) continue;
    // As it was typed, so that one text names it for all solvers.
    const std::string rest = options.encoding ? name.substr(name.find(':') + 1) : plain;
    encodings.push_back(rest.substr(0, rest.find(':')));
  }
  if (encodings.empty()) encodings.push_back(plain);
  for (const std::string& command : arguments.all("--solver")) {
    for (const std::string& encoding : encodings) {
      const SolveOptions options{.engine = Engine::sat,
                                 .encoding = parse_encoding(encoding),
                                 .solver = split_command(command)};
      check_options(shape, options);
      contestants.push_back(
          make_contestant(fmt::format("{}:{}", printable(command), encoding), options, command));
    }
  }
  if (contestants.empty()) throw InputError("--engines none needs a --solver");
  return contestants;
}

/// A rule is a number, spare colors as in `+10`, or colors for each cube as in `1.2x`.
std::size_t colors_by(const std::string& rule, std::size_t cubes) {
  if (rule.starts_with('+')) return cubes + parse_whole(rule.substr(1), "--colors", 0, max_cubes);
  if (!rule.ends_with('x')) return parse_whole(rule, "--colors", 1, max_drawn_colors);
  const double colors =
      std::round(parse_number<double>(rule.substr(0, rule.size() - 1)).value_or(0) *
                 static_cast<double>(cubes));
  if (colors >= 1 && colors <= max_drawn_colors) return static_cast<std::size_t>(colors);
  throw InputError(fmt::format("--colors: {} gives no number of colors from 1 to {}", quote(rule),
                               max_drawn_colors));
}

std::string family_name(const GenerateOptions& options) {
  std::string name(name_of(options.family));
  if (options.constant && options.constant != default_constant)
    name += " " + printable(*options.constant);
  if (options.family == Family::band)
    name += fmt::format(" width {}", options.width.value_or(default_width));
  if (options.family == Family::even)
    name += fmt::format(" evenness {}", options.evenness.value_or(default_evenness));
  if (options.skip_full) name += " skip-full";
  return options.shape.is_cube() ? name : name + " " + options.shape.name();
}

std::vector<bench::Row> family_rows(const Arguments& arguments, bench::Record common) {
  GenerateOptions options = family_from(arguments);
  std::vector<std::uint64_t> seeds(arguments.whole("--seeds", 1, 100'000).value_or(3));
  std::iota(seeds.begin(), seeds.end(), arguments.whole("--first-seed").value_or(1));
  const auto rules =
      arguments.has("--colors") ? arguments.list("--colors", "") : std::vector<std::string>{""};
  common.family = family_name(options);
  std::vector<bench::Row> rows;
  for (const std::string& size : arguments.list("--sizes", "5,10,15,20")) {
    common.cubes = options.cubes = parse_whole(size, "--sizes", 1, max_cubes);
    for (const std::string& rule : rules) {
      common.puzzle = fmt::format("{} {}", name_of(options.family), options.cubes);
      common.color_rule = rule;
      if (!rule.empty()) {
        options.colors = colors_by(rule, options.cubes);
        common.puzzle += " in " + count_of(*options.colors, "color");
      }
      common.colors = options.colors.value_or(options.cubes);
      check_options(options);
      rows.push_back({common, options.shape, seeds, [options](std::uint64_t seed) {
                        GenerateOptions own = options;
                        own.seed = seed;
                        return generate(own);
                      }});
    }
  }
  return rows;
}

/// The first of each name, since a run is known by its names.
template <typename Item>
void drop_repeats(std::vector<Item>& items, const auto& name_of_item) {
  std::set<std::string> seen;
  std::erase_if(items, [&](const Item& item) { return !seen.insert(name_of_item(item)).second; });
}

}  // namespace

bench::Plan plan_from(const Arguments& arguments) {
  bench::Record common{.time_limit = arguments.positive("--time-limit").value_or(10),
                       .threads = limits_from(arguments, 1).threads,
                       .version = INSANITY_VERSION,
                       .host = bench::describe_host(),
                       .build = bench::describe_build()};
  bench::Plan plan{.give_up = arguments.has("--give-up")};
  if (arguments.has("FILE")) {
    arguments.forbid({"--family", "--sizes", "--seeds", "--first-seed", "--constant", "--colors",
                      "--skip-full", "--width", "--evenness"},
                     "with puzzle files");
  } else {
    plan.rows = family_rows(arguments, common);
  }
  for (const std::string& path : arguments.all("FILE")) {
    const Puzzle puzzle = load_puzzle(path, arguments);
    common.puzzle = printable(path);
    common.cubes = puzzle.cube_count();
    common.colors = puzzle.color_count();
    plan.rows.push_back(
        {common, puzzle.shape(), {0}, [puzzle](std::uint64_t) { return Puzzle(puzzle); }});
  }
  plan.contestants = contestants_from(arguments, plan.rows.front().shape);
  drop_repeats(plan.rows, [](const bench::Row& row) { return row.common.puzzle; });
  drop_repeats(plan.contestants,
               [](const bench::Contestant& contestant) { return contestant.name; });
  for (const bench::Row& row : plan.rows) {
    for (const bench::Contestant& contestant : plan.contestants)
      check_options(row.shape, contestant.options);
  }
  return plan;
}

}  // namespace insanity::cli
