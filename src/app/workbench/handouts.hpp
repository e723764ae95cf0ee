#pragma once

#include <optional>
#include <string>
#include <vector>

#include "insanity/analysis.hpp"
#include "insanity/formats.hpp"
#include "support/json_writer.hpp"

// What the page is told of a puzzle, and the handouts, which are HTML files that load nothing.
namespace insanity::workbench {

/// The page holds up to this many pieces, and stays quick with them.
inline constexpr std::size_t max_pieces = 200;

/// Throws `InputError`, which points to the command line, if there are more.
void require_room(std::size_t pieces);

/// The member `puzzle`, in the form of web/types.d.ts.
void describe_puzzle(JsonWriter& json, const Puzzle& puzzle, const ChosenPaints& chosen = {});

/// That member, and those for the paints that its file has.
void describe_reading(JsonWriter& json, const ReadResult& read);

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

/// A puzzle for a worksheet. The key numbers its factors by the cubes as they are `written`, as the
/// lesson does, and the nets have them `standing` as they are handed out.
struct Sheet {
  Puzzle written;
  Puzzle standing;
  ChosenPaints chosen{};
};

struct Worksheets {
  std::string document;
  /// One for each key.
  std::vector<Result> results;
};

/// A sheet to print for each puzzle, `numbered` or not, and if `keyed` a key for each after them
/// all. Throws `InputError` for prisms, and for more cubes than a sheet has room for.
Worksheets worksheets(std::vector<Sheet> sheets, bool numbered, bool keyed, const Limits& limits);

}  // namespace insanity::workbench
