#include "search/rotations/rotation_space.hpp"

#include "search/depth_first.hpp"

namespace insanity {
namespace {

/// Looking at one position of one face.
constexpr Effort position_effort = 2;

/// It makes forced moves a color at a time. A face that has only one side left keeps the color's
/// other faces off that side. If the color is primary, a side that has only one face left must get
/// that face.
class MaskExplorer : public DepthFirst {
 public:
  MaskExplorer(const Cover& cover, std::vector<RotationSet> root)
      : DepthFirst(root, Cover::option_id(1, 0)),
        cover_(cover),
        positions_(cover.puzzle().shape().face_count()),
        sides_((1U << cover.puzzle().shape().side_count()) - 1),
        left_(std::move(root)),
        rank_(left_.size()),
        queued_(cover.puzzle().color_count()) {
    for (std::size_t piece = left_.size(); piece-- > 0;) enlist(piece);
  }

 private:
  using Positions = unsigned;

  /// The root's forced moves are made once, by the first node that is examined.
  bool restart() override {
    undo(0);
    for (Color color = 0; !settled_root_ && color < queued_.size(); ++color) enqueue(color);
    return by_count_[0].empty();
  }

  void decide(Decision decision) override { decisions_.push_back(decision); }
  void save() override { marks_.push_back(trail_.size()); }
  void restore() override {
    undo(marks_.back());
    marks_.pop_back();
  }

  std::optional<OptionId> examine(Tracer::NodeId /*node*/, const Budget& budget) override {
    if (!std::exchange(settled_root_, true)) {
      force_moves(budget);
      trail_.clear();
    }
    for (const Decision decision : decisions_)
      restrict(Cover::choice_of(decision.option).piece, Cover::kept_by(decision));
    decisions_.clear();
    force_moves(budget);
    for (const std::vector<std::uint32_t>& pieces : std::span(by_count_).subspan(2)) {
      if (!pieces.empty())
        return Cover::option_id(pieces.back(), std::countr_zero(left_[pieces.back()]));
    }
    return std::nullopt;
  }

  [[nodiscard]] bool consistent() const override { return by_count_[0].empty(); }

  [[nodiscard]] Selection selection() const override { return tower_of(left_); }

  [[nodiscard]] Effort effort() const override {
    return position_effort * static_cast<Effort>(positions_ * (looks_ + nodes()));
  }

  void enlist(std::size_t piece) {
    std::vector<std::uint32_t>& pieces = by_count_[std::popcount(left_[piece])];
    rank_[piece] = static_cast<std::uint32_t>(pieces.size());
    pieces.push_back(static_cast<std::uint32_t>(piece));
  }

  void set(std::size_t piece, RotationSet rotations) {
    std::vector<std::uint32_t>& pieces = by_count_[std::popcount(left_[piece])];
    rank_[pieces[rank_[piece]] = pieces.back()] = rank_[piece];
    pieces.pop_back();
    left_[piece] = rotations;
    enlist(piece);
  }

  void undo(std::size_t mark) {
    for (; trail_.size() > mark; trail_.pop_back())
      set(trail_.back().piece, trail_.back().rotations);
    decisions_.clear();
  }

  void enqueue(Color color) {
    if (!queued_[color]) queue_.push_back(color);
    queued_[color] = true;
  }

  void restrict(std::size_t piece, RotationSet kept) {
    if ((left_[piece] & ~kept) == 0) return;
    trail_.push_back({piece, left_[piece]});
    set(piece, left_[piece] & kept);
    for (const Color color : cover_.puzzle().faces(piece)) enqueue(color);
  }

  void force_moves(const Budget& budget) {
    for (std::size_t next = 0; next < queue_.size();) {
      const Color color = queue_[next++];
      queued_[color] = false;
      if (consistent()) force_moves_at(color, budget);
    }
    queue_.clear();
  }

  [[nodiscard]] Positions positions_of(Cover::Face face) const {
    const RotationSet left = left_[Cover::piece_of(face)];
    Positions positions = 0;
    for (std::size_t position = 0; position < positions_; ++position)
      positions |=
          (left & cover_.bringing(Cover::index_of(face), position)) != 0 ? 1U << position : 0;
    return positions;
  }

  void force_moves_at(Color color, const Budget& budget) {
    const auto faces = cover_.faces_of(color);
    Positions once = 0;
    Positions twice = 0;
    Positions taken = 0;
    Positions clashes = 0;
    places_.clear();
    for (const Cover::Face face : faces) {
      budget.check_rarely(++looks_);
      const Positions shown = places_.emplace_back(positions_of(face)) & sides_;
      twice |= once & shown;
      once |= shown;
      if (!std::has_single_bit(places_.back())) continue;
      clashes |= taken & shown;
      taken |= shown;
    }
    const bool primary = cover_.is_primary(color);
    if (clashes != 0 || (primary && once != sides_)) restrict(Cover::piece_of(faces.front()), 0);
    const Positions needy = primary ? once & ~twice : 0;
    for (std::size_t at = 0; at < faces.size() && consistent(); ++at) {
      if (std::has_single_bit(places_[at])) continue;
      RotationSet barred = 0;
      for (Positions lost = places_[at] & ((places_[at] & needy) != 0 ? ~needy : taken); lost != 0;
           lost &= lost - 1)
        barred |= cover_.bringing(Cover::index_of(faces[at]), std::countr_zero(lost));
      restrict(Cover::piece_of(faces[at]), ~barred);
    }
  }

  const Cover& cover_;
  std::size_t positions_;
  Positions sides_;
  std::vector<RotationSet> left_;
  /// The pieces by their number of rotations left, with the latest to change last, and each piece's
  /// place among them.
  std::array<std::vector<std::uint32_t>, 25> by_count_;
  std::vector<std::uint32_t> rank_;
  /// What `restrict` has replaced.
  std::vector<Choice> trail_;
  std::vector<std::size_t> marks_;
  /// What `examine` has yet to take into account.
  std::vector<Decision> decisions_;
  std::vector<Color> queue_;
  std::vector<bool> queued_;
  bool settled_root_ = false;
  /// For each face of the color at hand.
  std::vector<Positions> places_;
  std::size_t looks_ = 0;
};

}  // namespace

std::unique_ptr<Explorer> make_mask_explorer(const Cover& cover, std::vector<RotationSet> root) {
  return std::make_unique<MaskExplorer>(cover, std::move(root));
}

}  // namespace insanity
