#pragma once

#include <map>
#include <string>
#include <string_view>
#include "insanity/error.hpp"
#include "insanity/limits.hpp"
#include "support/json_writer.hpp"

// What the page may ask. Each answer is a call of the library, and touches no file or process.
namespace insanity::workbench {

/// Also after unpacking. The largest puzzle that the page holds takes a few kilobytes.
inline constexpr std::size_t max_request_bytes = 1 << 20;

struct Question {
  /// A puzzle file, for most questions.
  std::string body;
  std::map<std::string, std::string> settings;
  Limits limits;
};

/// Adds the members of the answer. Throws `Error` for a bad question.
using Answerer = void (*)(const Question&, JsonWriter&);

/// Null if there is none of that name.
Answerer find_answerer(std::string_view name);

/// A message of the library, for someone who has never seen the command line.
std::string for_the_page(const Message& message);

}  // namespace insanity::workbench
