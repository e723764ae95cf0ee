#pragma once

#include <string>

#include "support/process.hpp"

namespace insanity::tests {

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;
};

/// An empty folder, but for a link to instances/, in which to run the real program.
class Shell {
 public:
  Shell();

  /// Runs a bash script there, with `insanity` on the path and `TMPDIR` set to `tmp` in it.
  [[nodiscard]] Outcome run(const std::string& script) const;
  /// The output of a script that must succeed.
  std::string must(const std::string& script) const;  // NOLINT(modernize-use-nodiscard)

  /// Whether a solver can be run. conda-forge lacks some, and elsewhere a missing one is an error.
  [[nodiscard]] bool has_solver(const std::string& command) const;

  void write(const std::string& name, const std::string& text) const;
  [[nodiscard]] std::string read(const std::string& name) const;

 private:
  TemporaryFolder folder_;
  TemporaryFolder streams_;
};

}  // namespace insanity::tests
