#pragma once

#include <string>
#include <vector>

#include "app/bench/record.hpp"
#include "support/budget.hpp"

namespace insanity::bench {

/// Fills in the outcome of one run, by running `solve` in a process of its own on the puzzle's
/// file, with the record's limits and these flags. Tells whether an answer failed its check.
/// Throws `SystemError` if a program cannot start or write, and `Stopped` if the budget ends.
bool run_trial(Record& record, const std::string& path, const std::vector<std::string>& flags,
               const Budget& budget);

}  // namespace insanity::bench
