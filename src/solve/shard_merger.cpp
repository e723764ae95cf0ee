#include <fmt/format.h>
#include <fmt/ranges.h>

#include "insanity/error.hpp"
#include "insanity/search.hpp"
#include "io/stored_result.hpp"
#include "puzzle/finding.hpp"
#include "solve/engines/search_engine.hpp"
#include "support/names.hpp"

namespace insanity {
namespace {

/// "1-3, 7".
std::string list_ranges(const std::vector<std::size_t>& numbers) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, end = 1; first < numbers.size(); first = end++) {
    while (end < numbers.size() && numbers[end] == numbers[end - 1] + 1) ++end;
    if (end < first + 3) end = first + 1;
    ranges.push_back(end == first + 1 ? std::to_string(numbers[first])
                                      : fmt::format("{}-{}", numbers[first], numbers[end - 1]));
  }
  return fmt::format("{}", fmt::join(ranges, ", "));
}

}  // namespace

ShardMerger::ShardMerger(const Puzzle& puzzle, std::size_t shards)
    : puzzle_(&puzzle),
      puzzle_hash_(puzzle_hash(puzzle)),
      finished_(shards),
      engine_(search_engine_for(puzzle.shape())) {}

void ShardMerger::add(std::istream& json, const std::string& source) {
  StoredResult stored = read_result(*puzzle_, json, source);
  const auto refusal = [&](const std::string& cause) { return InputError(source, cause); };
  if (!stored.shard && !stored.sized && stored.status == "unknown") return;
  if (!stored.shard) throw refusal("it is not the result of " + mention("SolveOptions::shard"));
  const auto& [shard, exhausted, hash, partition] = *stored.shard;
  if (hash != puzzle_hash_ || stored.foreign)
    throw refusal("it is a result for another puzzle, or for other rules");
  if (shard.index < 1 || shard.index > shard.of || shard.of > max_shards) {
    throw refusal(fmt::format("there is no shard {} of {}", shard.index, shard.of));
  }
  if (!finished_.empty() && shard.of != finished_.size()) {
    throw refusal(fmt::format("its partition has {}, but that of the results before it has {}",
                              count_of(shard.of, "shard"), finished_.size()));
  }
  // A run that was stopped before it had cut the search has no partition.
  if (partition.empty() ? exhausted : !partition_.empty() && partition != partition_) {
    throw refusal(
        "its partition differs from that of the results before it; run all shards with one "
        "engine and one version of the program");
  }
  if (stored.fault) throw refusal("its tower is not valid: " + *stored.fault);
  if (stored.status != (stored.has_tower ? "solved" : "unknown") ||
      (exhausted && stored.has_tower)) {
    throw refusal("its status, its tower and its shard contradict each other");
  }

  if (!partition.empty()) partition_ = partition;
  finished_.resize(shard.of);
  if (exhausted || stored.has_tower) finished_[shard.index - 1] = true;
  if (stored.has_tower) tower_ = std::move(stored.tower);
  seconds_ += stored.seconds;
  if (stored.engine == name_of(Engine::cover)) engine_ = Engine::cover;
}

std::vector<std::size_t> ShardMerger::missing() const {
  std::vector<std::size_t> indexes;
  for (std::size_t index = 1; index <= finished_.size(); ++index) {
    if (!finished_[index - 1]) indexes.push_back(index);
  }
  return indexes;
}

Result ShardMerger::result() const {
  Result result{.tower = tower_, .engine = engine_, .seconds = seconds_};
  const std::vector<std::size_t> open = missing();
  if (!tower_.empty()) {
    result.status = Status::solved;
  } else if (finished_.empty()) {
    result.reason = "there are no results to merge";
  } else if (open.empty()) {
    const CompleteSearch search{.engine = engine_, .shards = finished_.size()};
    result = result_of(unsolvable(engine_, {search}), *puzzle_);
    result.seconds = seconds_;
  } else {
    result.reason = fmt::format("absent or unfinished, and so to run again: shard{} {} of {}",
                                open.size() == 1 ? "" : "s", list_ranges(open), finished_.size());
  }
  if (result.status == Status::unknown) result.cause = Cause::shard;
  return result;
}

}  // namespace insanity
