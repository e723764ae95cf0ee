#pragma once

#include <span>

#include "insanity/puzzle.hpp"
#include "proof/check/format.hpp"

namespace insanity::proof {

/// A node of the cut. A split's first child follows it, and a case has no mask.
struct CutNode {
  std::size_t parent = 0;
  std::size_t piece = 0;
  Mask mask = 0;

  bool operator==(const CutNode&) const = default;
};

/// Is told of each step that the checker takes, and has no say in its verdict.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Comes for each piece or bound of a long step, so that it may end the check by throwing.
  virtual void working() {}
  virtual void opened() {}
  virtual void cut(std::span<const CutNode> /*nodes*/) {}
  virtual void began_case(std::size_t /*node*/) {}
  virtual void split(std::size_t /*piece*/, Mask /*mask*/) {}
  virtual void closed() {}
  virtual void kept(std::span<const std::size_t> /*pieces*/) {}
  virtual void viewed(std::size_t /*groups*/) {}
  /// Bound 2i is the most for item i, and bound 2i + 1 the least.
  virtual void counted(std::size_t /*bound*/) {}
  virtual void weighed(std::span<const std::int64_t> /*weights*/) {}
  virtual void summed_parity(std::span<const std::size_t> /*colors*/) {}
};

}  // namespace insanity::proof
