#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

namespace insanity {

/// SplitMix64's finalizer: a bijection that spreads every input bit over the output.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

/// A hash of a sequence of numbers, the same on every platform. Stored shard results depend on it.
class Fingerprint {
 public:
  void add(std::uint64_t number) { value_ = scramble(value_ + number) + 1; }

  template <typename Numbers>
  void add_all(const Numbers& numbers) {
    add(numbers.size());
    for (const auto number : numbers) {
      add(static_cast<std::make_unsigned_t<decltype(number)>>(number));
    }
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

/// SplitMix64. The standard distributions and `std::shuffle` differ between platforms, and a seed
/// must not. Generated puzzles depend on every detail here.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }

  /// A number in [0, bound), with a bias under 2^-32.
  std::uint32_t below(std::size_t bound) {
    const std::uint64_t bits = next();
    const std::uint64_t low = ((bits & 0xffffffff) * bound) >> 32;
    return static_cast<std::uint32_t>((((bits >> 32) * bound) + low) >> 32);
  }

  /// A number in [0, 1).
  double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  template <typename Items>
  void shuffle(Items& items) {
    for (std::size_t count = items.size(); count > 1; --count) {
      std::swap(items[count - 1], items[below(count)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace insanity
