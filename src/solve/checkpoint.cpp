#include "solve/checkpoint.hpp"

#include <fmt/compile.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include <cmath>
#include <filesystem>
#include <fstream>

#include "insanity/files.hpp"
#include "puzzle/side_occupancy.hpp"
#include "solve/portfolio.hpp"
#include "support/names.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

constexpr std::string_view signature = "insanity checkpoint ";
constexpr std::string_view other_run = "another run; wait for it to end, or use another file";

/// A kill loses a twentieth of the run so far, but these many seconds at the least and the most.
/// Saving gets no more than a twentieth of the time either, however large the state is.
constexpr double share_at_risk = 0.05;
constexpr double least_pause = 0.1;
constexpr double most_pause = 5;
/// A walk's state can be taken only between its turns.
constexpr Effort longest_saved_turn = 50 * millisecond_effort;

std::string last_line_for(std::string_view text) {
  return fmt::format("checksum {:08x}\n",
                     crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

template <typename Number>
bool read_number(std::string_view word, Number& number, auto... base) {
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number, base...);
  return error == std::errc() && end == word.end();
}

/// Another search may keep another one of a piece's rotations that look alike.
RotationSet with_lookalikes(const Puzzle& puzzle, std::size_t piece, RotationSet rotations) {
  RotationSet alike = 0;
  for (std::size_t rotation = 0; rotation < puzzle.shape().rotation_count(); ++rotation) {
    if (((rotations & ~alike) >> rotation & 1) != 0)
      alike |= lookalikes(puzzle, piece, static_cast<Rotation>(rotation));
  }
  return alike;
}

/// Which of some groups has a piece, and where.
struct Place {
  std::size_t group = 0;
  std::size_t index = 0;
};

}  // namespace

Checkpoint::Checkpoint(const Puzzle& puzzle, const SolveOptions& options)
    : puzzle_(puzzle),
      path_(options.checkpoint.value_or("")),
      engine_(search_engine_for(puzzle.shape(), options.engine)),
      heading_(fmt::format(
          "{}1\npuzzle {}\nengine {}\nshard {}\n", signature, puzzle_hash(puzzle), name_of(engine_),
          options.shard ? fmt::format("{}/{}", options.shard->index, options.shard->of) : "none")),
      due_(least_pause) {
  require_fitting_name(path_, "a checkpoint");
  std::error_code absent;
  if (path_.empty() || std::filesystem::is_other(path_, absent) ||
      !OutputFile(path_).has_own_file())
    throw InputError(
        fmt::format("{} needs a file of its own, and not {}", mention("checkpoint"), quote(path_)));
  lock_ = std::make_unique<FileLock>(path_, other_run);
  std::ifstream in(path_, std::ios::binary);
  if (!in) throw SystemError(fmt::format("cannot read {}", printable(path_)));
  std::string text;
  try {
    text = read_text(in, path_, max_answer_bytes);
  } catch (const InputError&) {
    text = "unreadable";
  }
  std::erase(text, '\r');
  if (!text.empty()) load(text);
}

void Checkpoint::load(std::string_view text) {
  const auto refusal = [&](std::string_view cause) {
    return InputError(printable(path_),
                      fmt::format("{}, so it is left as it is; give {} another file", cause,
                                  mention("checkpoint")));
  };
  if (!text.starts_with(signature)) throw refusal("this is not a checkpoint, or it is damaged");
  const std::string_view body = text.substr(0, text.rfind("checksum "));
  if (text.substr(body.size()) != last_line_for(body)) throw refusal("this checkpoint is damaged");
  Lines lines(body);
  for (Lines own(heading_); const auto line = own.next();) {
    const std::string_view stored = lines.next().value_or("");
    if (stored == line) continue;
    if (own.number() == 1) throw refusal("this checkpoint is from a later version");
    if (own.number() == 2)
      throw refusal("this checkpoint is for another puzzle, or for other rules");
    throw refusal(fmt::format("this checkpoint is for {} and not {}", quote(stored), quote(*line)));
  }
  if (!parse(lines)) throw refusal("this checkpoint is damaged");
}

bool Checkpoint::parse(Lines& lines) {
  // Pieces are numbered from 1 here, and so are searches.
  std::vector<Place> places(puzzle_.cube_count() + 1);
  std::vector<bool> plain(places.size());
  std::vector<std::string_view> words;
  Remainder* remainder = nullptr;
  while (const auto line = lines.next()) {
    split(*line, " :", words);
    const std::string_view key = words.empty() ? "" : words.front();
    std::size_t piece = 0;
    if (key == "search" && words.size() > 5) {
      Search& search = searches_.emplace_back();
      remainder = &search.bookmark.remainder.emplace();
      remainder->started_over = words[4] == "1";
      if (!read_number(words[1], remainder->partition, 16) ||
          !read_number(words[2], remainder->done) || !read_number(words[3], remainder->scraps) ||
          !(std::abs(remainder->done) <= 1))
        return false;
      for (const std::string_view word : std::span(words).subspan(5)) {
        if (!read_number(word, piece) || piece - 1 >= puzzle_.cube_count() ||
            places[piece].group != 0)
          return false;
        places[piece] = {searches_.size(), search.pieces.size()};
        plain[piece] =
            distinct_rotations(puzzle_, piece - 1) + 1 == 1U << puzzle_.shape().rotation_count();
        search.pieces.push_back(piece - 1);
      }
      continue;
    }
    if (key != "open" || remainder == nullptr || words.size() % 2 == 0) return false;
    std::vector<Choice>& changes = remainder->regions.emplace_back();
    for (std::size_t at = 1; at < words.size(); at += 2) {
      RotationSet rotations = 0;
      if (!read_number(words[at], piece) || !read_number(words[at + 1], rotations, 16) ||
          piece >= places.size() || places[piece].group != searches_.size())
        return false;
      changes.push_back(
          {places[piece].index,
           plain[piece] ? rotations : with_lookalikes(puzzle_, piece - 1, rotations)});
    }
  }
  return true;
}

void Checkpoint::assign(std::vector<Part>& parts) {
  std::vector<Place> places(puzzle_.cube_count());
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (std::size_t index = 0; const std::size_t piece : parts[part].cubes)
      places[piece] = {part, index++};
  }
  const auto part_of = [&](std::size_t piece) { return places[piece].group; };
  for (const Search& search : searches_) {
    if (std::ranges::adjacent_find(search.pieces, std::not_equal_to(), part_of) ==
        search.pieces.end())
      continue;
    parts = {as_one_part(puzzle_, engine_)};
    assign(parts);
    return;
  }
  std::vector<Search> stored = std::exchange(searches_, {});
  for (const Part& part : parts) searches_.push_back({part.cubes});
  // Of several searches within one part, the one with the most pieces comes last, and goes on.
  std::ranges::stable_sort(stored, {}, [](const Search& search) { return search.pieces.size(); });
  for (Search& search : stored) {
    std::optional<Remainder>& remainder = bookmark(part_of(search.pieces.front())).remainder;
    remainder = std::move(search.bookmark.remainder);
    if (!remainder) continue;
    for (std::vector<Choice>& changes : remainder->regions) {
      for (Choice& choice : changes) choice.piece = places[search.pieces[choice.piece]].index;
    }
  }
}

void Checkpoint::save() {
  const double start = watch_.seconds();
  std::string text = heading_;
  const auto out = std::back_inserter(text);
  for (auto& [pieces, bookmark] : searches_) {
    if (bookmark.walk != nullptr) bookmark.remainder = bookmark.walk->remainder();
    if (!bookmark.remainder) continue;
    const auto& [regions, partition, done, scraps, started_over] = *bookmark.remainder;
    fmt::format_to(out, "search {:016x} {:.6f} {} {:d}:", partition, done, scraps, started_over);
    for (const std::size_t piece : pieces) fmt::format_to(out, " {}", piece + 1);
    for (const std::vector<Choice>& changes : regions) {
      text += "\nopen";
      for (const auto [piece, rotations] : changes)
        fmt::format_to(out, FMT_COMPILE(" {}:{:x}"), pieces[piece] + 1, rotations);
    }
    text += '\n';
  }
  OutputFile file(path_);
  file.stream() << text << last_line_for(text);
  // The new file is locked before it gets the name, so that no other run can slip in.
  auto next = std::make_unique<FileLock>(file.draft(), other_run);
  file.commit();
  if (next->is_at(path_)) lock_ = std::move(next);
  const double now = watch_.seconds();
  due_ = now + std::max(std::clamp(share_at_risk * now, least_pause, most_pause),
                        (now - start) / share_at_risk);
}

void Checkpoint::save_if_due() {
  if (watch_.seconds() >= due_) save();
}

Finding Checkpoint::follow(Decider& decider, const Budget& budget) {
  std::optional<Finding> finding;
  try {
    for (Effort turn = millisecond_effort; !(finding = decider.advance(turn, budget));
         budget.check()) {
      turn = std::min(turn + (turn / tuning::turn_growth), longest_saved_turn);
      save_if_due();
    }
  } catch (const Stopped&) {
    save();
    throw;
  }
  try {
    save();
  } catch (const FileError&) {
    // A full disk must not cost the answer, and the file still holds an earlier state.
    return std::move(*finding);
  }
  return std::move(*finding);
}

Finding search_alone(const Puzzle& puzzle, Engine engine, const SolveOptions& options,
                     const Budget& budget, std::uint64_t* partition) {
  std::vector<Part> whole;
  whole.push_back(as_one_part(puzzle, engine));
  std::optional<Checkpoint> checkpoint;
  if (options.checkpoint) checkpoint.emplace(puzzle, options).assign(whole);
  SearchDecider decider(whole.front(), options.seed, budget, options.shard.value_or(Shard{}),
                        checkpoint ? &checkpoint->bookmark(0) : nullptr);
  if (partition != nullptr) *partition = decider.partition();
  return checkpoint ? checkpoint->follow(decider, budget) : decide_at_once(decider, budget);
}

}  // namespace insanity
