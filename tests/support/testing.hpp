#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <ostream>
#include <string>

#include "insanity/error.hpp"

namespace insanity::tests {

/// How many samples a long property test draws. Sanitizers make each ten or more times as slow.
constexpr int samples(int usual) {
#ifdef INSANITY_SANITIZED
  return usual / 4;
#else
  return usual;
#endif
}

/// The message of the `Kind` of error that `action` throws, or a text that says there was none.
/// Options are worded as flags.
template <typename Kind = InputError, typename Action>
std::string error_of(const Action& action) {
  try {
    static_cast<void>(action());
  } catch (const Kind& error) {
    return worded(error.message(), [](std::string_view name, std::string_view value) {
      return "--" + std::string(name) + (value.empty() ? "" : " ") + std::string(value);
    });
  }
  return "(nothing was thrown)";
}

/// Whether a text contains a part. If not, a failed check shows both.
struct Search {
  std::string text;
  std::string part;

  explicit operator bool() const { return text.find(part) != std::string::npos; }
  friend std::ostream& operator<<(std::ostream& out, const Search& search) {
    return out << '"' << search.text << "\" contains \"" << search.part << '"';
  }
};

}  // namespace insanity::tests

#define CHECK_HAS(text, part) CHECK(Search{text, part})
