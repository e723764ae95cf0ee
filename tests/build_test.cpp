#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {

TEST_CASE("a library that is too old gets one sentence when configuring") {
  const Shell shell;
  shell.write("fmt-config.cmake", "");
  shell.write("fmt-config-version.cmake", "set(PACKAGE_VERSION 6.1.2)\n");
  const Outcome outcome = shell.run(
      "set -o pipefail; cmake -S $(realpath instances/..) -B build -Dfmt_DIR=$PWD 2>&1 | tr -s ' "
      "\\n' ' '");
  CHECK(outcome.code == 1);
  CHECK_HAS(outcome.out, "insanity needs fmt 8.1 or later, and found 6.1.2");
}

}  // namespace insanity::tests
