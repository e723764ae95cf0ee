#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "app/bench/csv.hpp"
#include "insanity/dimacs.hpp"
#include "insanity/error.hpp"
#include "insanity/formats.hpp"
#include "insanity/reduce.hpp"
#include "insanity/search.hpp"
#include "tests/support/certificates.hpp"

// One libFuzzer target for each parser, chosen by INSANITY_FUZZ_TARGET. Bad input may only throw
// `InputError`, and whatever is accepted must hold up.
namespace insanity::fuzz {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

const Puzzle& sample() {
  static const Puzzle puzzle =
      Puzzle::from_names({{"a", "b", "a", "b", "a", "a"}, {"b", "a", "b", "a", "b", "b"}});
  return puzzle;
}

std::string plain(std::istream& in) {
  std::ostringstream out;
  write_puzzle(out, read_puzzles(in).back().puzzle);
  return out.str();
}

void read_layouts(std::istream& in) {
  const std::string text = plain(in);
  std::istringstream again(text);
  try {
    require(plain(again) == text);
  } catch (const InputError&) {
    require(false);
  }
}

void read_solutions(std::istream& in) {
  ShardMerger merger(sample());
  try {
    merger.add(in, "shard");
    const Result result = merger.result();
    require(result.status != Status::solved || !find_fault(sample(), result.tower));
  } catch (const InputError&) {
    in.clear();
    static_cast<void>(verify_solution(sample(), in.seekg(0)));
  }
}

void read_models(std::istream& in) {
  const Encoding encoding =
      in.rdbuf()->in_avail() % 2 == 0 ? Encoding::pairs : Encoding::orientation;
  const auto format = in.rdbuf()->in_avail() % 4 < 2 ? FormulaFormat::cnf : FormulaFormat::wcnf;
  const Result result = decode(sample(), in, {.encoding = encoding, .format = format});
  require(result.status != Status::solved || !find_fault(sample(), result.tower));
}

void read_source(Problem problem, std::istream& in) {
  const Reduction reduction(problem, in);
  require(reduction.puzzle().color_count() == reduction.puzzle().cube_count());
}

/// The sample has a tower, so nothing may prove the contrary. The input is what follows the hash.
void read_proofs(std::istream& in) {
  const std::string body(std::istreambuf_iterator<char>(in), {});
  for (const char* kind : {"insanity proof 1\n", "insanity obstacle 1\n", "insanity subset 1\n"})
    require(tests::verdict_on(sample(), {tests::sealed(sample(), body, kind)}) != "valid");
}

void read_runs(std::istream& in) {
  const bench::Records records =
      bench::read_csv(std::string(std::istreambuf_iterator<char>(in), {}), "runs").records;
  for (const bench::Record& record : records)
    require(
        bench::read_csv(bench::csv_header() + bench::csv_line(record), "again").records.size() ==
        1);
}

void read(std::string_view target, std::istream& in) {
  if (target == "puzzle") read_layouts(in);
  if (target == "solution") read_solutions(in);
  if (target == "model") read_models(in);
  if (target == "dimacs") read_source(Problem::cnf, in);
  if (target == "cover") read_source(Problem::exact_cover, in);
  if (target == "proof") read_proofs(in);
  if (target == "runs") read_runs(in);
}

}  // namespace
}  // namespace insanity::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::istringstream in(std::string(data, data + size));
  try {
    insanity::fuzz::read(INSANITY_FUZZ_TARGET, in);
  } catch (const insanity::InputError&) {
    return 0;
  }
  return 0;
}
