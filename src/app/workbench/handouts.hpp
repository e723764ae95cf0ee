#pragma once

#include <optional>
#include <string>
#include <vector>

#include "insanity/analysis.hpp"
#include "insanity/palette.hpp"
#include "support/json_writer.hpp"

// Single HTML files that load nothing.
namespace insanity::workbench {

/// The same pieces, turned at random if they stand as a tower or within one piece of it. One puzzle
/// always gives one result, so that its handouts fit each other.
Puzzle handed_out(const Puzzle& puzzle);

/// The towers from which an offline page takes its hints.
struct Looks {
  Result result;
  std::vector<Tower> towers{};
  /// Whether there is a tower of every look.
  bool all = false;
};

Looks list_looks(const Puzzle& puzzle, const Limits& limits);
void describe_looks(JsonWriter& json, const Puzzle& puzzle, const Looks& looks);

/// The playing part of the workbench. Without `looks` it has no hints, and no trace of the answer.
std::string playing_page(const Puzzle& puzzle, const std::optional<Looks>& looks,
                         const ChosenPaints& chosen = {});

/// A larger graph cannot be filled in on one page.
inline constexpr std::size_t max_worksheet_cubes = 30;

/// Throws `InputError` unless the puzzle is so many cubes or fewer.
void require_worksheet_fits(const Puzzle& puzzle);

/// A handout to print. With an `answer`, it has a key on a page of its own.
std::string worksheet(const Puzzle& puzzle, const std::optional<GraphMethod>& answer,
                      const ChosenPaints& chosen = {});

}  // namespace insanity::workbench
