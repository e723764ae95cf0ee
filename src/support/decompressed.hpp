#pragma once

#include <istream>
#include <memory>
#include <string>
#include <vector>

namespace insanity {

/// The bytes of a stream that may be compressed. Making and reading it throw `InputError`, which
/// names `source`, for damage, and `SystemError` if reading fails. Damage may show only at the end.
class Decompressed {
 public:
  /// Whether bytes that stop inside a member are damage, or give what they hold so far.
  enum class End : bool { whole, may_be_cut };

  Decompressed(std::istream& in, const std::string& source, End end = End::whole);
  ~Decompressed();

  std::istream& stream();
  /// The next bytes: all that are left, or else at least `enough`.
  std::string read(std::size_t enough);
  /// For a caller that stops early: reads on to the checksums, if there are any.
  void check_the_rest();
  /// Once the stream is read. No checksum vouches for the bytes of the member that was cut.
  [[nodiscard]] bool was_cut() const;

 private:
  class Layer;
  std::vector<std::unique_ptr<Layer>> layers_;
};

}  // namespace insanity
