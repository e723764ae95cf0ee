#include "io/stored_result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "insanity/error.hpp"
#include "insanity/formats.hpp"
#include "puzzle/puzzle_hash.hpp"
#include "support/text.hpp"
#include "support/text_input.hpp"

namespace insanity {
namespace {

using Json = nlohmann::json;

/// Finds the rotation behind each row of a tower, and remembers the first fault.
class RowChecker {
 public:
  RowChecker(const Puzzle& puzzle, std::string source)
      : puzzle_(puzzle), source_(std::move(source)), tower_(puzzle.cube_count(), unplaced) {}

  void add(const Json& row) {
    ++rows_;
    const auto number = row.find("cube");
    if (number == row.end() || !number->is_number_integer()) malformed("a whole number", "cube");
    std::vector<std::string> names = puzzle_.shape().is_cube() ? named_faces(row) : sides(row);
    if (fault_) return;
    if (*number < 1 || *number > tower_.size()) {
      fault_ = fmt::format("the puzzle has no cube {}", number->dump());
    } else {
      fault_ = place(number->get<std::size_t>() - 1, names);
    }
  }

  void finish(StoredResult& result) && {
    const auto missing = std::ranges::find(tower_, unplaced);
    if (!fault_ && missing != tower_.end()) {
      fault_ = fmt::format("cube {} is missing", missing - tower_.begin() + 1);
    }
    result.fault = fault_ ? fault_ : find_fault(puzzle_, tower_);
    if (!result.fault) result.tower = std::move(tower_);
  }

 private:
  static constexpr Rotation unplaced = 255;

  [[noreturn]] void malformed(std::string_view kind, std::string_view key) const {
    throw InputError(
        fmt::format(R"({}: row {} of the tower needs {} for "{}")", source_, rows_, kind, key));
  }

  [[nodiscard]] std::vector<std::string> named_faces(const Json& row) const {
    std::vector<std::string> names;
    for (const std::string& position : puzzle_.shape().position_names()) {
      const auto name = row.find(position);
      if (name == row.end() || !name->is_string()) malformed("a string", position);
      names.push_back(name->get<std::string>());
    }
    return names;
  }

  [[nodiscard]] std::vector<std::string> sides(const Json& row) const {
    const auto list = row.find("sides");
    if (list == row.end() || !list->is_array() || list->size() != puzzle_.shape().side_count() ||
        !std::all_of(list->begin(), list->end(),
                     [](const Json& name) { return name.is_string(); })) {
      malformed("a list of " + count_of(puzzle_.shape().side_count(), "string"), "sides");
    }
    return list->get<std::vector<std::string>>();
  }

  [[nodiscard]] std::optional<Rotation> rotation_showing(
      std::size_t cube, const std::vector<std::string>& names) const {
    for (std::size_t index = 0; index < puzzle_.shape().rotation_count(); ++index) {
      const auto rotation = static_cast<Rotation>(index);
      std::size_t position = 0;
      while (position < names.size() &&
             puzzle_.color_name(puzzle_.color_at(cube, rotation, position)) == names[position]) {
        ++position;
      }
      if (position == names.size()) return rotation;
    }
    return std::nullopt;
  }

  std::optional<std::string> place(std::size_t cube, std::vector<std::string>& names) {
    if (tower_[cube] != unplaced) return fmt::format("cube {} is in the tower twice", cube + 1);
    if (const auto rotation = rotation_showing(cube, names)) {
      tower_[cube] = *rotation;
      return std::nullopt;
    }
    std::reverse(names.begin(), puzzle_.shape().is_cube() ? names.begin() + 2 : names.end());
    return fmt::format("the row of cube {} is {}", cube + 1,
                       rotation_showing(cube, names) ? "its mirror image, not a rotation"
                                                     : "not a rotation of it");
  }

  const Puzzle& puzzle_;
  std::string source_;
  Tower tower_;
  std::size_t rows_ = 0;
  std::optional<std::string> fault_;
};

/// Parses a result, and hands the rows of its tower to `rows` in place of keeping them.
Json parse_without_rows(const std::string& text, const std::string& source, RowChecker& rows) {
  using Event = Json::parse_event_t;
  constexpr int max_depth = 32;
  std::vector<std::set<std::string>> keys_seen;
  bool in_tower = false;
  const auto visit = [&](int depth, Event event, const Json& value) {
    if (depth > max_depth) throw InputError(source + ": the JSON is nested too deeply");
    if (event == Event::object_start) keys_seen.emplace_back();
    if (event == Event::object_end) keys_seen.pop_back();
    if (event == Event::key) {
      // Readers differ on which of two values counts, so we would vouch for an unchecked one.
      if (!keys_seen.back().insert(value.get<std::string>()).second) {
        throw InputError(fmt::format("{}: the key {} stands twice in one object", source,
                                     quote(value.get<std::string>())));
      }
      if (depth == 1) in_tower = value == "tower";
    }
    const bool complete =
        event == Event::object_end || event == Event::array_end || event == Event::value;
    if (!in_tower || depth != 2 || !complete) return true;
    rows.add(value);
    return false;
  };
  try {
    return Json::parse(text, visit);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw InputError(fmt::format("{}: this is not the JSON that 'solve --json' prints: {}", source,
                                 printable(message.substr(message.find("] ") + 2, 160))));
  }
}

ShardReport shard_report(const Json& json) {
  // No shard has the number 0, so a fraction or a negative number is refused and not rounded.
  const auto number = [&](const char* key) {
    return json.at(key).is_number_unsigned() ? json.at(key).get<std::size_t>() : 0;
  };
  return {.shard = {.index = number("index"), .of = number("of")},
          .exhausted = json.at("exhausted").get<bool>(),
          .puzzle_hash = json.at("puzzle_hash").get<std::string>(),
          .partition = json.at("partition").get<std::string>()};
}

}  // namespace

StoredResult read_result(const Puzzle& puzzle, std::istream& in, const std::string& source) {
  RowChecker rows(puzzle, source);
  const Json json = parse_without_rows(read_text(in, source, max_answer_bytes), source, rows);
  StoredResult result;
  try {
    result.status = json.value("status", "");
    result.has_tower = json.contains("tower") && json.at("tower").is_array();
    const auto differs = [&](const char* key, const Json& own) {
      return json.contains(key) && !json.at(key).is_null() && json.at(key) != own;
    };
    result.sized = json.value("cubes", Json()).is_number_unsigned();
    result.foreign = differs("cubes", puzzle.cube_count()) ||
                     differs("colors", puzzle.color_count()) ||
                     (json.contains("puzzle_hash") && differs("puzzle_hash", puzzle_hash(puzzle)));
    if (json.contains("shard")) {
      result.shard = shard_report(json.at("shard"));
      result.seconds = std::clamp(json.value("seconds", 0.0), 0.0, 1e12);
    }
  } catch (const Json::exception&) {
    throw InputError(source + ": this JSON is not a result that 'solve --json' prints");
  }
  if (result.has_tower) std::move(rows).finish(result);
  return result;
}

std::optional<std::string> verify_solution(const Puzzle& puzzle, std::istream& json,
                                           const std::string& source) {
  const StoredResult stored = read_result(puzzle, json, source);
  if (!stored.has_tower) {
    throw InputError(fmt::format(
        "{}: there is no \"tower\" list in it to verify{}", source,
        stored.status.empty() ? "" : fmt::format("; its status is {}", quote(stored.status))));
  }
  return stored.fault;
}

}  // namespace insanity
