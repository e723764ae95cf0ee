#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace insanity {

/// Remembers a yes or no for keys of one length. It may forget, but it keeps whole keys, and so
/// never confuses two.
class PositionTable {
 public:
  explicit PositionTable(std::size_t key_length) : width_(key_length + 1), bytes_(width_, vacant) {}

  [[nodiscard]] std::optional<bool> find(std::string_view key) const {
    const std::string_view entry = std::string_view(bytes_).substr(place_of(key), width_);
    if (entry.front() == vacant || entry.substr(1) != key) return std::nullopt;
    return entry.front() == yes;
  }

  /// Grows, when it is crowded, by taking from `spare_bytes`.
  void insert(std::string_view key, bool answer, std::size_t& spare_bytes) {
    if (2 * ++insertions_ > slots_ && bytes_.size() <= spare_bytes) {
      spare_bytes -= bytes_.size();
      slots_ *= 2;
      const std::string old = std::exchange(bytes_, std::string(slots_ * width_, vacant));
      for (std::size_t at = 0; at < old.size(); at += width_) {
        if (old[at] != vacant) put(std::string_view(old).substr(at + 1, width_ - 1), old[at]);
      }
    }
    put(key, answer ? yes : no);
  }

 private:
  static constexpr char vacant = 0;
  static constexpr char yes = 1;
  static constexpr char no = 2;

  [[nodiscard]] std::size_t place_of(std::string_view key) const {
    return (std::hash<std::string_view>{}(key) & (slots_ - 1)) * width_;
  }

  void put(std::string_view key, char answer) {
    const std::size_t at = place_of(key);
    bytes_[at] = answer;
    std::ranges::copy(key, &bytes_[at + 1]);
  }

  std::size_t width_;
  std::size_t slots_ = 1;
  std::size_t insertions_ = 0;
  std::string bytes_;
};

}  // namespace insanity
