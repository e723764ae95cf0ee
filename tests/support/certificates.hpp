#pragma once

#include <zlib.h>

#include <deque>
#include <sstream>
#include <string>
#include <vector>

#include "insanity/proof.hpp"
#include "insanity/puzzle.hpp"
#include "insanity/solve.hpp"
#include "proof/prove/script.hpp"

namespace insanity::tests {

inline std::string bytes_of(const std::vector<std::uint64_t>& numbers) {
  proof::Script script;
  for (const std::uint64_t number : numbers) script.number(number);
  return script.bytes;
}

/// Puts a puzzle's two first lines before these bytes, and the right checksum after them.
inline std::string sealed(const Puzzle& puzzle, const std::string& body,
                          const std::string& first_line = "insanity proof 1\n") {
  const std::string bytes = first_line + puzzle_hash(puzzle) + "\n" + body;
  return bytes + bytes_of({crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size())});
}

/// What `sealed` was given.
inline std::string body_of(const std::string& certificate) {
  const std::size_t begin = certificate.find('\n', certificate.find('\n') + 1) + 1;
  std::size_t end = certificate.size() - 1;
  while (static_cast<unsigned char>(certificate[end - 1]) >= 0x80) --end;
  return certificate.substr(begin, end - begin);
}

/// Why the certificates fail, or "valid".
inline std::string verdict_on(const Puzzle& puzzle, const std::vector<std::string>& certificates,
                              std::size_t threads = 1) {
  ProofChecker checker(puzzle);
  for (const std::string& certificate : certificates) {
    std::deque<std::istringstream> streams;
    std::vector<std::istream*> copies;
    while (copies.size() < threads) copies.push_back(&streams.emplace_back(certificate));
    checker.add(copies);
  }
  return checker.find_fault().value_or("valid");
}

struct Proved {
  Result result;
  std::string certificate;
};

inline Proved prove(const Puzzle& puzzle, SolveOptions options = {}, unsigned threads = 1) {
  std::ostringstream out;
  options.proof = &out;
  Result result = solve(puzzle, options, {.threads = threads});
  return {std::move(result), std::move(out).str()};
}

}  // namespace insanity::tests
