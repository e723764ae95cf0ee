#include "bench/record.hpp"

#include "support/names.hpp"

namespace insanity::bench {

std::string Record::kind() const {
  const std::size_t blank = family.find(' ');
  return blank == std::string::npos ? puzzle : puzzle + "," + family.substr(blank);
}

std::string Record::series() const {
  return color_rule.empty() ? family : fmt::format("{}, {} colors", family, color_rule);
}

void check_agreement(const Record& first, const Record& second) {
  if (!first.decided() || !second.decided() || first.status == second.status) return;
  throw CheckError(fmt::format("the engines disagree on {}, seed {}: {} says {}, but {} says {}",
                               printable(second.puzzle), second.seed, printable(first.engine),
                               name_of(first.status), printable(second.engine),
                               name_of(second.status)));
}

}  // namespace insanity::bench
