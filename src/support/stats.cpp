#include "support/stats.hpp"
#include "support/json_writer.hpp"

#include <algorithm>
#include <fstream>
#include <string>

namespace insanity {

void accumulate(Stats& total, const Stats& part) {
  const auto peak = std::max(total.peak_memory_mb, part.peak_memory_mb);
  for_each_figure([&](std::string_view /*name*/, auto figure) {
    if (const auto& added = part.*figure) total.*figure = (total.*figure).value_or(0) + *added;
  });
  total.peak_memory_mb = peak;
  if (total.solver_version.empty()) total.solver_version = part.solver_version;
  for (const MethodStats& added : part.methods) {
    auto own = std::ranges::find(total.methods, added.method, &MethodStats::method);
    if (own == total.methods.end()) own = total.methods.insert(own, {.method = added.method});
    own->seconds += added.seconds;
    own->turns += added.turns;
  }
}

void write_stats(JsonWriter& json, const Stats& stats) {
  json.object([&] {
    for_each_figure([&](std::string_view name, auto figure) { json.member(name, stats.*figure); });
    if (!stats.solver_version.empty()) json.member("solver_version", stats.solver_version);
    if (stats.methods.empty()) return;
    json.key("methods").list([&] {
      for (const MethodStats& own : stats.methods) {
        json.object([&] {
          json.member("method", own.method)
              .member("seconds", json_seconds(own.seconds))
              .member("turns", own.turns);
        });
      }
    });
  });
}

// `getrusage` would count what our parent held when it started us.
std::optional<double> peak_memory_mb() {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("VmHWM:")) return std::stod(line.substr(line.find(':') + 1)) / 1024;
  }
  return std::nullopt;
}

}  // namespace insanity
