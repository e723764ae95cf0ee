#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace insanity {

/// A list of numbers for each key, all in one block of memory.
class Groups {
 public:
  Groups() = default;

  /// `list(add)` must call `add(key, item)` for every item, and do the same when called again.
  template <typename List>
  Groups(std::size_t key_count, const List& list) : starts_(key_count + 2) {
    list([&](std::size_t key, std::size_t /*item*/) { ++starts_[key + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    list([&](std::size_t key, std::size_t item) {
      items_[starts_[key + 1]++] = static_cast<std::uint32_t>(item);
    });
    starts_.pop_back();
  }

  /// Adds a key, after the others.
  void append(std::span<const std::uint32_t> items) {
    items_.insert(items_.end(), items.begin(), items.end());
    starts_.push_back(static_cast<std::uint32_t>(items_.size()));
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

  [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t key) const {
    return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_{0};
  std::vector<std::uint32_t> items_;
};

}  // namespace insanity
