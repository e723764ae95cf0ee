#include "io/stored_result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "insanity/error.hpp"
#include "insanity/formats.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

using Json = nlohmann::json;

/// Hands the rows of a tower in JSON to a checker.
class JsonRows {
 public:
  JsonRows(const Puzzle& puzzle, std::string source, RowChecker& checker)
      : puzzle_(puzzle), source_(std::move(source)), checker_(checker) {}

  void add(const Json& row) {
    ++rows_;
    const auto number = row.find("cube");
    if (number == row.end() || !number->is_number_integer()) malformed("a whole number", "cube");
    checker_.add(number->dump(), puzzle_.shape().is_cube() ? named_faces(row) : sides(row));
  }

 private:
  [[noreturn]] void malformed(std::string_view kind, std::string_view key) const {
    throw InputError(source_,
                     fmt::format(R"(row {} of the tower needs {} for "{}")", rows_, kind, key));
  }

  [[nodiscard]] std::vector<std::string> named_faces(const Json& row) const {
    std::vector<std::string> names;
    for (const std::string& position : puzzle_.shape().position_names()) {
      if (position == "top" && !row.contains("top") && !row.contains("bottom")) break;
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

  const Puzzle& puzzle_;
  std::string source_;
  RowChecker& checker_;
  std::size_t rows_ = 0;
};

/// Parses a result, and hands the rows of its tower to `rows` in place of keeping them.
Json parse_without_rows(const std::string& text, const std::string& source, JsonRows rows) {
  using Event = Json::parse_event_t;
  constexpr int max_depth = 32;
  std::vector<std::set<std::string>> keys_seen;
  bool in_tower = false;
  const auto visit = [&](int depth, Event event, const Json& value) {
    if (depth > max_depth) throw InputError(source, "the JSON is nested too deeply");
    if (event == Event::object_start) keys_seen.emplace_back();
    if (event == Event::object_end) keys_seen.pop_back();
    if (event == Event::key) {
      // Readers differ on which of two values counts, so we would vouch for an unchecked one.
      if (!keys_seen.back().insert(value.get<std::string>()).second) {
        throw InputError(source, fmt::format("the key {} stands twice in one object",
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
    throw InputError(source,
                     fmt::format("this is not the JSON that {} prints: {}", mention("write_result"),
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

StoredResult parse_result(const Puzzle& puzzle, const std::string& text,
                          const std::string& source) {
  RowChecker rows(puzzle);
  const Json json = parse_without_rows(text, source, {puzzle, source, rows});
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
      result.engine = json.value("engine", "");
      result.seconds = std::clamp(json.value("seconds", 0.0), 0.0, 1e12);
    }
  } catch (const Json::exception&) {
    throw InputError(
        source, fmt::format("this JSON is not a result that {} prints", mention("write_result")));
  }
  result.foreign_color = rows.foreign_color();
  if (result.has_tower) result.fault = rows.find_fault();
  if (result.has_tower && !result.fault) result.tower = rows.tower();
  return result;
}

}  // namespace

StoredResult read_result(const Puzzle& puzzle, std::istream& in, const std::string& source) {
  return parse_result(puzzle, read_text(in, source, max_answer_bytes), source);
}

std::optional<std::string> verify_solution(const Puzzle& puzzle, std::istream& in,
                                           const std::string& source, const std::string& faces,
                                           FileLayout layout) {
  std::string text = read_text(in, source, max_answer_bytes);
  if (!trimmed(text, " \t\r\n").starts_with('{')) {
    return verify_table(puzzle, std::move(text),
                        {.source = source,
                         .faces = faces,
                         .shape = puzzle.shape(),
                         .layout = layout,
                         .shared = true});
  }
  const StoredResult stored = parse_result(puzzle, text, source);
  if (!stored.has_tower) {
    throw InputError(
        source,
        fmt::format(
            "there is no \"tower\" list in it to verify{}",
            stored.status.empty() ? "" : fmt::format("; its status is {}", quote(stored.status))));
  }
  refuse_foreign(stored.foreign_color, source);
  return stored.fault;
}

}  // namespace insanity
