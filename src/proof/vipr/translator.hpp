#pragma once

#include "proof/check/observer.hpp"
#include "proof/vipr/derivation.hpp"

namespace insanity::vipr {

/// Follows the checker, and derives each of its steps in VIPR. Invariant: it has no rotation left
/// that the checker has taken away, and so is absurd wherever the checker closes a branch.
class Translator : public proof::Observer {
 public:
  explicit Translator(const Puzzle& puzzle) : puzzle_(puzzle), derivation_(puzzle) {}

  /// Requires that the checker has concluded.
  void write(std::ostream& out);

  void opened() override;
  void cut(std::span<const proof::CutNode> nodes) override;
  void began_case(std::size_t node) override;
  void split(std::size_t piece, Mask mask) override;
  void closed() override;
  void kept(std::span<const std::size_t> pieces) override;
  void viewed(std::size_t groups) override;
  void counted(std::size_t bound) override;
  void weighed(std::span<const std::int64_t> weights) override;
  void summed_parity(std::span<const std::size_t> colors) override;

 private:
  struct View {
    /// Numbered as the checker's.
    std::vector<Inequality> bounds;
    /// For each item, its least as the other items' shortage gives it, while that is the better one
    /// and not yet derived. Deriving all of those would be quadratic.
    std::vector<bool> pending;
  };
  struct Branch {
    Derivation::Mark mark;
    std::size_t groups;
    /// None if the split is needless, since the state before it is absurd.
    std::optional<std::array<Inequality, 2>> assumptions;
    std::optional<std::size_t> first_absurdity{};
  };

  const Inequality& bound(std::size_t index);

  const Puzzle& puzzle_;
  Derivation derivation_;
  std::vector<bool> kept_;
  std::map<std::size_t, View> views_;
  std::size_t groups_ = 1;
  std::vector<Branch> branches_;

  std::vector<proof::CutNode> cut_;
  /// For each node of the cut: a split's assumptions, and its absurdity once it has one.
  std::vector<std::array<Inequality, 2>> cut_assumptions_;
  std::vector<std::size_t> cut_absurdities_;
  std::size_t case_ = 0;
  Derivation::Mark root_;
  std::size_t root_groups_ = 1;
};

}  // namespace insanity::vipr
