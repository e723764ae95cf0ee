#pragma once

#include <memory>
#include <optional>

#include "search/explorer.hpp"
#include "search/lanes/lane_kernel.hpp"

namespace insanity {

/// A problem for the lanes, and what it stands for in a space.
struct LaneProblem {
  lanes::Problem laid_out;
  /// For each of the space's pieces, its options at the root, with a bit for each.
  std::vector<std::uint32_t> root{};
  /// An option's id is this times its piece, plus the place of its bit.
  std::size_t ids_per_piece = 0;
  /// For each piece in the lanes, the space's. The others are decided at the root.
  std::vector<std::uint32_t> pieces{};
  /// For the tracer: its number of items, and which of them the first ones in the lanes are.
  std::size_t traced_items = 0;
  std::vector<std::uint32_t> items{};
};

/// Prunes by weights as well as by forced moves, 32 nodes at a time.
std::unique_ptr<Explorer> make_lane_explorer(LaneProblem problem,
                                             lanes::Kernel kernel = lanes::kernels().front());

/// The option at which that explorer would split its root, if at any.
std::optional<OptionId> first_branch(LaneProblem problem);

}  // namespace insanity
