#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace insanity {

/// Numbers strings from 0 in the order in which they first come. It probes one flat table, since
/// a node-based map spends most of the time of reading a large puzzle on cache misses.
class Interner {
 public:
  std::uint32_t intern(std::string_view name) {
    if (2 * names_.size() >= slots_.size()) grow();
    const std::uint32_t hash = hash_of(name);
    Slot& slot = slots_[place_of(name, hash)];
    if (slot.index == vacant) {
      slot = {.hash = hash, .index = static_cast<std::uint32_t>(names_.size())};
      names_.emplace_back(name);
    }
    return slot.index;
  }

  /// Lets the cache misses of several names overlap.
  void prefetch(std::string_view name) const {
    __builtin_prefetch(&slots_[hash_of(name) & (slots_.size() - 1)]);
  }

  [[nodiscard]] bool contains(std::string_view name) const {
    return slots_[place_of(name, hash_of(name))].index != vacant;
  }

  [[nodiscard]] std::size_t size() const { return names_.size(); }
  [[nodiscard]] const std::vector<std::string>& names() const& { return names_; }
  [[nodiscard]] std::vector<std::string> names() && { return std::move(names_); }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t index = vacant;
  };

  static std::uint32_t hash_of(std::string_view name) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
  }

  [[nodiscard]] std::size_t place_of(std::string_view name, std::uint32_t hash) const {
    for (std::size_t at = hash;; ++at) {
      const Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.index == vacant || (slot.hash == hash && names_[slot.index] == name))
        return at & (slots_.size() - 1);
    }
  }

  void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    for (const Slot& slot : old) {
      if (slot.index == vacant) continue;
      std::size_t at = slot.hash;
      while (slots_[at & (slots_.size() - 1)].index != vacant) ++at;
      slots_[at & (slots_.size() - 1)] = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::vector<std::string> names_;
};

}  // namespace insanity
