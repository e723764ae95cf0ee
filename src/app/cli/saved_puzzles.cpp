#include "app/cli/bench_plan.hpp"

#include <sys/file.h>

#include <algorithm>
#include <sstream>

#include "app/bench/csv.hpp"
#include "app/cli/output.hpp"
#include "insanity/dimacs.hpp"
#include "support/process.hpp"

namespace insanity::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view index_header =
    "file,answer,puzzle,family,cubes,seed,encoding,index_version";

/// A file with other contents was edited, or is the formula that another version was timed on.
void save_file(const Arguments& arguments, const std::string& name,
               const std::function<void(std::ostream&)>& write) {
  const fs::path path = fs::path(arguments.text("--save")) / name;
  std::error_code error;
  if (!arguments.has("--overwrite") && fs::exists(path, error)) {
    std::ostringstream text;
    write(text);
    if (text.view() == contents_of(path)) return;
    throw InputError(
        fmt::format("--save: {} is there with other contents; use another folder, or --overwrite",
                    printable(path.string())));
  }
  fs::create_directories(path.parent_path(), error);
  Output file(path);
  write(file.stream());
  file.commit();
}

/// By their paths in the folder.
std::map<std::string, EncodeOptions> formulas_of(const bench::Plan& plan, const Shape& shape,
                                                 const std::string& stem) {
  const Encoding usual = encoding_for(shape, std::nullopt);
  std::map<std::string, EncodeOptions> formulas{{stem + ".cnf", {.encoding = usual}}};
  for (const bench::Contestant& contestant : plan.contestants) {
    const Encoding encoding = contestant.options.encoding.value_or(usual);
    const FormulaFormat format = format_read_by(contestant.options.solver);
    const std::string folder = encoding == usual ? "" : name_of(encoding) + "/";
    formulas[fmt::format("{}{}.{}", folder, stem, name_of(format))] = {.encoding = encoding,
                                                                       .format = format};
  }
  return formulas;
}

std::string_view known_answer(const bench::Record& run) {
  if (run.status == bench::Outcome::unsolvable) return "unsatisfiable";
  const std::string_view family = std::string_view(run.family).substr(0, run.family.find(' '));
  const bool planted = family.starts_with("planted") || family == "band" || family == "even";
  return planted || run.decided() ? "satisfiable" : "unknown";
}

}  // namespace

std::string save_puzzle(const Arguments& arguments, const bench::Plan& plan, const Puzzle& puzzle,
                        const bench::Record& record) {
  std::string name = record.family.empty() ? fs::path(record.puzzle).stem().string().substr(0, 100)
                                           : fmt::format("{} seed {}", record.puzzle, record.seed);
  std::erase(name, ',');
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
  name = trimmed(name + "-" + record.puzzle_hash.substr(0, 8), "-");
  save_file(arguments, name + ".txt", [&](std::ostream& out) { write_puzzle(out, puzzle); });
  for (auto& formula : formulas_of(plan, puzzle.shape(), name)) {
    formula.second.origin =
        record.family.empty()
            ? "file " + fs::path(record.puzzle).filename().string()
            : fmt::format("family {}, size {}, colors {}, seed {}", record.family, record.cubes,
                          record.colors.value_or(record.cubes), record.seed);
    save_file(arguments, formula.first,
              [&](std::ostream& out) { encode(out, puzzle, formula.second); });
  }
  return name + ".txt";
}

void write_index(const Arguments& arguments, const bench::Plan& plan,
                 const bench::Records& records) {
  const fs::path folder = arguments.text("--save");
  // Another `bench` may be adding its own lines.
  const std::unique_ptr<FILE, int (*)(FILE*)> lock(std::fopen(folder.c_str(), "re"), std::fclose);
  if (!lock) return;
  flock(fileno(lock.get()), LOCK_EX);
  const std::string earlier = contents_of(folder / "index.csv");
  Lines lines(earlier);
  require_free_name(folder / "index.csv",
                    lines.next() == index_header || arguments.has("--overwrite"), "--save");
  std::map<std::string, std::string> rows;
  while (const auto line = earlier.starts_with(index_header) ? lines.next() : std::nullopt)
    rows[std::string(line->substr(0, line->find(',')))] = *line;
  for (const bench::Record& run : records) {
    const Shape& shape = std::ranges::find(plan.rows, run.puzzle, [](const bench::Row& row) {
                           return row.common.puzzle;
                         })->shape;
    for (const auto& [file, options] : formulas_of(plan, shape, fs::path(run.file).stem())) {
      if (!fs::exists(folder / file) || (rows.contains(file) && known_answer(run) == "unknown"))
        continue;
      rows[file] = fmt::format("{},{},{},{},{},{},{},1", file, known_answer(run),
                               bench::cell_of(run.file), bench::cell_of(run.family), run.cubes,
                               run.seed, name_of(encoding_for(shape, options.encoding)));
    }
  }
  Output index(folder / "index.csv");
  index.stream() << index_header << '\n';
  for (const auto& [file, row] : rows) index.stream() << row << '\n';
  index.commit();
}

}  // namespace insanity::cli
