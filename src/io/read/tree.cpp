#include "io/read/tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "insanity/error.hpp"
#include "io/face_order.hpp"
#include "io/read/header.hpp"
#include "io/read/vocabulary.hpp"
#include "support/text.hpp"

namespace insanity::reading {
namespace {

using Node = Tree::Node;
using Nodes = std::vector<Node>;
using Names = std::vector<std::string_view>;

/// What a key says of its value. The first six are the faces.
enum class Role : std::uint8_t {
  pieces = 6,
  faces,
  palette,
  order,
  shape,
  count,
  puzzle,
  label,
  skipped,
  unknown
};

Role role_of(std::string_view key) {
  if (const auto face = face_named(key)) return static_cast<Role>(*face);
  if (is_any_of(key, {"cubes", "prisms", "pieces", "blocks", "dice", "slices"}))
    return Role::pieces;
  if (is_any_of(key, {"faces", "sides", "pairs"})) return Role::faces;
  if (is_any_of(key, {"order", "face_order", "columns"})) return Role::order;
  if (is_any_of(key, {"shape"})) return Role::shape;
  if (is_any_of(key, {"n", "num_cubes", "n_cubes"})) return Role::count;
  if (is_any_of(key, {"puzzle", "puzzle_id", "set"})) return Role::puzzle;
  if (is_any_of(key, {"cube", "id", "index", "number"})) return Role::label;
  if (noun_of(key) == Noun::palette) return Role::palette;
  return is_any_of(key,
                   {"name", "title", "label", "comment", "description", "source", "author", "note",
                    "notes", "version", "year", "seed", "solution", "solutions", "answer"})
             ? Role::skipped
             : Role::unknown;
}

/// Adds the colors of a text such as `R G B`, `R-G` or `RGB`, if it has just `count`.
bool spell(std::string_view text, std::size_t count, Names& names) {
  Names words;
  split(text, " ,;/|-()[]", words);
  if (words.size() != count) {
    Names letters;
    for (const std::string_view word : words) {
      const Names own = graphemes(word);
      if (own.size() * words.size() != count || is_hex_name(word)) return false;
      letters.insert(letters.end(), own.begin(), own.end());
    }
    words = std::move(letters);
  }
  names.insert(names.end(), words.begin(), words.end());
  return words.size() == count;
}

class Schema {
 public:
  Schema(const Tree& tree, Collector& collector)
      : tree_(tree), collector_(collector), levels_(tree.size()) {
    for (const std::string& key : tree.keys()) roles_.push_back(role_of(key));
    const bool shaped = std::ranges::find(roles_, Role::shape) != roles_.end();
    for (Node node = 0; shaped && node < tree.size(); ++node) {
      if (role(node) != Role::shape || !tree.is_text(node)) continue;
      const Shape shape = parse_shape(tree.text_of(node), "\"shape\"");
      if (collector.header().shape.value_or(shape) != shape) fail("the puzzles differ in shape");
      collector.header({.shape = shape});
    }
    width_ = collector.shape().face_count();
    for (Node node = tree.size(); node-- > 0;) {
      if (!tree.is_text(node)) levels_[node] = level_of(node);
    }
  }

  /// Reads a node that must hold one puzzle or several.
  void add_puzzles(Node node) {
    collector_.end_puzzle();
    const Nodes items = children(node);
    if (levels_[node] == Level::piece) return add_piece(node, 1);
    if (tree_.is_object(node)) return add_object(items);
    if (is_labeled(items)) return add_puzzles(items[1]);
    if (!any(items, Level::puzzles) || any(items, Level::piece)) return add_pieces(items);
    for (const Node item : items) {
      if (levels_[item] == Level::other && (tree_.is_text(item) || tree_.is_object(item)))
        fail("a list mixes puzzles with other values");
      add_puzzles(item);
    }
  }

  bool add_program(std::span<const std::size_t> lines) {
    Nodes kept;
    const Nodes items = children(0);
    const auto holds = [&](Node item) {
      return levels_[item] != Level::other &&
             (role(item) != Role::palette || !is_flat(children(item))) &&
             tree_.after(item) > item + 2;
    };
    std::ranges::copy_if(items, std::back_inserter(kept), holds);
    if (kept.empty()) return false;
    for (std::size_t at = 0; at < items.size(); ++at) {
      if (holds(items[at]) || role(items[at]) == Role::palette || take_header(items[at])) continue;
      if (const Names words = texts_under(items[at]); words.size() > 1)
        collector_.aside(words, lines[at]);
    }
    if (any(kept, Level::piece)) return add_pieces(kept), true;
    for (const Node item : kept) add_puzzles(item);
    return true;
  }

 private:
  enum class Level : std::uint8_t { other, piece, puzzles };

  [[noreturn]] void fail(std::string cause, std::size_t width = 0) const {
    throw Misfit{0, std::move(cause), collector_.faces(), true, width};
  }

  [[nodiscard]] Role role(Node node) const {
    return tree_.key_of(node) == 0 ? Role::unknown : roles_[tree_.key_of(node) - 1];
  }
  [[nodiscard]] Nodes children(Node node) const {
    Nodes items;
    items.reserve(2 * width_);
    for (Node item = node + 1, end = tree_.after(node); item < end; item = tree_.after(item))
      items.push_back(item);
    return items;
  }
  [[nodiscard]] Nodes with(const Nodes& items, Role wanted, Level level) const {
    Nodes found;
    std::ranges::copy_if(items, std::back_inserter(found),
                         [&](Node item) { return role(item) == wanted && levels_[item] == level; });
    return found;
  }
  [[nodiscard]] bool any(const Nodes& items, Level level) const {
    return std::ranges::any_of(items, [&](Node item) { return levels_[item] == level; });
  }
  [[nodiscard]] bool is_flat(const Nodes& items) const {
    return std::ranges::all_of(items, [&](Node item) { return tree_.is_text(item); });
  }
  /// As in `(1, [...])`.
  [[nodiscard]] bool is_labeled(const Nodes& items) const {
    return items.size() == 2 && tree_.is_text(items[0]) && levels_[items[1]] != Level::other;
  }
  [[nodiscard]] Names texts_under(Node node) const {
    Names texts;
    for (Node item = node; item < tree_.after(node); ++item) {
      if (tree_.is_text(item)) texts.push_back(tree_.text_of(item));
    }
    return texts;
  }

  /// Whether each item is a text that spells a piece. Just as many as a piece has faces could also
  /// be its colors, and count only if they are no numbers and have about as many colors as pieces.
  [[nodiscard]] bool spell_pieces(const Nodes& items) const {
    Names names;
    const auto spells = [&](Node item) {
      return tree_.is_text(item) && tree_.text_of(item).size() >= width_ &&
             (items.size() != width_ || !is_number(tree_.text_of(item))) &&
             spell(tree_.text_of(item), width_, names);
    };
    if (items.empty() || !std::ranges::all_of(items, spells)) return false;
    if (items.size() != width_) return true;
    const std::size_t colors = std::set(names.begin(), names.end()).size();
    return colors + 1 >= width_ && colors <= width_ + 2 &&
           !std::equal(names.begin() + width_, names.end(), names.begin());
  }

  /// The levels of its children are known.
  Level level_of(Node node) {
    const Nodes items = children(node);
    if (!tree_.is_object(node) && spell_pieces(items)) return Level::puzzles;
    if (gather(node, items)) return Level::piece;
    if (!tree_.is_object(node))
      return any(items, Level::piece) || any(items, Level::puzzles) ||
                     (items.size() > 1 && header_in(items[0]))
                 ? Level::puzzles
                 : Level::other;
    return lists_puzzles(items) || named_pieces(items).size() > 1 ? Level::puzzles : Level::other;
  }

  [[nodiscard]] bool lists_puzzles(const Nodes& members) const {
    return std::ranges::any_of(members, [&](Node member) {
      return !tree_.is_text(member) &&
             (role(member) <= Role::pieces ||
              (levels_[member] == Level::puzzles && role(member) != Role::skipped));
    });
  }

  /// The members under keys such as `cube1`, if any is a piece: lists and objects, or else texts.
  [[nodiscard]] Nodes named_pieces(const Nodes& members) const {
    Nodes nested;
    Nodes texts;
    for (const Node member : members) {
      if (role(member) == Role::unknown) (tree_.is_text(member) ? texts : nested).push_back(member);
    }
    if (any(nested, Level::piece)) return nested;
    return spell_pieces(texts) ? texts : Nodes();
  }

  /// Tells whether the node is a piece, and leaves its colors in `names_`.
  bool gather(Node node, const Nodes& items) {
    names_.clear();
    oriented_ = false;
    if (tree_.is_text(node)) return spell(tree_.text_of(node), width_, names_);
    if (tree_.is_object(node)) return gather_object(items);
    if (is_labeled(items))
      return levels_[items[1]] == Level::piece && gather(items[1], children(items[1]));
    return gather_list(items) && (!face_named(names_[0]) || !header_in(node));
  }

  bool gather_list(const Nodes& items) {
    const bool pairs = collector_.shape().is_cube() && items.size() == 3;
    if (!pairs && items.size() != width_ && items.size() != width_ + 1) return false;
    for (const Node item : items) {
      if (tree_.is_text(item) && !pairs) {
        names_.push_back(tree_.text_of(item));
      } else if (tree_.is_text(item)) {
        // A number of two digits is more likely a prism's color than a pair.
        const std::string_view text = tree_.text_of(item);
        if ((tree_.is_bare(item) && is_number(text)) || !spell(text, 2, names_)) return false;
      } else if (pairs && tree_.after(item) == item + 3 && tree_.is_text(item + 1)) {
        names_.insert(names_.end(), {tree_.text_of(item + 1), tree_.text_of(item + 2)});
      } else {
        return false;
      }
    }
    return names_.size() == width_ || ordinal(names_[0]).has_value();
  }

  bool gather_object(const Nodes& members) {
    if (gather_named_faces(members)) return true;
    for (const Node member : members) {
      const bool text = tree_.is_text(member);
      if (role(member) == Role::faces && (text || levels_[member] == Level::piece) &&
          gather(member, children(member)))
        return true;
    }
    if (lists_puzzles(members)) return false;
    Nodes pieces = named_pieces(members);
    for (const Role other : {Role::palette, Role::label}) {
      if (pieces.empty()) pieces = with(members, other, Level::piece);
    }
    if (!pieces.empty()) return pieces.size() == 1 && gather(pieces[0], children(pieces[0]));
    // As in `face1`, `face2`, ..., or `front_back`, `left_right`, `top_bottom`.
    const Nodes values = with(members, Role::unknown, Level::other);
    Names keys;
    for (const Node value : values)
      keys.emplace_back(
          tree_.key_of(value) == 0 ? "" : std::string_view(tree_.keys()[tree_.key_of(value) - 1]));
    names_.clear();
    return (count_up(keys) || (width_ == 6 && keys.size() == 3)) && gather_list(values) &&
           names_.size() == width_;
  }

  /// By the faces' names or all of their initials. A face that is absent stays empty.
  bool gather_named_faces(const Nodes& members) {
    const bool prism = !collector_.shape().is_cube();
    names_.assign(6, "");
    for (const bool initials : {false, true}) {
      std::size_t found = 0;
      for (const Node member : members) {
        if (!tree_.is_text(member) || tree_.key_of(member) == 0) continue;
        const std::size_t face =
            initials ? face_of_initial(tree_.keys()[tree_.key_of(member) - 1]).value_or(6)
                     : static_cast<std::size_t>(role(member));
        if (face >= 6) continue;
        if (!initials && !names_[face].empty())
          fail(fmt::format("an object names the face '{}' twice",
                           face_name(static_cast<std::uint8_t>(face))));
        names_[face] = tree_.text_of(member);
        ++found;
      }
      if (found < (initials ? 6 : 3)) continue;
      if (prism && (width_ != 4 || found != 4))
        fail("an object names the faces of a cube, but the shape is a prism");
      if (prism) names_ = {names_[0], names_[3], names_[1], names_[2]};
      oriented_ = !prism;
      return true;
    }
    return false;
  }

  std::optional<Header> header_in(Node node) {
    if (tree_.is_text(node) || tree_.is_object(node) || tree_.after(node) == node + 1)
      return std::nullopt;
    const Nodes items = children(node);
    const auto is_face = [&](Node item) {
      return face_named(tree_.text_of(item)) || noun_of(tree_.text_of(item)) == Noun::face;
    };
    if (!is_flat(items) || std::ranges::none_of(items, is_face)) return std::nullopt;
    return HeaderFinder().find(texts_under(node), 0, collector_.shape());
  }

  bool take_header(Node node) {
    auto header = header_in(node);
    if (header) collector_.header(std::move(*header));
    return header.has_value();
  }

  void take_order(Node member) {
    if (!tree_.is_text(member)) {
      const Names names = texts_under(member);
      auto header = HeaderFinder().find(names.empty() ? Names{""} : names, 0, collector_.shape());
      if (header) collector_.header(std::move(*header));
    } else if (!is_number(tree_.text_of(member))) {
      const FaceOrder order = parse_face_order(tree_.text_of(member), "the order");
      collector_.header({.shape = Shape::cube(), .order = {order.begin(), order.end()}});
    }
  }

  void add_object(const Nodes& members) {
    const Header outer = collector_.header();
    Nodes lists;
    Nodes columns(6);
    for (const Node member : members) {
      const Role own = role(member);
      if (own == Role::order || (own == Role::faces && levels_[member] == Level::other))
        take_order(member);
      if (tree_.is_text(member) && (own == Role::count || own == Role::pieces) &&
          is_number(tree_.text_of(member)))
        collector_.aside(texts_under(member), 0);
      if (tree_.is_text(member)) continue;
      if (own == Role::pieces) lists.push_back(member);
      if (own < Role::pieces) columns[static_cast<std::size_t>(own)] = member;
    }
    for (const Node member : lists.empty() ? members : Nodes()) {
      if (levels_[member] == Level::puzzles && role(member) != Role::skipped)
        lists.push_back(member);
    }
    for (const Node list : lists) add_puzzles(list);
    if (lists.empty() && std::ranges::count(columns, 0) < 4) {
      add_columns(columns);
    } else if (lists.empty()) {
      const Nodes pieces = named_pieces(members);
      const auto nested = std::ranges::find_if(members, [&](Node member) {
        return tree_.after(member) > member + 1 && !tree_.is_text(member + 1);
      });
      if (pieces.empty() && nested == members.end())
        fail(R"(it has no list of cubes; put one under the key "cubes")");
      add_pieces(pieces.empty() ? children(*nested) : pieces);
    }
    collector_.end_puzzle();
    collector_.header(outer);
  }

  /// A list for each face, with its color on each cube.
  void add_columns(const Nodes& columns) {
    std::vector<Nodes> lists;
    for (const Node column : columns) lists.push_back(column == 0 ? Nodes() : children(column));
    if (!collector_.shape().is_cube())
      fail("an object names the faces of a cube, but the shape is a prism");
    for (std::size_t cube = 0;
         std::ranges::any_of(lists, [&](const Nodes& list) { return cube < list.size(); });
         ++cube) {
      names_.clear();
      for (const Nodes& list : lists) {
        const bool aligned = cube < list.size() && cube < lists[0].size() &&
                             tree_.key_of(list[cube]) == tree_.key_of(lists[0][cube]);
        names_.push_back(aligned && tree_.is_text(list[cube]) ? tree_.text_of(list[cube]) : "");
      }
      collector_.oriented_piece(names_, 0);
    }
  }

  void add_pieces(const Nodes& items) {
    if (items.empty()) fail("a list of cubes is empty");
    if (is_flat(items) && !spell_pieces(items)) return add_run(items);
    if (std::ranges::all_of(items,
                            [&](Node item) {
                              return tree_.after(item) == item + 3 && levels_[item] == Level::other;
                            }) &&
        collector_.shape().is_cube())
      return add_run(items);
    for (std::size_t number = 0; const Node item : items) {
      if (levels_[item] == Level::piece || !take_header(item)) add_piece(item, ++number);
    }
  }

  /// The colors, or the pairs, of one piece after another.
  void add_run(const Nodes& items) {
    std::size_t count = 0;
    names_.clear();
    for (Node node = items.front(); node < tree_.after(items.back()); ++node) {
      if (!tree_.is_text(node)) continue;
      names_.push_back(tree_.text_of(node));
      if (++count % width_ == 0) collector_.piece(std::exchange(names_, {}), 0);
    }
    if (count % width_ == 0 && (!is_flat(items) || count == collector_.colors() * width_)) return;
    fail(
        fmt::format("the layout of this list of {} is unclear; give each {} a list of its own, or "
                    "write a {} a line",
                    count_of(count, "color"), collector_.noun(), collector_.noun()));
  }

  void add_piece(Node node, std::size_t number) {
    const Nodes items = children(node);
    const Header& header = collector_.header();
    if (!header.columns.empty() && !tree_.is_object(node) && items.size() == header.width &&
        is_flat(items)) {
      names_.clear();
      for (const std::size_t column : header.columns)
        names_.push_back(tree_.text_of(items[column]));
      return collector_.piece(names_, 0);
    }
    if ((!header.columns.empty() && !tree_.is_object(node)) || !gather(node, items)) {
      const std::size_t colors = texts_under(node).size();
      fail(fmt::format("{} {} has {}, where a list of {} colors{} is needed", collector_.noun(),
                       number, count_of(colors, "value"), width_,
                       collector_.shape().is_cube() ? ", three pairs or an object of faces" : ""),
           colors);
    }
    std::string_view label;
    for (const Node item : items) {
      if (tree_.is_text(item) && role(item) == Role::puzzle)
        collector_.puzzle_name(tree_.text_of(item));
      if (tree_.is_text(item) && role(item) == Role::label) label = tree_.text_of(item);
    }
    if (names_.size() > width_) return collector_.numbered_piece(names_, 0);
    oriented_ ? collector_.oriented_piece(names_, 0, label) : collector_.piece(names_, 0, label);
  }

  const Tree& tree_;
  Collector& collector_;
  std::size_t width_ = 0;
  std::vector<Role> roles_;
  std::vector<Level> levels_;
  Names names_;
  bool oriented_ = false;
};

}  // namespace

void read_tree(const Tree& tree, Collector& collector) {
  Schema(tree, collector).add_puzzles(0);
}

bool read_program(const Tree& tree, std::span<const std::size_t> lines, Collector& collector) {
  return Schema(tree, collector).add_program(lines);
}

}  // namespace insanity::reading
