#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "insanity/files.hpp"
#include "support/codec.hpp"
#include "support/text.hpp"

namespace insanity {

std::string_view compression_ending(std::string_view path) {
  const Compression* compression = compression_of_name(path);
  return path.substr(path.size() - (compression != nullptr ? compression->ending.size() : 0));
}

std::string format_ending(std::string_view path) {
  path.remove_suffix(compression_ending(path).size());
  return lowercase(std::filesystem::path(path).extension().string());
}

void require_fitting_name(std::string_view path, std::string_view content,
                          std::initializer_list<std::string_view> fitting) {
  // Those of data, formulas, proofs, pictures, documents and archives.
  constexpr auto telling = std::to_array<std::string_view>(
      {".json", ".jsonl",  ".ndjson", ".csv",  ".tsv",  ".yaml", ".yml", ".xls", ".xlsx", ".ods",
       ".cnf",  ".dimacs", ".icnf",   ".wcnf", ".opb",  ".wbo",  ".lp",  ".mps", ".smt2", ".fzn",
       ".drat", ".lrat",   ".vipr",   ".svg",  ".svgz", ".dot",  ".gv",  ".png", ".jpg",  ".jpeg",
       ".gif",  ".bmp",    ".tif",    ".tiff", ".webp", ".eps",  ".ps",  ".pdf", ".html", ".htm",
       ".tex",  ".doc",    ".docx",   ".odt",  ".zip",  ".7z",   ".tar", ".tgz", ".lz4",  ".lzma"});
  const std::string ending = format_ending(path);
  if (std::ranges::count(telling, ending) == 0 || std::ranges::count(fitting, ending) > 0) return;
  throw InputError(fmt::format(
      "{} ends in {}, but would hold {}; give it another ending, such as {}", printable(path),
      quote(ending), content, fitting.size() == 0 ? ".txt" : *fitting.begin()));
}

}  // namespace insanity
