#pragma once

#include <optional>
#include <string>

#include "app/bench/experiment.hpp"
#include "app/cli/arguments.hpp"
#include "app/cli/output.hpp"
#include "support/file_lock.hpp"

namespace insanity::cli {

/// Reads a CSV of `bench`, and warns of an end that was cut off.
bench::Records load_runs(const std::string& path);

/// Throws `InputError` if `--output` or `--plot` names such a CSV, as is easily done by mistake.
void refuse_outputs_over_runs(const Arguments& arguments);

/// The file of `bench --csv`. It is only ever replaced whole or added to, and only one `bench` can
/// have it at a time, so no kill, full disk or second command loses a run that has ended.
class RunsFile {
 public:
  /// Throws `InputError` if the file is in use, or holds what the flags do not allow to be lost or
  /// the plan cannot continue.
  RunsFile(const Arguments& arguments, const bench::Plan& plan);

  /// The runs that `--resume` keeps.
  [[nodiscard]] const bench::Records& earlier() const { return earlier_; }
  /// Throws `SystemError`, and leaves the file as it was, if the run cannot be stored.
  void add(const bench::Record& record);
  /// Compresses all lines together, since one by one they save no room.
  void compact();

 private:
  void resume(const bench::Plan& plan);
  void replace_by(const bench::Records& records);

  std::string path_;
  bench::Records earlier_;
  /// A pipe or a device has the stream, and a file the lock.
  std::optional<Output> stream_;
  std::optional<FileLock> lock_;
  /// `--overwrite` waits for the first run, so that a command which fails at once costs nothing.
  bool overwrites_;
};

}  // namespace insanity::cli
