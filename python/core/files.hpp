#pragma once

#include <pybind11/pybind11.h>

#include <functional>
#include <iosfwd>
#include <memory>
#include <string>

#include "insanity/files.hpp"
#include "insanity/limits.hpp"

// Streams that throw `LimitReached`, so that reading and writing can be stopped.
namespace insanity::python {

/// Becomes Python's `OSError`.
struct OsError : std::exception {
  OsError(int code, std::string file) : number(code), path(std::move(file)) {}

  int number;
  std::string path;
};

/// A file, or its bytes.
class Source {
 public:
  /// `name` is for messages, and `data` is the file's path unless it is `in_memory`.
  Source(std::string name, std::string data, bool in_memory);

  [[nodiscard]] const std::string& name() const { return name_; }
  void read(const Limits& limits, const std::function<void(std::istream&)>& use) const;

 private:
  std::string name_;
  std::shared_ptr<const std::string> data_;
  bool in_memory_;
};

/// Makes an `OutputFile`, which is kept if `use` gives true. Without a path, `use` gets null.
void write_file(const std::string& path, Content content, const Limits& limits,
                const std::function<bool(std::ostream*)>& use);

}  // namespace insanity::python
