#pragma once

#include <utility>

#include "insanity/solve.hpp"
#include "puzzle/refutation.hpp"

namespace insanity {

/// What a method found, before it is verified and put into words.
struct Finding {
  Status status = Status::unknown;
  Engine engine = Engine::automatic;
  Tower tower{};
  /// Only for `unsolvable`.
  Refutation refutation{};
};

inline Finding solved(Engine engine, Tower tower) {
  return {.status = Status::solved, .engine = engine, .tower = std::move(tower)};
}

inline Finding unsolvable(Engine engine, Refutation refutation) {
  return {.status = Status::unsolvable, .engine = engine, .refutation = std::move(refutation)};
}

/// After a complete search.
inline Finding exhausted_by(Engine engine) {
  return unsolvable(engine, {CompleteSearch{engine}});
}

/// With its tower verified, or its refutation in words. Throws `CheckError` for a false tower.
Result result_of(Finding finding, const Puzzle& puzzle);

}  // namespace insanity
