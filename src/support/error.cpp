#include "insanity/error.hpp"

#include <fmt/format.h>

#include <ostream>

namespace insanity {
namespace {

// Users' text is made printable before it enters a message, so it holds none of these.
constexpr char mention_start = '\x1d';
constexpr char mention_value = '\x1e';
constexpr char mention_end = '\x1f';

std::string in_backquotes(std::string_view name, std::string_view value) {
  return fmt::format("`{}`{}{}", name, value.empty() ? "" : " = ", value);
}

}  // namespace

std::string mention(std::string_view name, std::string_view value) {
  return fmt::format("{}{}{}{}{}", mention_start, name, mention_value, value, mention_end);
}

std::string worded(std::string_view message, const OptionWording& wording) {
  for (std::string text;;) {
    const std::size_t start = message.find(mention_start);
    const std::size_t middle = message.find(mention_value, start);
    const std::size_t end = message.find(mention_end, middle);
    if (end == std::string_view::npos) return text.append(message);
    text += message.substr(0, start);
    text += (wording ? wording : in_backquotes)(message.substr(start + 1, middle - start - 1),
                                                message.substr(middle + 1, end - middle - 1));
    message.remove_prefix(end + 1);
  }
}

Message::Message(std::string from, std::size_t at_line, std::string_view words,
                 const OptionWording& wording)
    : source(std::move(from)), line(at_line), cause(worded(words, wording)) {
  if (const std::size_t start = words.find(mention_start); start != std::string_view::npos)
    option = words.substr(start + 1, words.find(mention_value, start) - start - 1);
}

Message::operator std::string() const {
  if (source.empty()) return cause;
  return fmt::format("{}{}: {}", source, line == 0 ? "" : fmt::format(":{}", line), cause);
}

std::ostream& operator<<(std::ostream& out, const Message& message) {
  return out << std::string(message);
}

Error::Error(const Message& data)
    : std::runtime_error(worded(std::string(data))),
      unworded_(std::string(data)),
      data_(std::make_shared<const Message>(data)) {}

}  // namespace insanity
