#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/names.hpp"

namespace insanity::cli {

/// What the user typed for a command. We read the numbers ourselves, since CLI11 takes `-1` for a
/// huge count and `010` for 8. Every accessor throws `InputError`, naming the option.
class Arguments {
 public:
  Arguments() = default;
  explicit Arguments(std::string command) : command_(std::move(command)) {}
  [[nodiscard]] const std::string& command() const { return command_; }

  void set(const std::string& name, std::vector<std::string> values) {
    values_[name] = std::move(values);
  }

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
  [[nodiscard]] std::string text(const std::string& name, std::string_view fallback = "") const;
  /// The words of a value that has commas between them.
  [[nodiscard]] std::vector<std::string> list(const std::string& name, std::string_view fallback,
                                              std::string_view separators = ", ") const;

  [[nodiscard]] std::optional<std::uint64_t> whole(const std::string& name, std::uint64_t least = 0,
                                                   std::uint64_t most = UINT64_MAX) const;
  [[nodiscard]] std::optional<double> positive(const std::string& name) const;

  template <typename Enum>
  [[nodiscard]] std::optional<Enum> choice(const std::string& name) const {
    return has(name) ? std::optional(parse_name<Enum>(text(name), name)) : std::nullopt;
  }
  template <typename Enum>
  [[nodiscard]] Enum choice(const std::string& name, Enum fallback) const {
    return choice<Enum>(name).value_or(fallback);
  }

  /// The values of all operands and of `--rules`, which mostly name the input files.
  [[nodiscard]] std::vector<std::string> operands() const;

  /// Refuses any of `names` that was given, since it would be ignored `when`.
  void forbid(const std::vector<std::string>& names, std::string_view when) const;

 private:
  std::string command_;
  std::map<std::string, std::vector<std::string>> values_;
};

std::uint64_t parse_whole(std::string_view text, std::string_view name, std::uint64_t least = 0,
                          std::uint64_t most = UINT64_MAX);

}  // namespace insanity::cli
