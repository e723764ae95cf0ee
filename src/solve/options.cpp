#include <fmt/format.h>

#include "encoders/encoder.hpp"
#include "insanity/solve.hpp"
#include "puzzle/pieces.hpp"
#include "sat/linked_solver.hpp"
#include "solve/engines/search_engine.hpp"
#include "solve/schedules.hpp"
#include "support/names.hpp"

namespace insanity {

std::string linked_solvers() {
  const std::string cadical = sat::backend_name(SatBackend::cadical);
  return sat::default_backend == SatBackend::cadical ? cadical
                                                     : sat::backend_name() + ", " + cadical;
}

void check_options(const Shape& shape, const SolveOptions& options) {
  if (options.engine == Engine::graph || options.engine == Engine::infer) {
    require_pair_graph(shape, fmt::format("the {} engine", name_of(options.engine)));
  }
  check_encoding(shape, encoding_for(shape, options.encoding), format_read_by(options.solver));
  for (const auto& [option, given] : {std::pair{"solver", !options.solver.empty()},
                                      {"encoding", options.encoding.has_value()},
                                      {"backend", options.backend.has_value()}})
    require_use(given && !options.cross_check, option, "engine", options.engine, Engine::sat);
  if (options.backend && !options.solver.empty())
    throw InputError(mention("backend") + " has no use with " + mention("solver"));
  if (options.backend && !sat::is_linked(*options.backend))
    throw InputError(
        fmt::format("{}: this build has no {}", mention("backend"), name_of(*options.backend)));
  if (options.cross_check && options.engine == Engine::infer) {
    throw InputError(mention("cross_check") +
                     " compares sat with backtrack, graph or cover, and not with infer");
  }
  if (!methods_named(options.without).empty() &&
      (options.engine != Engine::automatic || options.cross_check || options.shard)) {
    throw InputError(
        fmt::format("{} leaves methods out of auto, so it has no use with another engine, {} or {}",
                    mention("without"), mention("cross_check"), mention("shard")));
  }
  const bool walks =
      !options.cross_check && (options.engine == Engine::automatic ||
                               options.engine == Engine::graph || options.engine == Engine::cover);
  if (options.checkpoint &&
      (!walks || methods_named(options.without).contains(name_of(search_engine_for(shape))))) {
    throw InputError(
        fmt::format("{} keeps the search of graph or cover, alone or in auto, so it has no use "
                    "without that, or with {}",
                    mention("checkpoint"), mention("cross_check")));
  }
  if (options.checkpoint && (options.certify || options.proof != nullptr)) {
    throw InputError(
        fmt::format("{} cannot keep half a certificate, so it does not go with {} or {}; use {} to "
                    "certify in steps",
                    mention("checkpoint"), mention("proof"), mention("certify"), mention("shard")));
  }
  if (!options.shard) return;
  if (!walks) {
    throw InputError(
        mention("shard") +
        " cuts the search of the graph engine or of cover, and goes with no other engine");
  }
  require_within("shard", options.shard->of, 1, max_shards);
  require_within("shard", options.shard->index, 1, options.shard->of);
}

}  // namespace insanity
