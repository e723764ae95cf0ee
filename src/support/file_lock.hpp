#pragma once

#include <string>
#include <string_view>

namespace insanity {

/// A file, made if need be, open for adding to it and locked. The system lifts the lock however we
/// end.
class FileLock {
 public:
  /// If it is locked already, throws an `InputError` which says that it is in use by the `rival`.
  FileLock(const std::string& path, std::string_view rival);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  [[nodiscard]] bool is_at(const std::string& path) const;
  void append(std::string_view bytes, const std::string& path) const;

 private:
  int descriptor_;
};

}  // namespace insanity
