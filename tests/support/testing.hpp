#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <string>

#include "insanity/error.hpp"

namespace insanity::tests {

/// The message of the `Kind` of error that `action` throws, or a text that says there was none.
template <typename Kind = InputError, typename Action>
std::string error_of(const Action& action) {
  try {
    static_cast<void>(action());
  } catch (const Kind& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

}  // namespace insanity::tests

/// Checks that a text contains a part, and shows both if it does not.
#define CHECK_HAS(text, part)                                 \
  do {                                                        \
    const std::string whole_text(text);                       \
    const std::string wanted_part(part);                      \
    CAPTURE(whole_text, wanted_part);                         \
    CHECK(whole_text.find(wanted_part) != std::string::npos); \
  } while (false)
