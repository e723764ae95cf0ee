#include "support/random.hpp"
#include "support/text.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

using Cells = std::vector<std::string>;

std::optional<Cells> cells_of(std::string_view record, char delimiter = ',') {
  Cells cells{"stale"};
  return split_record(record, delimiter, cells) ? std::optional(cells) : std::nullopt;
}

}  // namespace

TEST_CASE("a CSV record keeps its empty cells, and loses only blanks outside quotes") {
  CHECK(cells_of(" \t") == Cells{});
  CHECK(cells_of(",a,,") == Cells{"", "a", "", ""});
  CHECK(cells_of("\t a b \t\t", '\t') == Cells{"", "a b", "", ""});
  CHECK(cells_of(" \" a\\\" \t; \"\" ;b,c", ';') == Cells{" a\\", "", "b,c"});
  for (const char* record : {"a\"b", "a\"b\"", "\"a", "\"a\"b", R"("a" "b")", R"(a,"b"")"}) {
    CAPTURE(record);
    CHECK(!cells_of(record));
  }
}

TEST_CASE("any cells come back from a CSV record that quotes them") {
  Random random(4180);
  constexpr std::string_view letters = "a\",; \t\n\\";
  for (int round = 0; round < 2000; ++round) {
    Cells cells(2 + random.below(4));
    std::string record;
    for (std::string& cell : cells) {
      while (random.below(3) != 0) cell += letters[random.below(letters.size())];
      const bool bare = cell.find_first_of("\", \t\n") == std::string::npos && random.below(2) == 0;
      const std::string_view quote = bare ? "" : "\"";
      record += quote;
      for (const char c : cell) record.append(c == '"' ? 2 : 1, c);
      (record += quote) += ',';
    }
    record.pop_back();
    CAPTURE(record);
    REQUIRE(cells_of(record) == cells);
  }
}

TEST_CASE("a table reads alike whether or not its rows end in an empty note") {
  const Shell shell;
  shell.write("plain", "front back left right top bottom\nR R G B G B\nG B R R B G\nB G G B R R\n");
  shell.write("table",
              "front,back,left,right,top,bottom,note\nR,R,G,B,G,B,\nG,B,R,R,B,G\nB,G,G,B,R,R,\n");
  CHECK(shell.must("insanity show table") == shell.must("insanity show plain"));
}

}  // namespace insanity::tests
