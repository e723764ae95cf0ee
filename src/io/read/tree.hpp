#pragma once

#include <deque>

#include "io/read/collector.hpp"

namespace insanity::reading {

/// JSON's lists, objects and values, all as text. Nodes are numbered from 0, each before its
/// children. Node 0 lists the values of the file, of which JSON Lines have several.
struct Tree {
  using Node = std::uint32_t;
  enum Kind : std::uint8_t { value, list, object };
  /// Small, so that a million cubes fit.
  struct Entry {
    Kind kind : 2;
    std::uint32_t key : 30;  ///< An index from 1 into `keys`, or 0 if it has none.
    std::uint32_t place;     ///< Where its text starts in `texts`, or where its descendants end.
    std::uint32_t line;
  };

  std::deque<Entry> nodes;
  std::string texts;
  Interner keys;

  /// Throws `Misfit`.
  explicit Tree(std::string text);

  [[nodiscard]] bool is_value(Node node) const { return nodes[node].kind == value; }
  [[nodiscard]] bool is_object(Node node) const { return nodes[node].kind == object; }
  /// Empty for a list, an object, null or a boolean.
  [[nodiscard]] std::string_view text(Node node) const {
    return is_value(node) ? &texts[nodes[node].place] : "";
  }
  [[nodiscard]] std::string_view key(Node node) const {
    return nodes[node].key == 0 ? "" : std::string_view(keys.names()[nodes[node].key - 1]);
  }
  /// The node after this one and its descendants.
  [[nodiscard]] Node after(Node node) const {
    return is_value(node) ? node + 1 : nodes[node].place;
  }
  [[nodiscard]] std::vector<Node> children(Node node) const;
  [[nodiscard]] Texts texts_under(Node node) const;
};

}  // namespace insanity::reading
