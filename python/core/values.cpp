#include "python/core/values.hpp"

#include <pybind11/functional.h>

#include "python/core/options.hpp"
#include "support/stats.hpp"

namespace insanity::python {
namespace {

using namespace py::literals;

/// Puts a message into Python's words.
py::str in_words(std::string_view message) {
  const auto wording =
      py::module_::import("insanity._errors").attr("as_keyword").cast<OptionWording>();
  return py::bytes(worded(message, wording)).attr("decode")("utf-8", "backslashreplace");
}

template <typename Enum>
std::optional<std::string_view> name_or_none(std::optional<Enum> value) {
  return value ? std::optional(name_of(*value)) : std::nullopt;
}

py::tuple tuple_of(const auto& items) {
  return {py::cast(items)};
}

py::tuple tuple_of(const auto& items, const auto& convert) {
  py::list list;
  for (const auto& item : items) list.append(convert(item));
  return {list};
}

py::object dict_of(const Stats& stats) {
  const py::dict methods;
  for (const MethodStats& own : stats.methods) methods[own.method.c_str()] = own.seconds;
  py::dict fields("methods"_a = methods, "solver_version"_a = in_words(stats.solver_version));
  for_each_figure(
      [&](std::string_view name, auto figure) { fields[py::cast(name)] = stats.*figure; });
  return fields;
}

py::tuple fields_of(Stack& stack) {
  return py::make_tuple(to_python(stack.rotations), tuple_of(stack.cubes));
}

}  // namespace

py::object described(const char* kind, const Message& message) {
  const py::object errors = py::module_::import("insanity._errors");
  return errors.attr("described")(errors.attr(kind), in_words(std::string(message)),
                                  in_words(message.source), message.line, message.option);
}

py::object to_python(Tower& tower) {
  return py::bytes(reinterpret_cast<const char*>(tower.data()), tower.size());
}

py::object to_python(Result& result) {
  py::dict fields("status"_a = name_of(result.status), "tower"_a = to_python(result.tower),
                  "reason"_a = result.reason, "engine"_a = name_of(result.engine),
                  "seconds"_a = result.seconds, "evidence"_a = name_or_none(result.evidence),
                  "cause"_a = name_or_none(result.cause), "stats"_a = dict_of(result.stats));
  if (const auto& check = result.cross_check)
    fields["cross_check"] = py::make_tuple(name_of(check->backtracker), check->confirmed);
  if (const auto& report = result.shard) {
    fields["shard"] = py::make_tuple(report->shard.index, report->shard.of, report->exhausted,
                                     report->puzzle_hash, report->partition);
  }
  if (result.partial) fields["partial"] = fields_of(*result.partial);
  return fields;
}

py::object to_python(std::vector<Result>& results) {
  py::list list;
  for (Result& result : results) list.append(to_python(result));
  return list;
}

std::vector<PlainRule> plain_rules(std::span<const Rule> rules) {
  std::vector<PlainRule> plain;
  for (const Rule& rule : rules)
    plain.emplace_back(rule.piece, rule.side, rule.color, rule.required);
  return plain;
}

Result result_from(const py::dict& fields) {
  Result result{.tower = tower_from(fields["tower"]),
                .evidence = option<Evidence>(fields, "evidence")};
  take(fields, "status", result.status);
  take(fields, "reason", result.reason);
  take(fields, "engine", result.engine);
  take(fields, "seconds", result.seconds);
  if (const auto check = fields["cross_check"].cast<std::optional<std::pair<py::object, bool>>>())
    result.cross_check = {converted<Engine>(check->first, "engine"), check->second};
  using Report = std::tuple<std::size_t, std::size_t, bool, std::string, std::string>;
  if (const auto report = fields["shard"].cast<std::optional<Report>>()) {
    const auto& [index, of, exhausted, hash, partition] = *report;
    result.shard = {{index, of}, exhausted, hash, partition};
  }
  using Part = std::pair<py::bytes, std::vector<std::size_t>>;
  if (const auto part = fields["partial"].cast<std::optional<Part>>())
    result.partial = {part->second, tower_from(part->first)};
  return result;
}

py::object to_python(Obstacle& obstacle) {
  return py::dict("status"_a = name_of(obstacle.status), "cubes"_a = tuple_of(obstacle.cubes),
                  "lower_bound"_a = obstacle.lower_bound, "smallest"_a = obstacle.smallest(),
                  "minimal"_a = obstacle.minimal, "certified"_a = obstacle.certified);
}

py::object to_python(Tallest& tallest) {
  return py::dict("tower"_a = fields_of(tallest.stack), "height"_a = tallest.height(),
                  "upper_bound"_a = tallest.upper_bound, "optimal"_a = tallest.optimal());
}

py::object to_python(Repainting& repainting) {
  const auto faces = tuple_of(repainting.faces, [&](const Repainting::Face& face) {
    const Puzzle& mended = repainting.mended;
    return py::make_tuple(face.cube, mended.shape().position_names()[face.face],
                          mended.color_name(mended.faces(face.cube)[face.face]));
  });
  return py::dict("faces"_a = faces, "lower_bound"_a = repainting.lower_bound,
                  "optimal"_a = repainting.optimal(), "tower"_a = to_python(repainting.tower),
                  "mended"_a = std::move(repainting.mended));
}

py::object to_python(Moves& moves) {
  const auto turns = tuple_of(moves.turns, [](const Turn& turn) {
    return py::make_tuple(turn.cube, turn.from, turn.to, turn.flips);
  });
  return py::dict("status"_a = name_of(moves.status), "turns"_a = turns,
                  "tower"_a = to_python(moves.tower), "fewest"_a = moves.fewest);
}

py::object to_python(Counts& counts) {
  return py::make_tuple(counts.arrangements, counts.towers, counts.factor_pairs);
}

py::object to_python(Estimate& estimate) {
  return py::dict("nodes"_a = estimate.nodes, "error"_a = estimate.error,
                  "seconds"_a = estimate.seconds, "bundles"_a = estimate.bundles,
                  "cut_off"_a = estimate.cut_off, "engine"_a = name_of(estimate.engine));
}

py::object to_python(GameResult& game) {
  return py::make_tuple(name_of(game.winner), to_python(game.line));
}

py::object to_python(GraphMethod& method) {
  const auto tuples = [](const auto& lists) {
    return tuple_of(lists, [](const auto& list) { return tuple_of(list); });
  };
  return py::dict("result"_a = to_python(method.result), "factors"_a = tuples(method.factors),
                  "all_factors"_a = method.all_factors, "pairs"_a = tuples(method.pairs),
                  "all_pairs"_a = method.all_pairs);
}

py::object to_python(Comparison& comparison) {
  if (!comparison.likeness) return py::none();
  return py::make_tuple(comparison.likeness->colors,
                        tuple_of(comparison.likeness->cubes, [](const Likeness::Cube& cube) {
                          return py::make_tuple(cube.becomes, cube.rotation, cube.mirrored);
                        }));
}

py::object to_python(Census& census) {
  const py::dict sets;
  const py::dict classes;
  for (const auto& [towers, entry] : census.by_towers) {
    sets[py::int_(towers)] = entry.sets;
    classes[py::int_(towers)] = entry.classes;
  }
  return py::dict("cube_kinds"_a = census.cube_kinds, "sets"_a = sets, "classes"_a = classes,
                  "unique"_a = std::move(census.unique));
}

py::object to_python(std::vector<ReadResult>& puzzles) {
  const auto warning = [](const Message& message) { return described("ReadWarning", message); };
  py::list list;
  for (ReadResult& read : puzzles)
    list.append(
        py::make_tuple(std::move(read.puzzle), read.name, tuple_of(read.warnings, warning)));
  return list;
}

py::object to_python(Formula::Cnf& cnf) {
  py::list clauses;
  for (auto start = cnf.literals.begin(); start != cnf.literals.end();) {
    check_signals();
    const auto end = std::find(start, cnf.literals.end(), 0);
    py::list clause(end - start);
    for (std::size_t place = 0; start != end; ++start) clause[place++] = *start;
    clauses.append(clause);
    ++start;
  }
  return py::make_tuple(cnf.variables, clauses);
}

}  // namespace insanity::python
