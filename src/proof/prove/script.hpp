#pragma once

#include <span>
#include <string>
#include <utility>

#include "proof/check/format.hpp"
#include "search/space.hpp"

namespace insanity::proof {

/// Writes the numbers and steps of a certificate.
struct Script {
  std::string bytes;

  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<char>(value | 0x80));
    bytes.push_back(static_cast<char>(value));
  }

  void step(Step kind) { number(static_cast<std::uint64_t>(kind)); }

  void choice(Choice split) {
    number(split.rotations);
    number(split.piece);
  }

  void split(Choice split) {
    step(Step::split);
    choice(split);
  }

  void view(std::size_t groups) {
    step(Step::view);
    number(groups);
  }

  /// `keep` or `parity`.
  void set(Step kind, std::span<const std::size_t> numbers) {
    step(kind);
    set(numbers);
  }

  /// The numbers are ascending.
  void set(std::span<const std::size_t> numbers) {
    number(numbers.size());
    for (std::size_t next = 0; const std::size_t member : numbers)
      number(member - std::exchange(next, member + 1));
  }

  void weigh(std::span<const std::int64_t> weights) {
    step(Step::weigh);
    for (std::size_t item = 0; item < weights.size();) {
      std::size_t zeros = 0;
      while (item + zeros < weights.size() && weights[item + zeros] == 0) ++zeros;
      if (zeros > 2) {
        number(0);
        number(zeros - 1);
        item += zeros;
      } else {
        const std::int64_t weight = weights[item++];
        number(weight < 0 ? -2 * weight : (2 * weight) + 1);
      }
    }
  }
};

}  // namespace insanity::proof
