#include "app/bench/record.hpp"

#include "support/names.hpp"

namespace insanity::bench {

std::string Record::kind() const {
  const std::size_t blank = family.find(' ');
  return blank == std::string::npos ? puzzle : puzzle + "," + family.substr(blank);
}

std::string Record::program() const {
  if (version.empty()) return "unrecorded";
  return build.empty() ? version : fmt::format("{}+{}", version, build);
}

std::string Record::series() const {
  return color_rule.empty() ? family : fmt::format("{}, {} colors", family, color_rule);
}

std::string specimen_name(const Record& record) {
  return record.puzzle_hash.empty() ? record.kind_and_seed() : record.puzzle_hash;
}

std::optional<std::string> disagreement(const Record& first, const Record& second) {
  if (!first.decided() || !second.decided() || first.status == second.status) return std::nullopt;
  return fmt::format("the engines disagree on {}, seed {}: {} says {}, but {} says {}",
                     printable(second.puzzle), second.seed, printable(first.engine),
                     name_of(first.status), printable(second.engine), name_of(second.status));
}

}  // namespace insanity::bench
