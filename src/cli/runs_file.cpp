#include "cli/runs_file.hpp"

#include "bench/csv.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "support/text_input.hpp"

namespace insanity::cli {

bench::Records load_runs(const std::string& path) {
  Input input(path);
  bench::StoredRuns stored = bench::read_csv(read_text(input.stream(), input.name()), input.name());
  if (stored.torn) tell("warning", input.name() + ": its last line is cut off, and is left out");
  return std::move(stored.records);
}

}  // namespace insanity::cli
