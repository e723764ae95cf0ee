#pragma once

#include "search/lanes/lane_pass.hpp"

namespace insanity::lanes {

/// The kernel of `cover`. `Sides` is the problem's arity, or 0 in the copy that serves any.
///
/// A piece has too many options to divide itself among them at once. So its shares are made to add
/// up by a weight of its own, as for an item. That weight has no part in the bound.
template <std::size_t Width, std::size_t Sides>
class CoverPass : public Pass<Width> {
 public:
  using Pass<Width>::Pass;

  void run(unsigned rounds) {
    find_placed();
    lay_out();
    this->descend(rounds, [this] { share_out(); });
    prune();
    find_placed();
    choose_branch();
    this->finish();
  }

 private:
  using Base = Pass<Width>;
  using Base::all, Base::any, Base::min, Base::max, Base::batch_, Base::doubt_, Base::heaviest_,
      Base::left_, Base::problem_, Base::ranges_, Base::refuted_, Base::sums_, Base::weight_,
      Base::weights_, Base::words_;
  using typename Base::Room;
  using typename Base::Vector;

  [[nodiscard]] std::size_t sides() const { return Sides > 0 ? Sides : problem_.arity; }
  [[nodiscard]] std::span<const Item> items_of(std::size_t option) const {
    return {&problem_.items[option * sides()], sides()};
  }
  static Vector is_left(Vector word) { return (word & 1) > 0; }

  static Vector sum_of(Room room, std::span<const Item> items) {
    Vector sum{};
    for (const Item item : items) sum += room[item];
    return sum;
  }
  static void add_to(Room room, std::span<const Item> items, Vector value) {
    for (const Item item : items) room[item] += value;
  }

  /// Counts each piece's options, and in `sums_` the placed pieces at each item.
  void find_placed() {
    for (std::size_t item = 0; item < ranges_.size(); ++item) sums_[item] = Vector{};
    const std::size_t choices = problem_.choices;
    for (std::size_t piece = 0; piece < problem_.pieces; ++piece) {
      Vector count{};
      for (std::size_t option = piece * choices; option < (piece + 1) * choices; ++option)
        count += words_[option] & 1;
      left_[piece] = count;
      refuted_ |= count == 0;
      if (!any((count == 1) & ~refuted_)) continue;
      for (std::size_t option = piece * choices; option < (piece + 1) * choices; ++option)
        add_to(sums_, items_of(option), (count == 1) & words_[option] & 1);
    }
    for (std::size_t item = 0; item < ranges_.size(); ++item) refuted_ |= sums_[item] > 1;
  }

  /// Bars the options that clash with a placed piece, and lists the others of open pieces. The
  /// options of one piece are far apart in the list, so that few wait for the one before.
  void lay_out() {
    this->start_weights();
    const std::size_t pieces = problem_.pieces;
    for (std::size_t piece = 0; piece < pieces; ++piece) {
      own_anchor_[piece] = (left_[piece] > 1) & weights_[ranges_.size() + piece];
      own_weight_[piece] = own_anchor_[piece] + ((left_[piece] > 1) & one);
    }
    for (std::size_t item = 0; item < ranges_.size(); ++item) weight_[item] -= sums_[item] * one;
    std::size_t count = 0;
    for (std::size_t choice = 0; choice < problem_.choices; ++choice) {
      for (std::size_t piece = 0; piece < pieces; ++piece) {
        const std::size_t option = (piece * problem_.choices) + choice;
        const Vector word = words_[option];
        const Vector placed = left_[piece] == 1;
        const Vector kept =
            is_left(word) & ~(refuted_ | placed) & (sum_of(sums_, items_of(option)) == 0);
        words_.set(option, placed & word & 1);
        if (!any(kept)) continue;
        const Vector share = kept & word & share_mask;
        add_to(weight_, items_of(option), -share);
        own_weight_[piece] -= share;
        shares_[count] = share | (kept & 1);
        open_[count++] = {static_cast<std::uint16_t>(option), static_cast<std::uint16_t>(piece)};
      }
    }
    open_ = open_.first(count);
  }

  void share_out() {
    // In registers, or each store would force them to be read again.
    const Room weight = weight_;
    const Room own_weight = own_weight_;
    const Room shares = shares_;
    const Item* const all_items = problem_.items.data();
    const std::size_t arity = sides();
    // In 64ths: about what would settle the option, were it the only one to move.
    const Vector step = all(70 / static_cast<int>(arity + 1));
    for (std::size_t at = 0; const auto [option, piece] : open_) {
      const std::span items(all_items + (option * arity), arity);
      const Vector kept = shares[at] & 1;
      const Vector before = shares[at] ^ kept;
      // The last term pulls the shares toward even.
      const Vector gradient = sum_of(weight, items) + own_weight[piece] - (before >> 3);
      // A product that wrapped around would throw the weights off for the whole subtree.
      const Vector move = ((Base::clamp(gradient, -1800, 1800) * step) + 96) >> 6;
      const Vector after = max(before + move, Vector{}) & -(kept << 1);
      shares[at++] = after | kept;
      add_to(weight, items, before - after);
      own_weight[piece] += before - after;
    }
    for (std::size_t piece = 0; piece < problem_.pieces; ++piece) {
      const Vector next = own_weight[piece];
      weights_.set(ranges_.size() + piece, (next + own_anchor_[piece]) >> 1);
      own_weight[piece] += next - own_anchor_[piece];
      own_anchor_[piece] = next;
    }
  }

  /// Bars the options that lose more than the gap, and writes the words of the others. A placed
  /// piece weighs nothing, as its items do.
  void prune() {
    for (std::size_t piece = 0; piece < problem_.pieces; ++piece)
      heaviest_[piece] = (left_[piece] != 1) & barred_weight;
    for (std::size_t at = 0; const auto [option, piece] : open_) {
      const Vector weight = sum_of(weight_, items_of(option));
      heaviest_[piece] =
          max(heaviest_[piece], is_left(shares_[at++]) ? weight : all(barred_weight));
    }
    const Vector gap = this->gap();
    Vector barred{};
    for (std::size_t at = 0; const auto [option, piece] : open_) {
      const Vector share = shares_[at++];
      const Vector lost = heaviest_[piece] - sum_of(weight_, items_of(option)) > gap;
      barred |= lost & share & 1;
      words_.set(option, words_[option] | (~lost & (Base::word_of(share) | (share & 1))));
    }
    this->report_pruning(gap, barred);
  }

  /// An option's share in 128ths, mixed toward even, or 0 if it is barred or its piece is placed.
  [[nodiscard]] Vector odds(std::size_t option, std::size_t piece) const {
    const Vector word = words_[option];
    return is_left(word) & (left_[piece] > 1) & ((((word & share_mask) * 11) >> 6) + 4);
  }

  /// From an item's sum, which has its options' squared odds below 512, and their number above.
  static Vector tightness_of(Vector sum) {
    const Vector lack = max(9 - (sum >> 9), Vector{});
    return (sum & 511) + (4 * lack * lack);
  }

  /// Prefers a share near a third, at items that have few options left and rely on still fewer. The
  /// constants are tuned on balanced prisms.
  void choose_branch() {
    const Room tightness = sums_;
    const Room own = own_weight_;
    for (std::size_t item = 0; item < ranges_.size(); ++item) tightness[item] = Vector{};
    for (std::size_t piece = 0; piece < problem_.pieces; ++piece) own[piece] = Vector{};
    for (const auto [option, piece] : open_) {
      const Vector p = odds(option, piece);
      const Vector square = (p * p) >> 7;
      add_to(tightness, items_of(option), square + ((p > 0) & 512));
      own[piece] += square + ((p > 0) & 512);
      doubt_ += (p - square) >> 1;
    }
    for (std::size_t item = 0; item < ranges_.size(); ++item)
      tightness[item] = tightness_of(tightness[item]);
    for (const auto [option, piece] : open_) {
      const Vector p = odds(option, piece);
      const Vector around = sum_of(tightness, items_of(option)) + (2 * tightness_of(own[piece]));
      const Vector miss = (p - 41) * (p - 41);
      this->offer(option, p > 0, 4000 + around - (p < 41 ? miss >> 3 : miss >> 5));
    }
  }

  /// The options that some lane has left, and their pieces.
  std::span<std::array<std::uint16_t, 2>> open_ = batch_.listed;
  /// For each of those. The low bit of a share tells whether the option is left.
  Room shares_ = Base::room(batch_.open);
  /// For each piece.
  Room own_weight_ = Base::room(batch_.own_weight), own_anchor_ = Base::room(batch_.own_anchor);
};

}  // namespace insanity::lanes
