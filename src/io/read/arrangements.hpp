#pragma once

#include <functional>

#include "io/read/collector.hpp"
#include "io/read/rows.hpp"

// The ways in which rows of words can make up pieces.
namespace insanity::reading {

struct Arrangement {
  /// Gives the collector the pieces that the rows start with, and tells how many rows those take;
  /// 0 if they start with none.
  std::function<std::size_t(Rows, Collector&)> take;
  /// Whether other files could fit too; see `Guesses::layout`.
  bool doubtful = false;
  /// Whether it is so plain that a text of several such pieces is not read in any other way.
  bool settles = false;
};

/// Those that these rows could be in.
std::vector<Arrangement> arrangements_for(Rows rows, Splitting splitting, const Shape& shape);

}  // namespace insanity::reading
