#include "support/json_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace insanity {

JsonNumber json_seconds(double seconds) {
  return {fmt::format("{:.6f}", seconds)};
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  separator_ = ": ";
  return *this;
}

void JsonWriter::value(std::string_view text) {
  const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, plain)) {
    literal("\"");
    text_ << text << "\"";
  } else {
    literal(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
}

}  // namespace insanity
