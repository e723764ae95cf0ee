#pragma once

#include <set>

#include "io/read/listing.hpp"

namespace insanity::reading {

/// Tells headers from other rows: face names, their initials, numbered columns, or `prism:K`.
class HeaderFinder {
 public:
  /// The whole text, which must outlive this, shows whether a word is also a color.
  explicit HeaderFinder(std::string_view text = "") : text_(text) {}

  /// Takes a row's words or cells. If it is `above_label`, a row that just counts up is a header
  /// too. Throws `Misfit` for a header with a slip, which must not pass for a piece.
  std::optional<Header> find(Words words, std::size_t line, const Shape& shape,
                             bool above_label = false);

 private:
  std::optional<Header> of_initials(Words words);
  std::optional<Header> of_numbers(Words words, std::size_t line, const Shape& shape);
  bool stands_alone(Words words, std::string_view word);

  std::string_view text_;
  /// What `stands_alone` has confirmed, since a header may come thousands of times.
  std::set<std::string> alone_;
};

}  // namespace insanity::reading
