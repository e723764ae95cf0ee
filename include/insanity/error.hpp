#pragma once

#include <stdexcept>

namespace insanity {

/// The base of the library's exceptions. `what()` is a sentence fit to show to a user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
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
