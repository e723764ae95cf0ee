#pragma once

#include "app/bench/experiment.hpp"
#include "app/cli/arguments.hpp"

namespace insanity::cli {

/// The runs that the flags of `bench` ask for. Throws `InputError` if one of them cannot be made.
bench::Plan plan_from(const Arguments& arguments);

// The folder of `bench --save`. The hash in each name lets experiments share it.

/// Stores a puzzle, its CNF, and each other formula that a contestant gets. Gives its file's name.
std::string save_puzzle(const Arguments& arguments, const bench::Plan& plan, const Puzzle& puzzle,
                        const bench::Record& record);

/// Lists the formulas of these runs with their answers, beside those that are listed already.
void write_index(const Arguments& arguments, const bench::Plan& plan,
                 const bench::Records& records);

}  // namespace insanity::cli
