#pragma once

#include <concepts>
#include <optional>
#include <ostream>
#include <ranges>
#include <string>
#include <string_view>

#include "support/text_writer.hpp"

namespace insanity {

/// A number that is written with just these digits.
struct JsonNumber {
  std::string digits;
};

/// To the microsecond.
JsonNumber json_seconds(double seconds);

/// Writes all of the project's JSON, one line for each outermost object. It streams, since a
/// document of a million rows would take a gigabyte. Bytes that are not UTF-8 become U+FFFD.
class JsonWriter {
 public:
  explicit JsonWriter(std::ostream& out) : text_(out) {}

  /// `write` adds the members or the items.
  void object(const std::invocable auto& write) { enclose("{", write, "}"); }
  void list(const std::invocable auto& write) { enclose("[", write, "]"); }

  JsonWriter& key(std::string_view name);
  JsonWriter& member(std::string_view name, const auto& content) {
    key(name).value(content);
    return *this;
  }

  void value(std::string_view text);
  void value(const JsonNumber& number) { literal(number.digits); }
  /// To six significant digits.
  void value(std::same_as<double> auto number) { literal(fmt::format("{:.6g}", number)); }
  void value(std::nullopt_t /*none*/) { literal("null"); }
  void value(std::same_as<bool> auto truth) { literal(truth ? "true" : "false"); }

  template <std::integral Number>
    requires(!std::same_as<Number, bool>)
  void value(Number number) {
    literal("");
    text_ << number;
  }

  template <typename Content>
  void value(const std::optional<Content>& content) {
    if (content) {
      value(*content);
    } else {
      value(std::nullopt);
    }
  }

  template <std::ranges::range Items>
    requires(!std::convertible_to<Items, std::string_view>)
  void value(const Items& items) {
    list([&] {
      for (const auto& item : items) value(item);
    });
  }

 private:
  void literal(std::string_view text) {
    text_ << separator_ << text;
    separator_ = ", ";
  }

  void enclose(std::string_view open, const auto& write, std::string_view close) {
    literal(open);
    separator_ = "";
    ++depth_;
    write();
    text_ << close;
    separator_ = --depth_ == 0 ? "" : ", ";
    if (depth_ == 0) (text_ << "\n").flush();
  }

  TextWriter text_;
  std::string_view separator_;
  unsigned depth_ = 0;
};

/// Writes one object, to which `write` adds the members.
void write_json(std::ostream& out, const std::invocable<JsonWriter&> auto& write) {
  JsonWriter json(out);
  json.object([&] { write(json); });
}

}  // namespace insanity
