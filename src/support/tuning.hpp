#pragma once

#include <array>
#include <cstddef>

#include "support/budget.hpp"

// The constants of the searches and of `auto`'s schedule. None of them bears on an answer, only on
// how soon it comes. What a step costs in `Effort` is measured, and stands beside that step.
namespace insanity::tuning {

// The walk

/// A smaller puzzle is done before more threads could start.
inline constexpr std::size_t least_threaded_pieces = 30;
/// n pieces get n^2 / this many subtrees, so that the last ones, which no thread can share, are
/// little.
inline constexpr std::size_t squares_per_subtree = 8;
/// Beyond the lanes, each node that a cut expands can take milliseconds.
inline constexpr std::size_t subtrees_of_costly_nodes = 64;
/// Their sizes are unknown, and only their number evens the shards out.
inline constexpr std::size_t subtrees_per_shard = 1024;
/// A tracer holds a whole subtree in memory, and these two leave it some thousand nodes.
inline constexpr double pieces_of_one_case = 32;
inline constexpr double pieces_per_doubling = 4;
/// With spare colors, a few dozen prisms can have a large tree.
inline constexpr std::size_t least_cover_cases = 1024;
/// An explorer takes up to so many in a step, and fills its lanes in two steps.
inline constexpr std::size_t subtrees_in_hand = 8;
/// By then, the probes cost a fraction of what has been spent.
inline constexpr std::uint64_t nodes_before_probes = 20'000;
inline constexpr int probed_bundles = 3;
/// A puzzle with many towers has given one up by the first share, and up to the second, starting
/// over throws little away.
inline constexpr double share_before_lookahead = 0.02;
inline constexpr double most_share_lost = 0.08;
/// The share that counts as done after that, so that a method does not lose its lead in `auto`.
inline constexpr double head_start = 0.1;

// The lanes

/// Weights must travel further in a larger puzzle. Fewer rounds make the tree grow by more than
/// they save, and beyond the most it hardly shrinks.
inline constexpr std::size_t pieces_per_round = 5;
inline constexpr unsigned most_rounds = 18;
/// A node that is certified costs more to write and check than to find, so better weights pay.
inline constexpr unsigned traced_rounds_factor = 3;

// `graph`

/// Up to here, the problem is set up at once, and nodes are weighed in the lanes.
inline constexpr std::size_t few_open_cubes = 200;
/// Weighing at every node is quadratic in the cubes, even where the search is easy.
inline constexpr std::size_t most_weighed_cubes = 3000;
/// The root's weights start from nothing. From their parent's, most nodes settle in far fewer
/// rounds.
inline constexpr unsigned root_rounds = 3000;
inline constexpr unsigned node_rounds = 800;
/// Pruning costs about as much as ten rounds, and testing for a restart as much as one.
inline constexpr unsigned rounds_per_check = 50;
inline constexpr unsigned rounds_per_restart = 10;
/// A step of the weights, times its color's open ends. Above 1 the steps can diverge.
inline constexpr float step_size = 0.95F;
/// Steps whose squares add up to less than this no longer change what is barred.
inline constexpr float negligible_steps = 1e-4F;
/// Selecting an edge with a larger share would change too little to be worth a branch.
inline constexpr float most_branching_share = 0.6F;
/// Looking at every cube for a branch would make a large puzzle quadratic. There the search stays
/// near its last moves, and passes over colors that lead everywhere.
inline constexpr std::size_t most_scanned_cubes = 512;
inline constexpr std::size_t recent_moves = 32;
inline constexpr std::size_t most_followed_ends = 16;
/// Up to here, branching splits the axes sooner than the equations can be set up.
inline constexpr std::size_t most_cubes_without_parity = 40;
/// Exact leverages pay in a node whose doubt is above the first, plus the second for each cube.
/// That leaves them to one node in 60 at 50 balanced cubes, and to one in 500 at 90.
inline constexpr int least_inverted_doubt = 400;
inline constexpr int doubt_per_cube = 26;

// `cover`

/// A smaller tree does not fill the lanes.
inline constexpr std::size_t least_weighed_prisms = 20;
/// Trying an anchor costs some 2,000 nodes, and the best of all often halves the tree.
inline constexpr double nodes_per_anchor = 15'000;

// `auto`

/// Starting threads takes longer than deciding a smaller part of a puzzle does.
inline constexpr std::size_t most_unthreaded_subset = 40;
/// A turn is longer than the last by this part, since a method may use all of one after another
/// would have finished. A search plans between its own turns, which grow likewise.
inline constexpr Effort turn_growth = 4;
inline constexpr Effort longest_turn = 2000 * millisecond_effort;
inline constexpr Effort least_search_turn = 10 * millisecond_effort;
/// Once a method has done this share of its work, the others get only a trickle. So one that is
/// much faster has won by then, and one that is not costs little.
inline constexpr double rival_share = 1.0 / 20;
inline constexpr double trickle = 1.0 / 100;
/// The first turns are mostly overhead, so a method starts as if it had kept its pace for this
/// long. A stall could say too much of it, so the clock corrects it by at most the factor below.
inline constexpr double assumed_effort = 10 * millisecond_effort;
inline constexpr double most_pace = 16;
/// A method that could still succeed is never starved.
inline constexpr double least_promise = 1.0 / 16;
/// A search that will not end within an hour can only be lucky, and luck mostly comes early.
inline constexpr double hopeless_effort = 3.6e6 * millisecond_effort;
inline constexpr Effort lucky_effort = 20 * millisecond_effort;
inline constexpr double hopeless_promise = 0.35;
/// Each call to a SAT solver has a cost of its own, so calls grow with the conflicts so far.
inline constexpr Effort least_conflicts = 20;
inline constexpr Effort calls_per_doubling = 8;
/// Methods for special puzzles wait so long, since most small puzzles are decided by then.
inline constexpr Effort least_start_effort = 2 * millisecond_effort;
/// From here on, a sweep of beliefs and its parity equations are long enough to share out.
inline constexpr std::size_t least_threaded_belief_cubes = 20'000;
/// With fewer spare faces, local search never gets to a tower.
inline constexpr std::int64_t cubes_per_spare_face = 4;
/// With K sides, it needs about K + 2 times this many colors for each prism.
inline constexpr double walking_colors_per_side = 0.2;
/// A puzzle is narrow if so many neighboring cubes have at most so many colors for each. Random
/// ones have four or more.
inline constexpr std::size_t narrow_sample = 64;
inline constexpr std::size_t narrow_colors_per_cube = 2;
/// Learning pays there, so SAT gets as much time as all other methods together. So does the search
/// for a symmetry, which is soon over.
inline constexpr double narrow_favor = 4;
/// `cover` gets through such a puzzle soon or never, so its share shrinks by this factor each turn.
inline constexpr double narrow_decay = 0.9;
/// If no complete method is left, the others get so long on a part: several times what they take
/// on the large puzzles that they can solve.
inline constexpr Effort least_patience = 20 * millisecond_effort;
inline constexpr Effort patience_per_piece = 2 * millisecond_effort;

// Obstacles

/// A patch holds an obstacle of about half its size. Larger ones are often hard to decide.
inline constexpr std::size_t first_patch = 64;
inline constexpr std::size_t last_patch = 256;
/// Questions about the patches of one size may take so long, which is about what growing them does.
inline constexpr Effort patch_effort_per_piece = 50'000;

/// Sweeps get so much effort for each that shrinking gets: while any minimal obstacle will do, and
/// once there is one, since another is then seldom smaller.
inline constexpr double sweeping_for_minimal = 0.125;
inline constexpr double sweeping_after_minimal = 8;
/// A sweep repeats the work of the last, so their sizes are spaced to make each cost so many times
/// as much. A larger step could pass far beyond the smallest obstacle.
inline constexpr double least_sweep_growth = 2.5;
inline constexpr double most_sweep_growth = 8;
/// Threads meet after so long at the latest, which is long beside the meeting itself.
inline constexpr Effort sweep_round = 2 * millisecond_effort;
/// Each thread needs some 300 bytes for each piece.
inline constexpr std::size_t most_shared_sweep_pieces = 100'000;
/// The first choices shape the whole tree, so they rest on the towers of so much effort.
inline constexpr Effort warming_effort_per_pair = 1000;
/// Where towers leave out more, looking at those pieces at every node would take quadratic time.
inline constexpr std::size_t most_left_out_to_scan = 200;
/// Branching on a piece's contacts makes about so many more branches than it has to spare.
inline constexpr int contact_branches_beyond_slack = 2;
/// Old towers seldom serve again, and every node pays for all that are kept. A large puzzle keeps
/// fewer, so that its pool stays within 128 MB.
inline constexpr std::size_t pooled_towers = 1024;
inline constexpr std::size_t most_pooled_pieces = 1 << 25;

/// A walk that has all chosen pieces gives up after so many moves in vain. Where nodes take more
/// time than walks, better towers pay, so it gets one more for so much of their lead.
inline constexpr std::size_t walk_patience = 12;
inline constexpr Effort lead_per_move = 20'000;
/// One that lacks a chosen piece goes on for far longer, since `auto` would cost thousands of
/// moves.
inline constexpr std::size_t walk_patience_per_chosen_pair = 10;
/// One move in so many may evict several pieces, which gets the walk off a plateau.
inline constexpr std::uint64_t moves_per_kick = 12;
inline constexpr std::uint64_t moves_per_kick_for_chosen = 5;
/// A move looks at so many of the pieces that are left out, so that it costs no more in a large
/// puzzle.
inline constexpr std::size_t scanned_left_out = 32;
/// An evicted piece may not go back as it was for so many moves, or up to twice as many. With
/// fewer the walk runs in circles, and with more its towers get worse.
inline constexpr std::size_t least_eviction_tenure = 3;

/// The most promising obstacle gets this share of the shrinking. A rival is given up after so many
/// hard questions, since a fresh one often has none.
inline constexpr double leader_share = 2.0 / 3;
inline constexpr std::size_t most_put_off_by_rival = 2;
/// After a question, a walk for needed cubes may be in vain for about twice as long as that took,
/// since it finds several times as many in a second.
inline constexpr Effort question_effort_per_move = 40;
/// Of a large obstacle's towers, only so many cubes in all are kept.
inline constexpr std::size_t most_witnessed_cubes = 1 << 20;

}  // namespace insanity::tuning
