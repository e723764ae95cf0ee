#pragma once

#include <vector>

#include "questions/obstacle/contacts.hpp"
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
class Hitter {
 public:
  /// It starts idle. The component and the script, which is told every step, must outlive it.
  Hitter(const Component& component, std::uint64_t seed, ObstacleScript* script);
  Hitter(const Hitter&) = delete;
  Hitter& operator=(const Hitter&) = delete;

  [[nodiscard]] bool idle() const { return idle_; }
  /// Grows a tower, and adds it to the pool. The hitter is idle.
  void learn_from(const Stack& tower, const Budget& budget);
  /// Takes on the whole tree.
  void start(const Budget& budget);
  /// How many pieces are chosen in the largest subtree that is waiting here, or else `SIZE_MAX`.
  [[nodiscard]] std::size_t fork_depth() const;
  /// Takes over the largest subtree that another has waiting, if it has any.
  void relieve(Hitter& other);

  /// Visits one node, and gives its pieces if they have no tower. `most` may shrink between steps.
  CubeList step(std::size_t most, const Budget& budget);

  /// The size of the set that the last step found too hard for now, or 0.
  [[nodiscard]] std::size_t put_off() const { return put_off_; }
  [[nodiscard]] Effort spent() const { return spent_ + deciding_ + walk_.spent(); }

 private:
  /// A chosen piece is `open` while its second branch waits here.
  struct Decision {
    Piece piece;
    bool open;
  };

  void choose(Piece piece, bool open);
  void bar(Piece piece);
  void bar_if_weak(Piece piece);
  void peel();
  void backtrack();
  void close(std::span<const std::size_t> towers, std::span<const std::size_t> pieces);
  void step_at_root(const Budget& budget);
  Status learn(const Budget& budget);
  bool lacks_contacts(std::size_t room);
  void branch(std::size_t fewest);
  void consider(Piece piece);

  const Component& component_;
  ObstacleScript* script_;
  Contacts contacts_;
  std::span<const Role> roles_;
  TowerPool pool_;
  TowerWalk walk_;
  bool idle_ = true;
  std::vector<Decision> trail_;
  /// The decisions before this one have had their neighbors peeled.
  std::size_t peeled_ = 0;
  CubeList chosen_;
  /// No piece before this one is free at the root.
  Piece first_free_ = 0;
  /// On nodes, and on deciding what the walk could not.
  Effort spent_ = 0;
  Effort deciding_ = 0;
  /// How many times a brief effort a question gets.
  Effort patience_ = 1;

  // What is known of the present node.
  std::size_t put_off_ = 0;
  std::vector<std::size_t> packed_;
  CubeList needy_;
  /// The needy piece with the least slack.
  std::pair<int, Piece> tightest_;
  /// For each free piece, how much it makes up for the deficits; and those for which that is not 0.
  std::vector<int> gains_;
  std::vector<Piece> helpers_;
  std::vector<int> given_;
  std::vector<int> top_;
  std::pair<std::int64_t, Piece> favorite_;
};

}  // namespace insanity::obstacle
