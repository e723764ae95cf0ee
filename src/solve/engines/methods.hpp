#pragma once

#include <memory>
#include "encoders/pairs.hpp"
#include "insanity/puzzle.hpp"
#include "puzzle/pair_graph.hpp"
#include "solve/engines/decider.hpp"
#include "support/budget.hpp"

// How each method starts, but for the searches that have more to tell in headers of their own.
namespace insanity {

/// Loads the formula into a linked solver, with the budget's threads. Its conflicts take `dearness`
/// times as long as those of `pairs`.
std::unique_ptr<Decider> make_sat_decider(std::unique_ptr<Encoder> encoder, SatBackend kind,
                                          std::uint64_t seed, const Budget& budget,
                                          Effort dearness = 1);

/// `pairs`, with one variable for the cubes with dead edges whose axes a color ties together. It
/// has a model if there is a tower.
std::unique_ptr<Encoder> make_merged_encoder(const PairGraph& graph, const Budget& budget);

/// About what loading a formula of so many cubes takes.
constexpr Effort sat_start_effort(std::size_t cubes) {
  constexpr Effort solver_effort = 200'000;
  constexpr Effort effort_per_cube = 50'000;
  return solver_effort + (effort_per_cube * static_cast<Effort>(cubes));
}

/// Guesses the hidden edges by beliefs, again and again, and tries to finish each guess. It can
/// find a tower, but never says that there is none. The graph must outlive it.
std::unique_ptr<Decider> make_belief_search(const PairGraph& graph, std::uint64_t seed,
                                            const Budget& budget);

/// Whether cubes share colors only with a few near neighbors, as along a band. `graph` is then at
/// its worst, since it chooses all hidden edges before it learns that those at one spot do not
/// split.
bool is_narrow(const PairGraph& graph);

/// `cover` on the rotations that hide the dead edges and obey the rules. It settles one spot after
/// another.
std::unique_ptr<Decider> make_narrow_search(const PairGraph& graph, std::uint64_t seed,
                                            const Budget& budget);

/// Looks for a tower that shares the puzzle's symmetries, as in a cyclic Latin rectangle, also with
/// a cube taken out. It never says that there is none. The graph must outlive it.
std::unique_ptr<Decider> make_quotient_search(const PairGraph& graph, std::uint64_t seed,
                                              const Budget& budget);

/// Whether linear equations can tell how each prism is turned: every color must be on every side,
/// and prisms that may be turned over need an even number of sides from six up.
bool has_linear_turns(const Puzzle& prisms);

/// Solves those equations, in quadratic time. It finds a tower that they single out, and never
/// says that there is none. The puzzle must outlive it.
std::unique_ptr<Decider> make_turn_search(const Puzzle& prisms, std::uint64_t seed);

/// Whether a piece can show its faces in any order: a triangular prism that may be turned over.
inline bool is_free_triangle(const Shape& shape) {
  return shape.face_count() == 3 && shape.rotation_count() == 6;
}

/// A tower of such prisms colors the edges of the bipartite graph of prisms and colors with three
/// sides. By Konig's theorem there is one if no color is on more than three faces, which this
/// requires.
Tower stack_triangles(const Puzzle& prisms, const Budget& budget);

}  // namespace insanity
