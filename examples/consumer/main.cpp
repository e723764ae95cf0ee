#include <insanity/formats.hpp>
#include <insanity/solve.hpp>
#include <iostream>

int main() {
  const auto puzzle = insanity::Puzzle::from_names({{"B", "Y", "R", "R", "R", "G"},
                                                    {"R", "B", "G", "G", "Y", "B"},
                                                    {"R", "Y", "B", "R", "G", "Y"},
                                                    {"G", "Y", "B", "Y", "R", "G"}});
  const insanity::Result result = insanity::solve(puzzle);
  insanity::write_result(std::cout, puzzle, result);
  return result.status == insanity::Status::solved ? 0 : 1;
}
