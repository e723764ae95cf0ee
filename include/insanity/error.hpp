#pragma once

#include <functional>
#include <iosfwd>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace insanity {

/// Puts an option or a call that a message mentions into the words of a front end. `name` is the
/// one that it has in these headers, such as `skip_full`, and `value` is a setting of it, or empty.
using OptionWording = std::function<std::string(std::string_view name, std::string_view value)>;

/// What stands for an option or a call in a message, until that is worded.
[[nodiscard]] std::string mention(std::string_view name, std::string_view value = "");

/// Without a `wording`, each mention becomes its name in backquotes, and then its value.
[[nodiscard]] std::string worded(std::string_view message, const OptionWording& wording = {});

/// An error or a warning, as data.
struct Message {
  /// The `words` keep their mentions, unless another `wording` is given.
  Message(std::string from, std::size_t at_line, std::string_view words,
          const OptionWording& wording = mention);

  /// The input that it is about, and the line there, from 1. They are empty and 0 if there is none.
  std::string source;
  std::size_t line;
  /// The first option or call that the cause mentions, if any.
  std::string option;
  std::string cause;

  /// `source:line: cause`.
  operator std::string() const;  // NOLINT(google-explicit-constructor): it stands for its text.
};

std::ostream& operator<<(std::ostream& out, const Message& message);

/// The base of the library's exceptions. `what()` is a sentence fit to show to a user.
class Error : public std::runtime_error {
 public:
  explicit Error(const Message& data);
  explicit Error(const std::string& cause) : Error(Message("", 0, cause)) {}
  Error(const std::string& source, std::string_view cause, std::size_t line = 0)
      : Error(Message(source, line, cause)) {}

  /// The same sentence with its mentions, for `worded` or for a longer message.
  [[nodiscard]] const char* message() const noexcept { return unworded_.what(); }
  [[nodiscard]] const Message& data() const noexcept { return *data_; }

 private:
  // Unlike strings, these are copied without throwing.
  std::runtime_error unworded_;
  std::shared_ptr<const Message> data_;
};

/// A file, a model or an option is wrong.
class InputError : public Error {
 public:
  using Error::Error;
};

/// Something could not be read, written or run.
class SystemError : public Error {
 public:
  using Error::Error;
};

/// An answer failed its check, or two engines disagree.
class CheckError : public Error {
 public:
  using Error::Error;
};

}  // namespace insanity
