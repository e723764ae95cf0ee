#include "questions/obstacle/tower_pool.hpp"

#include <algorithm>
#include <bit>

namespace insanity::obstacle {
namespace {

template <typename Words>
void put_bit(Words& words, std::size_t index, bool on) {
  const std::uint64_t bit = std::uint64_t{1} << (index % 64);
  words[index / 64] = (words[index / 64] & ~bit) | (on ? bit : 0);
}

template <typename Words>
Words without(Words words, const Words& others) {
  for (std::size_t at = 0; at < words.size(); ++at) words[at] &= ~others[at];
  return words;
}

template <typename Words>
bool any_bit(const Words& words) {
  std::uint64_t all = 0;
  for (const std::uint64_t word : words) all |= word;
  return all != 0;
}

}  // namespace

TowerPool::TowerPool(std::span<const Role> roles) : roles_(roles), lacking_(roles.size()) {}

std::size_t TowerPool::add(std::span<const Piece> left_out) {
  const std::size_t places =
      std::min(tuning::pooled_towers, 1 + (tuning::most_pooled_pieces / roles_.size()));
  const std::size_t tower = added_++ % places;
  if (tower == left_out_.size()) left_out_.emplace_back();
  for (const Piece piece : left_out_[tower]) put_bit(lacking_[piece], tower, false);
  left_out_[tower].assign(left_out.begin(), left_out.end());
  std::size_t open = 0;
  for (const Piece piece : left_out) {
    put_bit(lacking_[piece], tower, true);
    open += roles_[piece] == Role::barred ? 0 : 1;
  }
  digits_.resize(std::max<std::size_t>(digits_.size(), std::bit_width(left_out.size())));
  for (std::size_t digit = 0; digit < digits_.size(); ++digit)
    put_bit(digits_[digit], tower, ((open >> digit) & 1) != 0);
  for (Towers& holders : holders_) put_bit(holders, tower, true);
  return tower;
}

void TowerPool::choose(Piece piece) {
  holders_.push_back(without(holders_.back(), lacking_[piece]));
}

/// Adds 1 to the number of each of these towers, or takes 1 away.
void TowerPool::count(Towers towers, bool down) {
  const std::uint64_t flip = down ? 0 : ~std::uint64_t{0};
  for (Towers& digit : digits_) {
    for (std::size_t at = 0; at < towers.size(); ++at) {
      digit[at] ^= towers[at];
      towers[at] &= digit[at] ^ flip;
    }
  }
}

bool TowerPool::has_holder() const {
  return any_bit(holders_.back());
}

int TowerPool::holders_without(Piece piece) const {
  int sum = 0;
  for (std::size_t at = 0; at < lacking_[piece].size(); ++at) {
    if (const std::uint64_t both = holders_.back()[at] & lacking_[piece][at]; both != 0)
      sum += std::popcount(both);
  }
  return sum;
}

std::size_t TowerPool::pack(std::size_t most, std::vector<std::size_t>& towers) {
  towers.clear();
  std::size_t fewest = 0;
  for (Towers open = holders_.back(); towers.size() < most && any_bit(open);) {
    Towers least = open;
    for (std::size_t digit = digits_.size(); digit-- > 0;) {
      if (const Towers less = without(least, digits_[digit]); any_bit(less)) least = less;
    }
    std::size_t word = 0;
    while (word + 1 < least.size() && least[word] == 0) ++word;
    const std::size_t tower = (64 * word) + std::countr_zero(least[word]);
    towers.push_back(tower);
    for (const Piece piece : left_out_[tower]) {
      if (roles_[piece] == Role::barred) continue;
      open = without(open, lacking_[piece]);
      fewest += towers.size() == 1 ? 1 : 0;
    }
    if (fewest == 0) break;
  }
  return fewest;
}

}  // namespace insanity::obstacle
