#pragma once

#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "insanity/puzzle.hpp"

namespace insanity {

/// Checks the certificates that `solve` writes to `SolveOptions::proof`: one, or one for each
/// shard. It also checks those of `ObstacleOptions::proof`. It shares nothing with the solver but
/// the puzzle, which must outlive it.
class ProofChecker {
 public:
  /// With `translate`, it also keeps a translation to VIPR, in a temporary file.
  explicit ProofChecker(const Puzzle& puzzle, bool translate = false);
  ~ProofChecker();

  /// Replays a certificate, which may be compressed, in memory that does not depend on its length.
  /// Throws `InputError`, which names `source`, if it is no certificate, one of an unknown version,
  /// compressed and damaged, or an obstacle's that is to be translated.
  void add(std::istream& certificate, const std::string& source = "certificate");
  /// The same, on a thread for each of several streams of one certificate. A translation and an
  /// obstacle's certificate take only the first.
  void add(std::span<std::istream* const> copies, const std::string& source = "certificate");

  /// Where and why the certificates so far fail, or nothing if they prove that there is no tower.
  [[nodiscard]] std::optional<std::string> find_fault() const;

  /// The cubes, ascending, that a certificate has proved to be a smallest obstacle. It is empty if
  /// none has, or if there is a fault.
  [[nodiscard]] std::vector<std::size_t> smallest_obstacle() const;
  /// Likewise those of a certificate with `ObstacleOptions::minimal_only`, which have no tower.
  [[nodiscard]] std::vector<std::size_t> refuted_subset() const;

  /// Writes the puzzle as an integer program, with a proof that it is infeasible. Throws
  /// `InputError` if there is a fault or no translation was asked for.
  void write_vipr(std::ostream& out);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace insanity
