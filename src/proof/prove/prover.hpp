#pragma once

#include <iosfwd>
#include <optional>

#include "proof/prove/recorder.hpp"

namespace insanity::proof {

struct Order {
  /// Where the certificate goes, if it is kept.
  std::ostream* out = nullptr;
  Shard shard{};
  /// Is told how the search was cut, as soon as that is known.
  std::uint64_t* partition = nullptr;
};

/// Completes a certificate from its root steps, and has the checker confirm each case as it is
/// found. With no subject, the root steps must refute the puzzle. Gives a tower of the subject's
/// part if it finds one. Throws `CheckError` if the checker rejects the certificate.
std::optional<Tower> write_certificate(const Puzzle& puzzle, const Script& root,
                                       const Subject* subject, const Order& order,
                                       const Budget& budget);

}  // namespace insanity::proof
