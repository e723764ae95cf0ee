#pragma once

#include "io/read/collector.hpp"

namespace insanity::reading {

/// All that a `Collector` has gathered.
struct Collection {
  std::vector<Color> faces;
  std::vector<std::string> names;
  std::vector<Collector::Block> blocks;
  Guesses guesses;
  bool literal = false;
  /// Whether the file's own structure parts the blocks, and not just headers and titles.
  bool parted = false;
};

/// Settles where puzzles end and which spellings are one color. Throws `Misfit` if a count is
/// wrong, a title could be a piece or a piece a title, or the colors do not bear a guess out.
Listings account_for(Collection collection);

Misfit wrong_width(std::size_t line, const Shape& shape, std::size_t width, std::size_t progress);

}  // namespace insanity::reading
