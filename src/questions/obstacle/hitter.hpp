#pragma once

#include <vector>

#include "questions/obstacle/obstacle_script.hpp"
#include "questions/obstacle/tower_pool.hpp"
#include "questions/obstacle/tower_walk.hpp"

namespace insanity::obstacle {

/// One thread's search for the minimal obstacles of a component that have at most so many pieces.
///
/// It is a search for hitting sets (Ignatiev, Previti, Liffiton and Marques-Silva, CP 2015) in one
/// tree, which chooses a piece and then bars it. An obstacle with the chosen pieces must also have
/// one that a tower of them leaves out, and enough contacts for each. A node is closed once the
/// pieces that there is still room for cannot meet those needs.
///
/// A *contact* is a pair of faces of one color, on two pieces. It rules out at most one in F of a
/// piece's rotations, if that has F faces. So with fewer than F, the piece fits on any tower of the
/// others, and each piece of a minimal obstacle has F contacts in it.
class Hitter {
 public:
  /// It starts idle. The component and the script, which is told every step, must outlive it.
  Hitter(const Component& component, std::uint64_t seed, ObstacleScript* script);
  Hitter(const Hitter&) = delete;
  Hitter& operator=(const Hitter&) = delete;

  [[nodiscard]] bool idle() const { return idle_; }
  /// Grows what the component has of a tower, and adds that to the pool. The hitter is idle.
  void learn_from(const Stack& tower, const Budget& budget);
  /// Takes on the whole tree.
  void start(const Budget& budget);
  /// How many pieces are chosen in the largest subtree that is waiting here, or else `SIZE_MAX`.
  [[nodiscard]] std::size_t fork_depth() const;
  /// Takes over the largest subtree that another has waiting, if it has any.
  void relieve(Hitter& other);

  /// Visits one node, and gives its pieces if they have no tower. `most` may shrink between steps.
  CubeList step(std::size_t most, const Budget& budget);

  [[nodiscard]] Effort spent() const { return spent_ + deciding_ + walk_.spent(); }

 private:
  /// A chosen piece is `open` while its second branch waits here.
  struct Decision {
    Piece piece;
    bool open;
  };

  void choose(Piece piece, bool open);
  void bar(Piece piece);
  void backtrack();
  void close(std::span<const std::size_t> towers, std::span<const std::size_t> pieces);
  bool close_by_towers(std::size_t room);
  void step_at_root(const Budget& budget);
  Status learn(const Budget& budget);
  bool lacks_contacts(std::size_t room);
  void for_each_contact(Piece piece, const auto& visit) const;
  void consider(Piece piece);

  const Component& component_;
  ObstacleScript* script_;
  std::vector<Role> roles_;
  TowerPool pool_;
  TowerWalk walk_;
  bool idle_ = true;
  std::vector<Decision> trail_;
  CubeList chosen_;
  /// No piece before this one is free at the root.
  Piece first_free_ = 0;
  /// How many free pieces the best tower left out, when the pool was last asked.
  std::size_t fewest_ = 0;
  /// On nodes, and on deciding what the walk could not.
  Effort spent_ = 0;
  Effort deciding_ = 0;
  /// How many times a brief effort a question gets.
  Effort patience_ = 1;

  // What is known of the present node.
  std::vector<std::size_t> packed_;
  CubeList needy_;
  /// The fewest contacts that a needy piece could spare if all free ones were chosen, and that
  /// piece.
  std::pair<std::int64_t, Piece> tightest_;
  /// For each free piece, how much it makes up for the deficits; and those for which that is not 0.
  std::vector<int> gains_;
  std::vector<Piece> helpers_;
  std::vector<int> given_;
  std::vector<int> top_;
  std::pair<std::int64_t, Piece> favorite_;
};

}  // namespace insanity::obstacle
