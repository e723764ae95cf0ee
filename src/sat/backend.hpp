#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "insanity/solve.hpp"
#include "sat/cnf.hpp"

namespace insanity::sat {

/// A SAT solver's library. Each has a file in `backends`.
class Backend {
 public:
  virtual ~Backend() = default;

  /// Makes the variables from 1 to `count` known.
  virtual void declare(std::size_t count) = 0;
  virtual void add(std::span<const Lit> clause) = 0;

  /// Gives `unknown` after `max_conflicts`, or when it is interrupted.
  virtual Verdict solve(std::uint64_t max_conflicts) = 0;
  /// Called from another thread. A `solve` that starts later need not heed it.
  virtual void interrupt() = 0;
  /// Requires that `solve` said `satisfiable`.
  [[nodiscard]] virtual bool is_true(std::uint32_t variable) = 0;
  /// What the last `solve` took.
  [[nodiscard]] virtual Stats last_work() = 0;
};

#ifdef INSANITY_CRYPTOMINISAT
inline constexpr SatBackend default_backend = SatBackend::cryptominisat;
#else
inline constexpr SatBackend default_backend = SatBackend::cadical;
#endif

constexpr bool is_linked(SatBackend kind) {
  return kind == default_backend || kind == SatBackend::cadical;
}

/// It uses up to `threads`. Seed 0 keeps the solver's own choices.
std::unique_ptr<Backend> make_cryptominisat(unsigned threads, std::uint32_t seed);
std::unique_ptr<Backend> make_cadical(std::uint32_t seed);

/// The solver's name and version.
std::string cryptominisat_name();
std::string cadical_name();

}  // namespace insanity::sat
