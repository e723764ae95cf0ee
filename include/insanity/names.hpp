#pragma once

#include <array>
#include <string_view>

#include "insanity/analysis.hpp"
#include "insanity/dimacs.hpp"
#include "insanity/formats.hpp"
#include "insanity/generate.hpp"
#include "insanity/reduce.hpp"
#include "insanity/solve.hpp"

// The one spelling of each enumerator, for flags, JSON, CSV and messages alike.
namespace insanity {

constexpr auto names_of(Engine /*kind*/) {
  return std::to_array<std::string_view>({"auto", "sat", "backtrack", "graph", "infer", "cover"});
}
constexpr auto names_of(Encoding::Base /*kind*/) {
  return std::to_array<std::string_view>({"pairs", "orientation", "textbook"});
}

constexpr auto names_of(AtMostOne /*kind*/) {
  return std::to_array<std::string_view>({"pairwise", "sequential", "commander", "product"});
}
constexpr auto names_of(FormulaFormat /*kind*/) {
  return std::to_array<std::string_view>(
      {"cnf", "icnf", "wcnf", "opb", "lp", "opb16", "opb24", "wcnf22"});
}
constexpr auto names_of(SatBackend /*kind*/) {
  return std::to_array<std::string_view>({"cryptominisat", "cadical"});
}
constexpr auto names_of(Status /*kind*/) {
  return std::to_array<std::string_view>({"solved", "unsolvable", "unknown"});
}
constexpr auto names_of(Evidence /*kind*/) {
  return std::to_array<std::string_view>({"certificate", "argument", "claim"});
}
constexpr auto names_of(Cause /*kind*/) {
  return std::to_array<std::string_view>({"time", "canceled", "memory", "gave-up", "shard"});
}
constexpr auto names_of(Family /*kind*/) {
  return std::to_array<std::string_view>(
      {"planted", "planted-balanced", "balanced", "uniform", "formula", "band", "even"});
}

constexpr auto names_of(FileLayout /*kind*/) {
  return std::to_array<std::string_view>({"rows", "columns", "lines", "nets"});
}
constexpr auto names_of(Winner /*kind*/) {
  return std::to_array<std::string_view>({"first", "second", "draw"});
}
constexpr auto names_of(Problem /*kind*/) {
  return std::to_array<std::string_view>({"cnf", "exact-cover"});
}

template <typename Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

}  // namespace insanity
