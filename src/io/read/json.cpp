#include <fmt/format.h>

#include "io/read/tree.hpp"

// Finds the puzzles in JSON, by the schema of docs/formats.md.
namespace insanity::reading {
namespace {

using Node = Tree::Node;
using Nodes = std::vector<Node>;

constexpr std::string_view list_keys = "cubes prisms pieces blocks data rows puzzles";

class Schema {
 public:
  Schema(const Tree& tree, Collector& collector) : tree_(tree), collector_(collector) {}

  /// Reads a node that holds one puzzle or several.
  void add_puzzles(Node node) {
    const Nodes items = tree_.children(node);
    if (items.empty()) throw Misfit{line(node), "there are no cubes in it"};
    if (tree_.is_object(node)) {
      add_object(items);
    } else if (std::ranges::all_of(items, [&](Node item) { return holds(item); })) {
      add_each(items);
    } else {
      for (const Node item : items) add_piece(item, item == items[0]);
    }
  }

 private:
  [[nodiscard]] std::size_t line(Node node) const { return tree_.nodes[node].line; }
  [[nodiscard]] std::size_t width() const { return collector_.shape().face_count(); }
  [[nodiscard]] bool has_key(Node node, std::string_view keys) const {
    return is_any_of(tree_.key(node), keys);
  }
  [[nodiscard]] bool spells(Node node) const {
    Texts names;
    Style style;
    return !is_number(tree_.text(node)) && spell(tree_.text(node), width(), names, style);
  }

  /// An object's keys are its header. Those of the objects in a list are nearly always the same.
  const std::optional<Header>& header_of_keys(const Nodes& members) {
    const auto key = [&](Node member) { return tree_.key(member); };
    if (std::ranges::equal(members, keys_, {}, key)) return keyed_;
    keys_.resize(members.size());
    std::ranges::transform(members, keys_.begin(), key);
    return keyed_ = header_of_words(keys_, line(members[0]), collector_.shape());
  }

  /// The member that has the colors of a piece such as `{"id": 1, "faces": "RGBWRR"}`, or 0.
  [[nodiscard]] Node colors_among(const Nodes& members) const {
    Node found = 0;
    for (const Node member : members) {
      if (!tree_.is_value(member) && has_key(member, list_keys)) return 0;
      if (has_key(member, "faces sides colors") && (!tree_.is_value(member) || spells(member)))
        found = member;
    }
    return found;
  }

  /// Whether a node holds pieces or puzzles. Any other is a piece, if perhaps a broken one.
  bool holds(Node node) {
    const Nodes items = tree_.children(node);
    if (items.empty()) return false;
    if (tree_.is_object(node)) {
      const auto& header = header_of_keys(items);
      return header ? !tree_.is_value(items[header->columns[0]]) : colors_among(items) == 0;
    }
    const bool paired = !tree_.is_object(items[0]) && tree_.after(items[0]) == items[0] + 3;
    if (!tree_.is_value(items[0])) return !paired || holds(items[0]);
    return items.size() != width() && std::ranges::all_of(items, [&](Node i) { return spells(i); });
  }

  void add_each(const Nodes& holders) {
    for (const Node holder : holders) {
      if (holders.size() > 1) collector_.title(tree_.key(holder));
      add_puzzles(holder);
    }
  }

  void add_piece(Node node, bool may_head) {
    if (tree_.is_object(node) && tree_.after(node) > node + 1) return add_keyed(node);
    Texts names = tree_.texts_under(node);
    auto heading = may_head ? header_of_words(names, line(node), collector_.shape()) : std::nullopt;
    if (heading) return collector_.header(std::move(*heading));
    const Header& header = collector_.header();
    const std::size_t count = names.size();
    if (header.width > width()) return collector_.row(names, line(node), header);
    Style style{.numbered = count == width() + 1 && is_number(names[0]),
                .paired = count == 3 && width() == 6};
    if (style.numbered)
      return collector_.piece(Words(names).subspan(1), line(node), style, names[0]);
    const auto adds = [&](auto text) { return spell(text, width() / count, names, style); };
    const bool spelled = tree_.is_value(node) || style.paired;
    if (spelled ? !std::ranges::all_of(std::exchange(names, {}), adds) : count != width())
      throw collector_.wrong_width(tree_.is_value(node) ? names.size() : count, line(node));
    collector_.piece(names, line(node), style);
  }

  void add_keyed(Node node) {
    const Nodes members = tree_.children(node);
    Texts cells;
    for (const Node member : members) cells.push_back(tree_.text(member));
    if (const auto& header = header_of_keys(members))
      return collector_.row(cells, line(node), *header);
    for (const Node member : members) {
      refuse_meaningful(tree_.key(member), line(member));
      if (has_key(member, "order puzzle set")) refuse(member, "is not read in a piece");
    }
    if (colors_among(members) == 0) throw collector_.wrong_width(0, line(node));
    add_piece(colors_among(members), false);
  }

  [[noreturn]] void refuse(Node member, std::string_view cause) const {
    throw Misfit{line(member), fmt::format("the key {} {}", quote(tree_.key(member)), cause)};
  }

  /// Takes what a member says about its puzzle, and tells whether that is all there is to it.
  bool heed(Node member) {
    const std::string_view text = tree_.text(member);
    const std::string place = fmt::format("the key {}", quote(tree_.key(member)));
    if (has_key(member, "shape")) return true;
    refuse_meaningful(tree_.key(member), line(member));
    if ((has_key(member, "prisms") || text == "prism") && collector_.shape().is_cube())
      refuse(member, R"(needs the key "shape" or )" + mention("shape", "prism:K"));
    if (is_number(text) && has_key(member, "sides faces")) {
      if (text != std::to_string(width())) refuse(member, "does not fit the shape");
    } else if (has_key(member, "faces order columns face_order faceorder layout")) {
      const Texts names = tree_.texts_under(member);
      auto header = header_of_words(names, line(member), collector_.shape());
      if (!header && names.size() == 1) {
        const FaceOrder order = parse_face_order(names[0], place);
        header = Header{line(member), std::nullopt, {order.begin(), order.end()}};
      }
      if (!header && !count_up(names)) refuse(member, "names no faces");
      if (header) collector_.header(std::move(*header));
    }
    if (is_number(text) && has_key(member, "n count cubes prisms"))
      collector_.aside(text, line(member));
    if (has_key(member, "name title label")) collector_.title(text);
    return tree_.is_value(member) || has_key(member, "faces order columns face_order faceorder");
  }

  void add_object(Nodes members) {
    if (const auto header = header_of_keys(members)) return add_columns(members, *header);
    const Header outer = collector_.header();
    const std::size_t start = line(members[0]);
    for (const Node member : members) {
      if (has_key(member, "shape"))
        collector_.header({line(member), parse_shape(tree_.text(member), "the key 'shape'")});
      if (has_key(member, "id")) collector_.title(tree_.text(member));
    }
    std::erase_if(members, [&](Node member) { return heed(member); });
    // Without a key such as `cubes`, each member that is large enough must hold a puzzle.
    const bool listed = std::ranges::any_of(members, [&](Node m) { return has_key(m, list_keys); });
    std::erase_if(members, [&](Node member) {
      const std::size_t size = tree_.after(member) - member - 1;
      const bool small = size < width() && size == tree_.children(member).size();
      return listed ? !has_key(member, list_keys) : small && (size == 0 || !spells(member + 1));
    });
    if (members.empty() || (!listed && !holds(members[0])))
      throw Misfit{start, R"(this has no list of cubes; give one the key "cubes")"};
    add_each(members);
    collector_.header(outer);
  }

  /// A list or an object for each face, with its color on each cube.
  void add_columns(const Nodes& members, const Header& header) {
    std::vector<Nodes> lists;
    for (const Node member : members) lists.push_back(tree_.children(member));
    const Nodes& longest = *std::ranges::max_element(lists, {}, std::ranges::size);
    for (std::size_t cube = 0; cube < longest.size(); ++cube) {
      Texts cells;
      for (const Nodes& list : lists) {
        const bool aligned =
            cube < list.size() && tree_.key(list[cube]) == tree_.key(longest[cube]);
        cells.push_back(aligned ? tree_.text(list[cube]) : "");
      }
      collector_.row(cells, line(longest[cube]), header);
    }
  }

  const Tree& tree_;
  Collector& collector_;
  Texts keys_;
  std::optional<Header> keyed_;
};

}  // namespace

void read_json(std::string text, Collector& collector) {
  const Tree tree(std::move(text));
  Schema(tree, collector).add_puzzles(0);
}

}  // namespace insanity::reading
