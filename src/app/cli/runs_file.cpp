#include "app/cli/runs_file.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <sstream>

#include "app/bench/csv.hpp"
#include "app/cli/input.hpp"
#include "insanity/compressor.hpp"
#include "support/decompressed.hpp"
#include "support/text.hpp"

namespace insanity::cli {
namespace {

constexpr std::string_view other_bench =
    "another bench; wait for it to end, or use another --csv, and 'report' can join them";

/// A write that a kill or a full disk ends can stop anywhere, even inside a character.
bench::StoredRuns read_runs(Input& input) {
  Decompressed unpacked(input.stream(), input.name(), Decompressed::End::may_be_cut);
  std::string bytes = unpacked.read(max_input_bytes + 1);
  if (unpacked.was_cut()) {
    bytes.erase(bytes.rfind('\n') + 1);
    if (bytes.empty()) throw InputError(input.name() + ": its compressed data is cut short");
  }
  if (bytes.find('\n') != std::string::npos) {
    while ((bytes.back() & 0x80) != 0) bytes.pop_back();
  }
  std::istringstream text(std::move(bytes));
  bench::StoredRuns stored = bench::read_csv(read_text(text, input.name()), input.name());
  stored.torn = stored.torn || unpacked.was_cut();
  return stored;
}

bench::StoredRuns read_runs_and_warn(const std::string& path) {
  Input input(path);
  bench::StoredRuns stored = read_runs(input);
  if (stored.torn)
    tell("warning", input.name() + ": its end is cut off, and an unfinished line is left out");
  return stored;
}

/// Nothing if the file is no CSV of `bench`, or a damaged one.
std::optional<std::size_t> count_runs(const std::string& path) {
  try {
    Input input(path);
    return read_runs(input).records.size();
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

bench::Records load_runs(const std::string& path) {
  return read_runs_and_warn(path).records;
}

void refuse_outputs_over_runs(const Arguments& arguments) {
  for (const char* flag : {"--output", "--plot"}) {
    const std::string path = arguments.text(flag, "-");
    std::error_code absent;
    if (path == "-" || !std::filesystem::is_regular_file(path, absent)) continue;
    if (const std::size_t runs = count_runs(path).value_or(0); runs > 0) {
      throw InputError(fmt::format("{} holds {}, which {} would destroy", printable(path),
                                   count_of(runs, "run"), flag));
    }
  }
}

RunsFile::RunsFile(const Arguments& arguments, const bench::Plan& plan)
    : path_(arguments.text("--csv", "/dev/null")), overwrites_(arguments.has("--overwrite")) {
  if (!stream_.emplace(path_, arguments.operands()).has_own_file()) {
    stream_->stream() << bench::csv_header();
    return;
  }
  stream_.reset();
  lock_.emplace(path_, other_bench);
  if (arguments.has("--resume")) {
    resume(plan);
  } else if (const std::optional<std::size_t> runs = count_runs(path_); runs != 0U) {
    if (overwrites_) return;
    throw InputError(
        runs ? fmt::format("{} holds {}; --resume keeps them and makes the missing ones, and "
                           "--overwrite replaces them",
                           printable(path_), count_of(*runs, "run"))
             : fmt::format("{} holds something other than runs that can be read; use another "
                           "--csv, or --overwrite to replace it",
                           printable(path_)));
  }
  replace_by(earlier_);
}

void RunsFile::resume(const bench::Plan& plan) {
  bench::StoredRuns stored = read_runs_and_warn(path_);
  if (stored.other_column) {
    throw InputError(fmt::format("{} has a column {}, which --resume would lose", printable(path_),
                                 quote(*stored.other_column)));
  }
  bench::check_resumable(plan, stored.records, printable(path_));
  earlier_ = std::move(stored.records);
}

void RunsFile::replace_by(const bench::Records& records) {
  Output whole(path_);
  whole.stream() << bench::csv_header();
  for (const bench::Record& record : records) whole.stream() << bench::csv_line(record);
  whole.commit();
  if (!lock_ || !lock_->is_at(path_)) lock_.emplace(path_, other_bench);
  overwrites_ = false;
}

void RunsFile::add(const bench::Record& record) {
  if (stream_) {
    stream_->stream() << bench::csv_line(record);
    stream_->commit();
  } else if (!lock_ || !lock_->is_at(path_)) {
    // An editor saves by replacing a file, and what we added to the old one would vanish.
    throw SystemError(printable(path_) + " was replaced, moved or removed while bench wrote to it");
  } else if (overwrites_) {
    replace_by({record});
  } else {
    std::string member;
    Compressor compressor(path_, [&](std::string_view bytes) { member += bytes; });
    compressor.stream() << bench::csv_line(record);
    compressor.finish();
    lock_->append(member, path_);
  }
}

void RunsFile::compact() {
  if (!lock_ || !lock_->is_at(path_) || overwrites_ || compression_ending(path_).empty()) return;
  try {
    replace_by(load_runs(path_));
  } catch (const SystemError& error) {
    tell("note", fmt::format("{}; it holds every run, but is larger than need be", error.what()));
  }
}

}  // namespace insanity::cli
