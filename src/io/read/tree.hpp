#pragma once

#include <deque>

#include "io/read/collector.hpp"
#include "support/interner.hpp"

namespace insanity::reading {

/// Nested lists, objects and texts, from JSON or from the brackets of a program. A node takes eight
/// bytes, so that a million cubes fit. Nodes are numbered from 0, each before its children.
class Tree {
 public:
  using Node = std::uint32_t;
  static constexpr std::size_t max_depth = 32;

  /// Gives the next node a key, which makes its parent an object.
  void key(std::string_view name) { key_ = keys_.intern(name) + 1; }
  /// A `bare` one had no quotes.
  void text(std::string_view text, bool bare) {
    add(false, texts_.size());
    nodes_.back().flag = bare ? 1 : 0;
    texts_.append(text).push_back('\0');
  }
  /// The brackets of a `call` make no list if they hold just one value, as in `Cube([...])`.
  void open(bool call = false) {
    if (open_.size() > max_depth) throw Misfit{0, "brackets are nested more than 32 deep", 0, true};
    add(true, 0);
    open_.emplace_back(size() - 1, call);
  }
  void close() {
    const auto [node, call] = open_.back();
    open_.pop_back();
    nodes_[node].place = size();
    if (!call || node + 1 == size() || after(node + 1) != size()) return;
    nodes_[node + 1].key = nodes_[node].key;
    nodes_.erase(nodes_.begin() + node);
    for (Node moved = node; moved < size(); ++moved) nodes_[moved].place -= nodes_[moved].nests;
  }

  [[nodiscard]] Node size() const { return static_cast<Node>(nodes_.size()); }
  [[nodiscard]] bool is_text(Node node) const { return nodes_[node].nests == 0; }
  [[nodiscard]] bool is_object(Node node) const { return !is_text(node) && nodes_[node].flag != 0; }
  [[nodiscard]] bool is_bare(Node node) const { return is_text(node) && nodes_[node].flag != 0; }
  [[nodiscard]] std::string_view text_of(Node node) const { return &texts_[nodes_[node].place]; }
  /// The node after this one and its descendants.
  [[nodiscard]] Node after(Node node) const {
    return is_text(node) ? node + 1 : nodes_[node].place;
  }
  /// An index from 1 into `keys`, or 0 if it has none.
  [[nodiscard]] std::size_t key_of(Node node) const { return nodes_[node].key; }
  [[nodiscard]] const std::vector<std::string>& keys() const { return keys_.names(); }

 private:
  struct Entry {
    std::uint32_t nests : 1;
    /// Whether a text is bare, or what nests is an object.
    std::uint32_t flag : 1;
    std::uint32_t key : 30;
    /// Where its text starts, or its descendants end.
    std::uint32_t place;
  };

  void add(bool nests, std::size_t place) {
    if (key_ != 0) nodes_[open_.back().first].flag = 1;
    nodes_.push_back({nests ? 1U : 0U, 0, std::exchange(key_, 0) & 0x3fffffff,
                      static_cast<std::uint32_t>(place)});
  }

  std::deque<Entry> nodes_;
  std::string texts_;
  Interner keys_;
  std::uint32_t key_ = 0;
  std::vector<std::pair<Node, bool>> open_;
};

/// Gives the collector the puzzles under node 0, by the schema of docs/formats.md.
void read_tree(const Tree& tree, Collector& collector);

/// The same for a program, where node 0 lists the outermost brackets. Those that hold no pieces are
/// asides, on these `lines`. Tells whether any do hold pieces.
bool read_program(const Tree& tree, std::span<const std::size_t> lines, Collector& collector);

}  // namespace insanity::reading
