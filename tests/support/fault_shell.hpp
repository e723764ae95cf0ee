#pragma once

#include <string>

#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {

/// A folder with a hopeless puzzle, and an output file that must come to no harm.
class FaultShell : public Shell {
 public:
  FaultShell() {
    must("insanity generate --family balanced --cubes 150 -o hard.txt");
    write("old", "precious\n");
  }

  void expect(const std::string& script, int code, const std::string& message) const {
    CAPTURE(script);
    const Outcome outcome = run(script);
    CHECK(outcome.code == code);
    CHECK_HAS(outcome.err + outcome.out, message);
    CHECK(read("old") == "precious\n");
    CHECK(must("ls -A tmp; ls -A | grep '^[.]' || true").empty());
  }
};

/// Runs a command, and signals it once `ready` holds.
inline std::string signaled(const std::string& command, const std::string& signal,
                            const std::string& ready) {
  return "rm -f log; " + command + " 2> log & until " + ready +
         " 2> /dev/null; do sleep 0.02; done; kill -" + signal +
         " $!; wait $!; code=$?; cat log >&2; exit $code";
}

}  // namespace insanity::tests
