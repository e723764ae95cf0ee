#pragma once

#include <memory>

#include "solve/engines/search_engine.hpp"
#include "support/file_lock.hpp"
#include "support/text.hpp"

namespace insanity {

/// The file of `SolveOptions::checkpoint`, in the format of docs/checkpoints.md. It is only ever
/// replaced whole, and only one run can have it at a time.
class Checkpoint {
 public:
  /// Throws `InputError` if the file is in use, damaged or not of this search. The puzzle must
  /// outlive this.
  Checkpoint(const Puzzle& puzzle, const SolveOptions& options);

  /// Gives each part a bookmark. If a stored search spans several parts, the whole puzzle takes
  /// their place, since what it has ruled out says nothing of any one of them.
  void assign(std::vector<Part>& parts);
  Bookmark& bookmark(std::size_t part) { return searches_[part].bookmark; }

  /// Advances a decider that uses these bookmarks to its end, and saves as it goes, at a limit and
  /// at the end.
  Finding follow(Decider& decider, const Budget& budget);

  /// For a decider whose one advance may take long.
  void save_if_due();
  void save();

 private:
  struct Search {
    /// Their indexes in the puzzle. The bookmark numbers them by their place here.
    std::vector<std::size_t> pieces;
    Bookmark bookmark{};
  };

  void load(std::string_view text);
  [[nodiscard]] bool parse(Lines& lines);

  const Puzzle& puzzle_;
  std::string path_;
  Engine engine_;
  /// The lines that say which search it is.
  std::string heading_;
  std::unique_ptr<FileLock> lock_;
  std::vector<Search> searches_;
  Stopwatch watch_;
  double due_;
};

/// Decides the whole puzzle or its shard by `graph` or `cover` alone, with a checkpoint if the
/// options name one. Sets `partition` as soon as the search is cut.
Finding search_alone(const Puzzle& puzzle, Engine engine, const SolveOptions& options,
                     const Budget& budget, std::uint64_t* partition = nullptr);

}  // namespace insanity
