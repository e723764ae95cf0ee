#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "insanity/error.hpp"
#include "insanity/names.hpp"
#include "support/text.hpp"

namespace insanity {

/// The enumerator called `name`. Throws `InputError`, which lists the choices for `what`.
template <typename Enum>
Enum parse_name(std::string_view name, std::string_view what) {
  constexpr auto names = names_of(Enum{});
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names[index] == name) return static_cast<Enum>(index);
  }
  throw InputError(
      fmt::format("{}: {} is not one of {}", what, quote(name), fmt::join(names, ", ")));
}

/// Throws `InputError` unless an option's value is in its range.
inline void require_within(std::string_view option, std::uint64_t value, std::uint64_t least,
                           std::uint64_t most) {
  if (value >= least && value <= most) return;
  throw InputError(fmt::format("{}: {} is not a whole number from {} to {}", mention(option), value,
                               least, most));
}

/// Throws `InputError` if an option is `given`, but the `other` does not have the value that it
/// needs.
template <typename Enum>
void require_use(bool given, std::string_view option, std::string_view other, Enum value,
                 Enum needed) {
  if (given && value != needed)
    throw InputError(mention(option) + " has no use without " + mention(other, name_of(needed)));
}

}  // namespace insanity
