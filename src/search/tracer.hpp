#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>

#include "search/degree_bounds.hpp"

namespace insanity {

/// Is given weights, one for each color, that have barred or refuted something.
using WeightsListener = std::function<void(std::span<const std::int64_t>)>;

/// What a search reports to, so that its reasoning can be certified. Forced moves are not reported.
/// Each node gets any number of weights, and then just one of the other calls, with no call for
/// another node between them.
class Tracer {
 public:
  using NodeId = std::uint64_t;

  virtual ~Tracer() = default;

  /// These weights, one for each color, have barred something.
  virtual void weigh(NodeId node, std::span<const std::int64_t> weights) = 0;
  /// Gives the children in which the edge is selected, and barred.
  virtual std::array<NodeId, 2> split(NodeId node, EdgeId edge) = 0;
  virtual void refute(NodeId node) = 0;
  virtual void reach(NodeId node, const Selection& selection) = 0;
};

}  // namespace insanity
