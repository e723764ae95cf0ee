#include "python/core/job.hpp"

#include <sstream>

#include "insanity/pictures.hpp"
#include "insanity/proof.hpp"
#include "insanity/reduce.hpp"
#include "insanity/rules.hpp"
#include "python/core/files.hpp"
#include "python/core/options.hpp"
#include "python/core/values.hpp"

namespace insanity::python {
namespace {

using Given = const py::kwargs&;
using Held = const SharedPuzzle&;

/// Any puzzle of this many cubes is made, or decided by `auto`, within milliseconds.
constexpr std::size_t few_cubes = 8;

Task instant_if(bool small, Task task) {
  task.instant = small;
  return task;
}

/// For a call with one answer.
Task task(const auto& call) {
  return {[call](const Limits& limits, const Yield& /*yield*/) { return value_of(call(limits)); }};
}

template <typename Answer>
Answer in_time(std::optional<Answer> answer) {
  if (!answer) throw LimitReached();
  return std::move(*answer);
}

bool has_certificate(const Result& result) {
  return result.shard ? result.shard->exhausted : result.status == Status::unsolvable;
}

bool has_certificate(const Obstacle& obstacle) {
  return obstacle.certified;
}

/// Runs `search` with a stream for its certificate, if there is a path for one.
template <typename Options>
Task proving(const Options& options, const std::string& path, const auto& search) {
  return task([=](const Limits& limits) {
    decltype(search(options, limits)) answer;
    Options own = options;
    // A certificate that is found in time is written whole, however late that is.
    write_file(path, Content::certificate, {.cancel = limits.cancel}, [&](std::ostream* proof) {
      own.proof = proof;
      answer = search(own, limits);
      return has_certificate(answer);
    });
    return answer;
  });
}

Task writing(const std::string& path, Content content, auto write) {
  return task([=](const Limits& limits) {
    write_file(path, content, limits, [&](std::ostream* out) {
      write(*out);
      return true;
    });
    return nullptr;
  });
}

Task reading(const Source& source, auto read) {
  return task([=](const Limits& limits) {
    std::optional<decltype(read(std::declval<std::istream&>()))> answer;
    source.read(limits, [&](std::istream& in) { answer.emplace(read(in)); });
    return in_time(std::move(answer));
  });
}

Task list_towers(Held puzzle, Given given) {
  SolveOptions options = solve_options(given);
  options.survive_exhaustion = false;
  return {[=](const Limits& limits, const Yield& yield) {
    const Result result = for_each_look(
        *puzzle, [&](const Tower& tower) { return yield(value_of(tower)); }, options, limits);
    if (result.cause == Cause::gave_up) throw SystemError(result.reason);
    if (result.status == Status::unknown) throw LimitReached();
    return value_of(nullptr);
  }};
}

ObstacleOptions obstacle_options(Given given) {
  ObstacleOptions options;
  take(given, "minimal", options.minimal_only);
  take(given, "seed", options.seed);
  return options;
}

Task list_obstacles(Held puzzle, Given given) {
  return {[=, options = obstacle_options(given)](const Limits& limits, const Yield& yield) {
    const Obstacle last = for_each_obstacle(
        *puzzle, [&](const Obstacle& one) { return yield(value_of(one)); }, options, limits);
    if (last.status != Status::solved && !last.listed) throw LimitReached();
    return value_of(nullptr);
  }};
}

Task check_proofs(Held puzzle, const std::vector<Source>& proofs, const std::string& vipr) {
  return task([=](const Limits& limits) {
    ProofChecker checker(*puzzle, !vipr.empty());
    std::optional<std::string> fault;
    write_file(vipr, Content::vipr, limits, [&](std::ostream* out) {
      for (const Source& proof : proofs)
        proof.read(limits, [&](std::istream& in) { checker.add(in, proof.name()); });
      fault = checker.find_fault();
      if (!fault && out != nullptr) checker.write_vipr(*out);
      return !fault;
    });
    return std::tuple(fault, checker.smallest_obstacle(), checker.refuted_subset());
  });
}

Task read_puzzles_of(const Source& source, bool several, Given given) {
  // The warnings keep their mentions, for `described`.
  ReadOptions options{.source = source.name(), .shape = shape_option(given), .wording = mention};
  take(given, "faces", options.faces);
  take(given, "layout", options.layout);
  return reading(source, [=](std::istream& in) {
    std::vector<ReadResult> all;
    if (several) all = read_puzzles(in, options);
    if (!several) all.push_back(read_puzzle(in, options));
    return all;
  });
}

}  // namespace

void define_searches(py::module_& module) {
  module.def("generate", [](Given given) {
    const GenerateOptions options = generate_options(given);
    const auto count = option<std::size_t>(given, "count");
    return instant_if(options.cubes <= few_cubes && !count, task([=](const Limits& limits) {
                        return make_puzzles(options, count, limits);
                      }));
  });
  module.def("design", [](Given given) {
    DesignOptions options{.towers = option<std::size_t>(given, "towers")};
    take(given, "cubes", options.cubes);
    take(given, "all_colors", options.all_colors);
    take(given, "family", options.family);
    take(given, "seed", options.seed);
    const auto count = option<std::size_t>(given, "count");
    return task([=](const Limits& limits) { return make_puzzles(options, count, limits); });
  });
  module.def("census", [] { return task([](const Limits&) { return take_census(); }); });
  module.def("solve", [](Held puzzle, const std::string& proof, Given given) {
    const SolveOptions options = solve_options(given);
    const bool plain =
        options.engine == Engine::automatic && !options.cross_check && !options.shard;
    return instant_if(plain && puzzle->cube_count() <= few_cubes,
                      proving(options, proof, [=](const SolveOptions& own, const Limits& limits) {
                        return solve(*puzzle, own, limits);
                      }));
  });
  module.def("towers", list_towers);
  module.def("count", [](Held puzzle) {
    return task([=](const Limits& limits) { return in_time(count(*puzzle, limits)); });
  });
  module.def("estimate", [](Held puzzle, Given given) {
    EstimateOptions options;
    take(given, "engine", options.engine);
    take(given, "bundles", options.bundles);
    take(given, "seed", options.seed);
    return task([=](const Limits& limits) {
      const Estimate found = estimate(*puzzle, options, limits);
      return found.bundles >= 2 ? found : throw LimitReached();
    });
  });
  module.def("obstacle", [](Held puzzle, const std::string& proof, Given given) {
    return proving(obstacle_options(given), proof,
                   [=](const ObstacleOptions& options, const Limits& limits) {
                     return find_obstacle(*puzzle, options, limits);
                   });
  });
  module.def("obstacles", list_obstacles);
  module.def("tallest", [](Held puzzle, Given given) {
    TallestOptions options;
    take(given, "in_order", options.in_order);
    take(given, "seed", options.seed);
    return task([=](const Limits& limits) { return find_tallest(*puzzle, options, limits); });
  });
  module.def("repaint", [](Held puzzle, Given given) {
    RepaintOptions options;
    take(given, "seed", options.seed);
    return task([=](const Limits& limits) { return find_repainting(*puzzle, options, limits); });
  });
  module.def("moves", [](Held puzzle, Given given) {
    const auto find = option<bool>(given, "fewest_flips") == true ? fewest_flips : fewest_moves;
    return task([=](const Limits& limits) { return find(*puzzle, limits); });
  });
  module.def("survey", [](Held puzzle) {
    return task([=](const Limits& limits) { return in_time(survey_moves(*puzzle, limits)); });
  });
  module.def("same", [](Held first, Held second) {
    return task([=](const Limits& limits) {
      const Comparison comparison = compare(*first, *second, limits);
      return comparison.decided ? comparison : throw LimitReached();
    });
  });
  module.def("explain", [](Held puzzle, py::handle limit) {
    const auto most = converted<std::size_t>(limit, "limit");
    return task([=](const Limits& limits) { return work_graph_method(*puzzle, most, limits); });
  });
  module.def("game", [](Held puzzle) {
    return task([=](const Limits& limits) { return in_time(play_game(*puzzle, limits)); });
  });
  module.def("build", [](const std::shared_ptr<Formula>& formula) {
    return task([=](const Limits& limits) { return in_time(formula->build(limits)); });
  });
}

void define_files(py::module_& module) {
  module.def("read", read_puzzles_of);
  module.def("read_rules", [](const Source& source) {
    return reading(source,
                   [=](std::istream& in) { return plain_rules(read_rules(in, source.name())); });
  });
  module.def("write", [](Held puzzle, const std::string& path) {
    return writing(path, Content::puzzle, [=](std::ostream& out) { write_puzzle(out, *puzzle); });
  });
  module.def("write_text", [](const std::string& text, const std::string& path) {
    return writing(path, Content::other, [=](std::ostream& out) { out << text; });
  });
  module.def("export", [](Held puzzle, const std::string& path, Given given) {
    return writing(path, Content::other, [=, options = encode_options(given)](std::ostream& out) {
      encode(out, *puzzle, options);
    });
  });
  module.def("decode", [](Held puzzle, const Source& source, Given given) {
    DecodeOptions options{.encoding = option<Encoding>(given, "encoding"), .source = source.name()};
    take(given, "format", options.format);
    if (option<bool>(given, "all") == true)
      return reading(source, [=](std::istream& in) { return decode_all(*puzzle, in, options); });
    return reading(source, [=](std::istream& in) { return decode(*puzzle, in, options); });
  });
  module.def("verify", [](Held puzzle, const Source& source, Given given) {
    const std::string faces = option<std::string>(given, "faces").value_or("");
    const auto layout = option<FileLayout>(given, "layout").value_or(FileLayout::rows);
    return reading(source, [=](std::istream& in) {
      return verify_solution(*puzzle, in, source.name(), faces, layout);
    });
  });
  module.def("reduce", [](const Source& source, py::handle kind) {
    const auto problem = converted<Problem>(kind, "kind");
    return reading(source, [=](std::istream& in) { return Reduction(problem, in, source.name()); });
  });
  module.def("check", check_proofs);
  module.def("merge", [](Held puzzle, const std::vector<Source>& results) {
    return task([=](const Limits& limits) {
      ShardMerger merger(*puzzle);
      for (const Source& result : results)
        result.read(limits, [&](std::istream& in) { merger.add(in, result.name()); });
      return merger.result();
    });
  });
  module.def("to_json", [](Held puzzle, const py::dict& fields) {
    return task([=, result = result_from(fields)](const Limits&) {
      std::ostringstream out;
      write_result(out, *puzzle, result);
      return std::move(out).str();
    });
  });
  module.def("draw_graph", [](Held puzzle, const py::dict& fields, py::handle as_dot) {
    const bool dot = converted<bool>(as_dot, "dot");
    return task([=, result = result_from(fields)](const Limits&) {
      return (dot ? graph_as_dot : draw_graph)(*puzzle, result);
    });
  });
  module.def("draw_tower", [](Held puzzle, const py::bytes& rotations) {
    return task(
        [=, tower = tower_from(rotations)](const Limits&) { return draw_tower(*puzzle, tower); });
  });
  module.def("draw_pieces", [](Held puzzle, const py::bytes& rotations, std::size_t most) {
    return task([=, tower = tower_from(rotations)](const Limits&) {
      return draw_pieces(*puzzle, tower, most);
    });
  });
  module.def("draw_nets", [](Held puzzle, Given given) {
    NetOptions options;
    take(given, "paper", options.paper);
    take(given, "size", options.size);
    return task([=](const Limits&) { return draw_nets(*puzzle, options); });
  });
}

}  // namespace insanity::python
