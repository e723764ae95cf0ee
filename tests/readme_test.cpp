#include <regex>

#include "support/text.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

/// Without the times and the trailing blank lines.
std::string steady(const std::string& output) {
  const std::string text =
      std::regex_replace(output, std::regex(R"([0-9.]+ m?s|"seconds": [0-9.]+)"), "TIME");
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

}  // namespace

TEST_CASE("the commands in the README and the docs print what is shown there") {
  const Shell shell;
  const std::string pages = shell.must("cat instances/../README.md instances/../docs/*.md");
  std::vector<std::pair<std::string, std::string>> sessions;
  bool in_console = false;
  Lines lines(pages);
  while (const auto line = lines.next()) {
    if (line->starts_with("```")) {
      in_console = *line == "```console";
    } else if (in_console && line->starts_with("$ ")) {
      sessions.emplace_back(
          std::regex_replace(std::string(line->substr(2)), std::regex("scripts/run"), "insanity"),
          "");
    } else if (in_console) {
      sessions.back().second += std::string(*line) + "\n";
    }
  }
  CHECK(sessions.size() > 10);
  for (const auto& [command, shown] : sessions) {
    CAPTURE(command);
    const Outcome outcome = shell.run(command);
    CHECK(outcome.err.find("error") == std::string::npos);
    CHECK(steady(outcome.out) == steady(shown));
  }
}

}  // namespace insanity::tests
