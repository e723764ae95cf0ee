#pragma once

#include <iosfwd>
#include <span>

#include "proof/prove/script.hpp"
#include "questions/obstacle/component.hpp"

namespace insanity::obstacle {

/// Writes the half of a certificate which names the obstacle. If that is to be `smallest`, it must
/// be told the steps of a search for a smaller one. The stream must outlive it.
class ObstacleScript {
 public:
  ObstacleScript(std::ostream& out, const Puzzle& puzzle, const CubeList& obstacle, bool smallest);

  void split(std::size_t cube);
  /// The stack has ascending cubes of the whole puzzle.
  void store(std::size_t index, const Stack& stack);
  void close(std::span<const std::size_t> towers, std::span<const std::size_t> cubes);
  void finish();

 private:
  void step(proof::ObstacleStep kind);
  void flush();

  std::ostream& out_;
  proof::Script script_;
  std::uint64_t checksum_ = 0;
};

}  // namespace insanity::obstacle
