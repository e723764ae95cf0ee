#pragma once

#include <algorithm>
#include <vector>

#include "insanity/puzzle.hpp"
#include "proof/check/reader.hpp"

// What all kinds of certificate are made of.
namespace insanity::proof {

/// The first two lines. Throws `InputError` if they show that the file is something else.
inline void read_heading(Reader& in, std::string_view kind, std::string_view edition,
                         const Puzzle& puzzle) {
  const bool starts_the_file = in.position() == 0;
  const auto expect = [&](std::string_view text, const std::string& cause) {
    if (std::ranges::all_of(text, [&](std::uint8_t c) { return !in.at_end() && in.byte() == c; }))
      return;
    in.require(starts_the_file, "the certificate that the obstacle has no tower does not follow");
    throw InputError(cause);
  };
  expect(kind, "this is not a certificate that " + mention("SolveOptions::proof") + " or " +
                   mention("ObstacleOptions::proof") + " writes");
  expect(edition, "this version of the program cannot read its format");
  bool own = true;
  for (const std::uint8_t c : puzzle_hash(puzzle) + "\n") own = in.byte() == c && own;
  in.require(own, "it says that it is for another puzzle, or for other rules");
}

/// Ascending numbers below `end`, each as how many are skipped before it.
inline std::vector<std::size_t> read_set(Reader& in, std::size_t end) {
  std::vector<std::size_t> numbers(in.number(end));
  for (std::size_t next = 0; std::size_t& number : numbers) {
    number = next + in.number(end);
    in.require(number < end, "a set has a piece or a color that the puzzle lacks");
    next = number + 1;
  }
  return numbers;
}

inline void read_checksum(Reader& in) {
  const std::uint64_t checksum = in.checksum();
  in.require(in.number(UINT32_MAX) == checksum, "its checksum shows that it is damaged");
}

}  // namespace insanity::proof
