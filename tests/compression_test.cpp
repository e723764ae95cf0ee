#include <fmt/format.h>

#include <array>
#include <sstream>

#include "insanity/generate.hpp"
#include "support/text.hpp"
#include "tests/support/certificates.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace insanity::tests {
namespace {

/// Each format's own program, and its ending.
constexpr std::array<std::pair<const char*, const char*>, 4> packers{
    {{"gzip", ".gz"}, {"bzip2", ".bz2"}, {"xz", ".xz"}, {"zstd", ".zst"}}};

std::string unpacked_or_refusal(const std::string& bytes) {
  std::istringstream in(bytes);
  try {
    return read_text(in, "refused");
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string with_bit_flipped(std::string bytes, std::size_t bit) {
  bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ (1 << (bit % 8)));
  return bytes;
}

}  // namespace

TEST_CASE("compressed text is read rightly or refused, whichever bit of any member flips") {
  const Shell shell;
  shell.must("insanity generate --cubes 30 -o p; split -n l/3 p part");
  const std::string text = shell.read("p");
  for (const auto& packer : packers) {
    CAPTURE(packer.first);
    std::string whole;
    std::vector<std::size_t> ends;
    for (const char* part : {"partaa", "partab", "partac"})
      ends.push_back((whole += shell.must(fmt::format("{} -c {}", packer.first, part))).size());
    REQUIRE(unpacked_or_refusal(whole) == text);
    for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
      const std::string read = unpacked_or_refusal(with_bit_flipped(whole, bit));
      CAPTURE(bit, read);
      REQUIRE((read == text || read.starts_with("refused:")));
    }
    // What is shorter than a format's mark is not known to be compressed.
    for (std::size_t size = 10; size < whole.size(); ++size) {
      CAPTURE(size);
      if (std::ranges::count(ends, size) == 0)
        REQUIRE(Search{unpacked_or_refusal(whole.substr(0, size)), "cut short"});
    }
    const std::string padded = whole + std::string(100'000, '\0');
    CHECK(unpacked_or_refusal(padded) == text);
    for (const std::string& extended : {whole + "\n", whole + text, padded + "R"})
      CHECK_HAS(unpacked_or_refusal(extended), "damaged");
  }
}

TEST_CASE("compressed text may have long windows, skippable frames, empty members and two layers") {
  const Shell shell;
  shell.must("insanity generate --cubes 5000 -o p");
  for (const std::string packing :
       {"cat p | zstd --long=31", R"(printf '\x50\x2a\x4d\x18\4\0\0\0size'; zstd < p)",
        "gzip < /dev/null; gzip < p; gzip < /dev/null", "bzip2 < /dev/null; bzip2 -1 < p",
        "xz -T2 --block-size=10000 < p; head -c 8 /dev/zero; xz < /dev/null", "xz < p | gzip"}) {
    CAPTURE(packing);
    CHECK((unpacked_or_refusal(shell.must(packing)) == shell.read("p")));
  }
  CHECK(unpacked_or_refusal("BZh9 BZh8 BZh7") == "BZh9 BZh8 BZh7");
}

TEST_CASE("compressed certificates are checked, and their damage is bad input") {
  const Shell shell;
  const Puzzle puzzle = generate({.family = Family::balanced, .cubes = 36});
  const std::string certificate = prove(puzzle).certificate;
  // The steps go wrong long before the checksum of the compression is reached.
  shell.write("wrong", certificate.substr(0, 50) + std::string(500'000, '\x7f'));
  shell.write("right", certificate);
  for (const auto& packer : packers) {
    CAPTURE(packer.first);
    const std::string right = shell.must(fmt::format("{} < right", packer.first));
    const std::string wrong = shell.must(fmt::format("{} < wrong", packer.first));
    CHECK(verdict_on(puzzle, {right}, 2) == "valid");
    CHECK(verdict_on(puzzle, {wrong}) == verdict_on(puzzle, {shell.read("wrong")}));
    for (const std::string& damaged :
         {with_bit_flipped(right, 4 * right.size()),
          with_bit_flipped(wrong, (8 * wrong.size()) - 17), right.substr(0, right.size() - 1)}) {
      CHECK(error_of([&] { return verdict_on(puzzle, {damaged}, 2); }) ==
            "certificate: its compressed data is damaged or cut short");
    }
  }
}

TEST_CASE("compressed output goes by the name's ending, and has a checksum") {
  const Shell shell;
  const std::string large = shell.must("insanity generate --cubes 20000");
  for (const auto& packer : packers) {
    CAPTURE(packer.first);
    const auto must = [&](std::string_view script) {
      return shell.must(fmt::format("set -e; z={}; e={}; p=instances/classroom-3.txt; {}",
                                    packer.first, packer.second, script));
    };
    CHECK((must("insanity generate --cubes 20000 -o large$e; $z -dc large$e") == large));
    CHECK(must("insanity solve $p --proof proof$e > /dev/null || true; $z -t proof$e; "
               "insanity check $p proof$e --vipr vipr$e; $z -dc vipr$e | grep -c ^VER") ==
          "valid: the puzzle has no tower\n1\n");
    const std::string text = must("insanity show $p -o small$e; $z -dc small$e");
    const std::string small = must("cat small$e");
    for (std::size_t bit = 0; bit < 8 * small.size(); ++bit) {
      const std::string read = unpacked_or_refusal(with_bit_flipped(small, bit));
      REQUIRE((read == text || read.starts_with("refused:")));
    }
    must("ln -s /dev/full full$e");
    CHECK(shell.run(fmt::format("insanity generate --cubes 4 -o full{}", packer.second)).code == 2);
  }
}

TEST_CASE("compressed output is named for its format before the ending") {
  const Shell shell;
  shell.must("insanity generate --cubes 12 -o p; insanity bench p --engines graph --csv r.csv.zst");
  const Outcome nets = shell.run("insanity draw nets p -o n.svg.gz; gzip -dc n-2.svg.gz");
  CHECK_HAS(nets.out, "<svg");
  CHECK(nets.err.find("warning") == std::string::npos);
  CHECK_HAS(shell.run("insanity draw tower p -o t.png.xz").err, "ends in '.png'");
  CHECK_HAS(shell.must("insanity encode p -o f.opb.gz; gzip -dc f.opb.gz"), "* #variable=");
  CHECK_HAS(shell.run("insanity report r.csv.zst --plot r.pdf.gz").err, "writes SVG");
  CHECK_HAS(shell.must("insanity report r.csv.zst --plot r.svg.BZ2; bzip2 -dc < r.svg.BZ2"),
            "<svg");
}

}  // namespace insanity::tests
