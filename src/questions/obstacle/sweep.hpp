#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "questions/obstacle/hitter.hpp"
#include "support/parallel.hpp"

namespace insanity::obstacle {

/// A set of cubes that shared colors tie together, and what sweeps have learned of it. A minimal
/// obstacle lies within one.
struct Cluster {
  /// Ascending.
  CubeList cubes;
  Status status = Status::unknown;
  /// Towers to start from. If it is solved, there is one of all.
  std::vector<Stack> towers{};
  /// What its last sweep took.
  Effort effort = 0;
};

/// One pass through the trees of all clusters, by a hitter on each thread. It goes in short rounds,
/// between which the hitters share out their work and the caller can do other things.
class Sweep {
 public:
  /// With a script, it keeps to one thread. All that it is given must outlive it.
  Sweep(const Puzzle& puzzle, std::span<Cluster> clusters, std::uint64_t seed, const Budget& budget,
        ObstacleScript* script = nullptr);

  /// Works for one round, and gives the sets with no tower that it met, none of them twice. When it
  /// is done, every minimal obstacle of at most `most` cubes was among them. `most` may shrink.
  std::vector<CubeList> advance(std::size_t most);

  [[nodiscard]] bool done() const { return waiting_.empty() && hitters_.empty(); }
  /// Of threads that work side by side, the one that spends most counts.
  [[nodiscard]] Effort spent() const { return spent_; }

 private:
  void open(Cluster& cluster);
  Hitter& add_hitter();
  void share_out();
  std::vector<CubeList> run_round(std::size_t most);

  const Puzzle& puzzle_;
  std::span<Cluster> waiting_;
  Random random_;
  const Budget& budget_;
  ObstacleScript* script_;
  Cluster* cluster_ = nullptr;
  std::unique_ptr<Component> component_;
  std::deque<Hitter> hitters_;
  std::optional<Crew> crew_;
  Effort spent_ = 0;
};

}  // namespace insanity::obstacle
