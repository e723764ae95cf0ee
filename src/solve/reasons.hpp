#pragma once

#include "puzzle/finding.hpp"
#include "support/budget.hpp"

namespace insanity {

/// `result_of`, with a simpler reason than a search if one is quick to find. If the finding is
/// `presolved`, counting and matching have been tried.
Result explained(Finding finding, const Puzzle& puzzle, bool presolved, const Budget& budget);

}  // namespace insanity
