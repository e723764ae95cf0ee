// The answers about whether there is a tower, and about the search for one.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "insanity/formats.hpp"
#include "puzzle/rules.hpp"
#include "puzzle/verifier.hpp"
#include "render/table.hpp"
#include "support/names.hpp"
#include "support/stats.hpp"

namespace insanity {
namespace {

void write_stats_text(std::ostream& out, const Stats& stats) {
  for_each_figure([&](std::string_view name, auto figure) {
    const auto& value = stats.*figure;
    if (!value) return;
    if constexpr (std::is_same_v<decltype(value), const std::optional<double>&>) {
      out << fmt::format("{}: {:.6g}\n", name, *value);
    } else {
      out << fmt::format("{}: {}\n", name, *value);
    }
  });
  if (!stats.solver_version.empty()) out << "solver_version: " << stats.solver_version << '\n';
  for (const auto& [method, seconds, turns] : stats.methods)
    out << fmt::format("method {}: {} in {}\n", method, format_seconds(seconds),
                       count_of(turns, "turn"));
}

void write_assignment(std::ostream& out, const std::vector<bool>& values) {
  constexpr std::size_t per_line = 16;
  out << "s SATISFIABLE\nv";
  for (std::size_t variable = 1; variable <= values.size(); ++variable) {
    out << (values[variable - 1] ? " " : " -") << variable
        << (variable % per_line == 0 ? "\nv" : "");
  }
  out << " 0\n";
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

void write_validity(JsonWriter& json, const std::optional<std::string>& fault) {
  json.member("valid", !fault);
  if (fault) json.member("reason", *fault);
}

void add_result(JsonWriter& json, const Puzzle& puzzle, const Result& result) {
  if (result.status == Status::solved) require_valid(puzzle, result.tower);
  json.member("status", name_of(result.status))
      .member("cubes", puzzle.cube_count())
      .member("colors", puzzle.color_count())
      .member("engine", name_of(result.engine))
      .member("seconds", json_seconds(result.seconds));
  if (puzzle.ruled()) {
    std::vector<std::string> rules;
    for (const Rule& rule : puzzle.rules()) rules.push_back(describe(rule));
    json.member("rules", rules);
    if (result.status == Status::solved) json.member("puzzle_hash", puzzle_hash(puzzle));
  }
  if (const auto& check = result.cross_check) {
    json.key("cross_check").object([&] {
      json.member("engines", std::array{name_of(Engine::sat), name_of(check->backtracker)})
          .member("confirmed", check->confirmed);
    });
  }
  if (const auto& report = result.shard) {
    json.key("shard").object([&] {
      json.member("index", report->shard.index)
          .member("of", report->shard.of)
          .member("exhausted", report->exhausted)
          .member("puzzle_hash", report->puzzle_hash)
          .member("partition", report->partition);
    });
  }
  if (result.status == Status::solved) {
    write_rows(json.key("tower"), puzzle, result.tower);
  } else {
    // A tower shows which puzzle it is for, and a bare verdict would not.
    json.member("reason", result.reason).member("puzzle_hash", puzzle_hash(puzzle));
    if (result.evidence) json.member("evidence", name_of(*result.evidence));
    if (result.partial) write_stack(json, puzzle, *result.partial, "partial_tower");
  }
}

}  // namespace

void Answer::write_json(std::ostream& out) const {
  insanity::write_json(out, add_members);
}

Answer answer_of(const Puzzle& puzzle, const Result& result, bool with_stats) {
  const auto data = [&, with_stats](JsonWriter& json) {
    add_result(json, puzzle, result);
    if (with_stats) write_stats(json.key("stats"), result.stats);
  };
  const auto words = [&, with_stats](std::ostream& out, TableStyle style) {
    out << fmt::format("{}: {} ({}, {})\n", name_of(result.status), describe_size(puzzle),
                       name_of(result.engine), format_seconds(result.seconds));
    if (!result.reason.empty()) out << "reason: " << result.reason << '\n';
    constexpr std::array<std::string_view, 3> evidence{"a certificate, which was checked",
                                                       "a complete argument by this program",
                                                       "a SAT solver's claim"};
    if (result.evidence)
      out << "evidence: " << evidence.at(static_cast<std::size_t>(*result.evidence)) << '\n';
    if (const auto& check = result.cross_check) {
      const std::string_view finished = result.status == Status::unknown ? "neither" : "only one";
      out << (check->confirmed
                  ? fmt::format("cross-checked: sat and {} agree\n", name_of(check->backtracker))
                  : fmt::format("not cross-checked: of sat and {}, {} finished\n",
                                name_of(check->backtracker), finished));
    }
    if (with_stats) write_stats_text(out, result.stats);
    if (result.partial) write_tower_table(out << '\n', puzzle, *result.partial, style);
    if (result.status != Status::solved) return;
    out << '\n';
    write_tower_table(out, puzzle, result.tower, style);
  };
  return {.add_members = data,
          .write_text = words,
          .final = result.status != Status::unknown,
          .negative = result.status == Status::unsolvable};
}

void write_result(std::ostream& out, const Puzzle& puzzle, const Result& result) {
  answer_of(puzzle, result).write_json(out);
}

Answer answer_of_verify(const std::optional<std::string>& fault) {
  const auto words = [&](std::ostream& out, TableStyle /*style*/) {
    if (fault) out << "invalid: " << *fault << '\n';
    if (!fault)
      out << "valid: every row is a rotation of its cube, and no color repeats on a side\n";
  };
  return {.add_members = [&](JsonWriter& json) { write_validity(json, fault); },
          .write_text = words,
          .negative = fault.has_value()};
}

Answer answer_of_check(const Puzzle& puzzle, const std::optional<std::string>& fault,
                       const std::vector<std::size_t>& obstacle,
                       const std::vector<std::size_t>& subset) {
  const auto data = [&, subset](JsonWriter& json) {
    write_validity(json, fault);
    if (!obstacle.empty()) json.member("smallest_obstacle", obstacle.size());
    if (!subset.empty()) json.member("refuted_subset", subset.size());
  };
  const auto words = [&, subset](std::ostream& out, TableStyle style) {
    const char* valid =
        puzzle.ruled() ? "valid: no tower obeys the rules" : "valid: the puzzle has no tower";
    out << (fault ? "invalid: " + *fault : valid) << '\n';
    const auto name = [&](std::string_view claim, const std::vector<std::size_t>& cubes) {
      if (cubes.empty()) return;
      out << fmt::format("{} {}: {}\n", claim, count_of(cubes.size(), piece_name(puzzle)),
                         numbers_of(cubes, style));
    };
    name("its smallest obstacle has", obstacle);
    name("it has an obstacle of", subset);
  };
  return {.add_members = data, .write_text = words, .negative = fault.has_value()};
}

Answer answer_of(Problem problem, const Lifted& lifted) {
  const bool cnf = problem == Problem::cnf;
  const bool refuted = lifted.status == Status::unsolvable;
  std::vector<std::int64_t> numbers;
  for (std::int64_t number = 1; const bool value : lifted.values) {
    if (value || cnf) numbers.push_back(value ? number : -number);
    ++number;
  }
  const char* no_solution = refuted ? "no exact cover\n" : "unknown\n";
  if (cnf) no_solution = refuted ? "s UNSATISFIABLE\n" : "s UNKNOWN\n";
  const auto data = [=, &lifted](JsonWriter& json) {
    json.member("status", name_of(lifted.status));
    if (lifted.status == Status::solved) json.member(cnf ? "assignment" : "sets", numbers);
    if (refuted) json.member("evidence", name_of(Evidence::claim));
  };
  const auto words = [=, &lifted](std::ostream& out, TableStyle /*style*/) {
    if (lifted.status == Status::solved && cnf) {
      write_assignment(out, lifted.values);
    } else {
      out << (lifted.status == Status::solved ? fmt::format("{}\n", fmt::join(numbers, " "))
                                              : no_solution);
    }
  };
  return {.add_members = data, .write_text = words, .final = lifted.status != Status::unknown};
}

Answer answer_of(const Estimate& size, const EstimateOptions& options) {
  const auto data = [&](JsonWriter& json) {
    const auto figure = [&](double value) {
      return size.bundles < 2 ? std::nullopt : std::optional(value);
    };
    json.member("nodes", figure(size.nodes))
        .member("error", figure(size.error))
        .member("search_seconds", figure(size.seconds))
        .member("engine", name_of(size.engine))
        .member("bundles", size.bundles)
        .member("cut_off", size.cut_off);
  };
  const auto words = [&](std::ostream& out, TableStyle /*style*/) {
    out << estimate_as_text(size) << '\n';
  };
  return {.add_members = data,
          .write_text = words,
          .final = size.bundles == (size.cut_off ? 2 : options.bundles)};
}

}  // namespace insanity
