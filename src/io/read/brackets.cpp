#include "io/read/brackets.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "io/face_order.hpp"
#include "support/text.hpp"

namespace insanity::layouts {
namespace {

constexpr std::size_t max_depth = 32;

bool is_bracket(const Token& token) {
  return token.kind == '(' || token.kind == ')';
}

bool is_any_of(std::string_view word, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, lowercase(word)) != names.end();
}

bool names_palette(std::string_view key) {
  return is_any_of(key, {"colors", "colours", "palette", "legend"});
}

/// Whether some list runs over several lines, or some line holds lists of several pieces.
bool brackets_rule(const std::vector<Row>& rows, std::size_t faces) {
  if (std::ranges::any_of(rows, &Row::runs_across)) return false;
  return std::ranges::any_of(rows, [&](const Row& row) {
    const auto opened = std::ranges::count(row.tokens, '(', &Token::kind);
    const auto closed = std::ranges::count(row.tokens, ')', &Token::kind);
    return opened != closed || (opened > 0 && row.tokens.size() - (2 * opened) >= 2 * faces);
  });
}

class Regrouper {
 public:
  explicit Regrouper(std::size_t faces) : faces_(faces), open_(1) {}

  void add(const Row& row) {
    uneven_ = row.uneven;
    for (const Token& token : row.tokens) add(token);
    if (open_.size() == 1) emit(std::exchange(open_.front(), {}), false);
  }

  std::vector<Row> finish() && {
    if (open_.size() > 1)
      throw Misfit{open_.back().line, "a bracket is not closed; is the file cut short?", SIZE_MAX};
    // The keys of an object come in any order, so a list of faces or a count may follow the pieces.
    std::ranges::stable_partition(rows_, [&](const Row& row) {
      const auto is_face = [](const Token& token) { return face_named(token.text).has_value(); };
      return row.listed ? std::ranges::all_of(row.tokens, is_face) : row.tokens.size() == 1;
    });
    return std::move(rows_);
  }

 private:
  struct List {
    std::vector<Token> loose{};
    std::size_t line = 0;
    std::string_view key{};
  };

  void add(const Token& token) {
    const std::string_view key = std::exchange(key_, {});
    if (token.kind == '(') {
      if (open_.size() > max_depth)
        throw Misfit{token.line, "brackets are nested more than 32 deep", SIZE_MAX};
      open_.push_back({.line = token.line, .key = key});
    } else if (token.kind == ')') {
      if (open_.size() == 1) throw Misfit{token.line, "a bracket is closed that was not opened", 1};
      close();
    } else if (token.kind == ':') {
      key_ = token.text;
      if (face_named(key_)) open_.back().loose.push_back(token);
    } else if (open_.size() <= 2 &&
               is_any_of(key, {"n", "count", "size", "cubes", "num_cubes", "n_cubes"})) {
      emit({.loose = {token}}, false);
    } else if (!is_any_of(key, {"name", "title", "id", "cube", "index", "number", "label",
                                "comment", "description", "source", "author", "note", "notes",
                                "version", "year", "colors", "colours"})) {
      open_.back().loose.push_back(token);
      if (!key.empty() && !face_named(key)) open_.back().loose.back().kind = '?';
    }
  }

  void close() {
    List list = std::move(open_.back());
    open_.pop_back();
    if (std::ranges::find(list.loose, ':', &Token::kind) != list.loose.end()) {
      std::erase_if(list.loose, [](const Token& token) { return token.kind == '?'; });
    }
    if (open_.size() <= 2 && names_palette(list.key)) {
      // Next to the list of pieces, this lists the colors that they use.
      if (open_.size() == 2 || open_.front().loose.empty()) return;
    }
    if (list.loose.size() > 2 && !face_named(list.key) &&
        (open_.size() > 1 || list.loose.size() >= faces_)) {
      emit(std::move(list), true);
    } else {
      open_.back().loose.insert(open_.back().loose.end(), list.loose.begin(), list.loose.end());
      if (open_.size() == 1 && !list.loose.empty()) open_.front().line = list.line;
    }
  }

  void emit(List list, bool listed) {
    if (list.loose.empty()) return;
    const std::size_t line = list.loose.front().line;
    rows_.push_back({.tokens = std::move(list.loose),
                     .line = line,
                     .listed = listed || list.line != 0,
                     .uneven = uneven_});
  }

  std::size_t faces_;
  std::vector<List> open_;
  std::string_view key_;
  bool uneven_ = false;
  std::vector<Row> rows_;
};

/// A word before the row's one `:` or `=` is its name, unless it is a face or half of a pair.
void drop_name(Row& row) {
  const auto key = std::ranges::find(row.tokens, ':', &Token::kind);
  if (key == row.tokens.end() || face_named(key->text) || row.tokens.size() <= 2) return;
  if (lowercase(key->text) == "prism") return;
  if (std::ranges::count(row.tokens, ':', &Token::kind) > 1 || key - row.tokens.begin() > 2) return;
  row.tokens.erase(row.tokens.begin(), key + 1);
  row.labeled = true;
}

/// Turns `U:R F:B ...` and `red (top), blue (front), ...` into `top R front B ...`.
void put_faces_first(Row& row) {
  std::vector<Token>& tokens = row.tokens;
  if (tokens.size() != 12) return;
  std::set<std::uint8_t> initials;
  std::set<std::uint8_t> trailing;
  for (std::size_t at = 0; at < tokens.size(); at += 2) {
    const auto initial = face_of_initial(tokens[at].text);
    if (initial && tokens[at].kind == ':') initials.insert(*initial);
    if (const auto face = face_named(tokens[at + 1].text)) trailing.insert(*face);
  }
  for (std::size_t at = 0; at < tokens.size(); at += 2) {
    if (trailing.size() == 6) std::swap(tokens[at], tokens[at + 1]);
    if (initials.size() == 6)
      tokens[at].text = face_name(face_of_initial(tokens[at].text).value_or(0));
  }
}

}  // namespace

std::vector<Row> resolve_brackets(std::vector<Row> rows, std::size_t faces_per_piece) {
  for (Row& row : rows) {
    // In `red (top), blue (front), ...` the brackets make no lists.
    const auto& tokens = row.tokens;
    if (tokens.size() == 24 && tokens[1].kind == '(' && face_named(tokens[2].text) &&
        tokens[3].kind == ')')
      std::erase_if(row.tokens, is_bracket);
  }
  if (brackets_rule(rows, faces_per_piece)) {
    Regrouper regrouper(faces_per_piece);
    for (Row& row : rows) regrouper.add(std::exchange(row, {}));
    return std::move(regrouper).finish();
  }
  // One such row lists the colors that the others use, and several are pieces.
  const auto lists_colors = [](const Row& row) {
    return !row.labeled && row.tokens.front().kind == ':' && names_palette(row.tokens.front().text);
  };
  if (std::ranges::count_if(rows, lists_colors) == 1 && rows.size() > 1)
    std::erase_if(rows, lists_colors);
  for (Row& row : rows) {
    std::erase_if(row.tokens, is_bracket);
    drop_name(row);
    put_faces_first(row);
  }
  std::erase_if(rows, [](const Row& row) { return row.tokens.empty(); });
  return rows;
}

}  // namespace insanity::layouts
