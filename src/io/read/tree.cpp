#include "io/read/tree.hpp"

#include <istream>
#include <nlohmann/json.hpp>

namespace insanity::reading {
namespace {

using Json = nlohmann::json;

/// It is also the parser's input, and so knows the line that the parser is on.
class TreeBuilder final : public Json::json_sax_t, public std::streambuf {
 public:
  TreeBuilder(Tree& tree, std::string& text) : tree_(tree), counted_(text.data()) {
    setg(text.data(), text.data(), text.data() + text.size());
  }

  bool null() override { return add(""); }
  bool boolean(bool /*truth*/) override { return add(""); }
  bool number_integer(std::int64_t number) override { return add(std::to_string(number)); }
  bool number_unsigned(std::uint64_t number) override { return add(std::to_string(number)); }
  bool number_float(double /*number*/, const std::string& text) override { return add(text); }
  bool string(std::string& text) override {
    std::ranges::replace(text, '\0', '\1');  // It stays a control code, and ends no text.
    return add(trimmed(text, " "));
  }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }
  bool key(std::string& name) override {
    key_ = tree_.keys.intern(name) + 1;
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return add("", Tree::object); }
  bool start_array(std::size_t /*size*/) override { return add("", Tree::list); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    tree_.nodes[open_.back()].place = static_cast<Tree::Node>(tree_.nodes.size());
    open_.pop_back();
    return true;
  }
  bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    if (gptr() == egptr()) throw Misfit{line(), "the JSON is not whole; is the file cut short?"};
    throw Misfit{line(), "this is not JSON, at " + quote({gptr() - 1, egptr()})};
  }

 private:
  std::uint32_t line() {
    for (; counted_ + 1 < gptr(); ++counted_)
      line_ += *counted_ == '\n' || (*counted_ == '\r' && counted_[1] != '\n') ? 1 : 0;
    return line_;
  }
  bool add(std::string_view text, Tree::Kind kind = Tree::value) {
    constexpr std::size_t max_depth = 32;  // Reading the tree recurses.
    if (open_.size() > max_depth + 1) throw Misfit{line(), "JSON is nested more than 32 deep"};
    if (kind != Tree::value) open_.push_back(tree_.nodes.size());
    tree_.nodes.push_back({kind, std::exchange(key_, 0) & 0x3fffffff,
                           static_cast<std::uint32_t>(tree_.texts.size()), line()});
    if (kind == Tree::value) tree_.texts.append(text).push_back('\0');
    return true;
  }

  Tree& tree_;
  const char* counted_;
  std::uint32_t key_ = 0, line_ = 1;
  std::vector<std::size_t> open_;
};

}  // namespace

Tree::Tree(std::string text) {
  TreeBuilder builder(*this, text);
  std::istream in(&builder);
  builder.start_array(0);
  while (!(in >> std::ws).eof())
    Json::sax_parse(in, &builder, Json::input_format_t::json, false, true);
  builder.end_array();
}

std::vector<Tree::Node> Tree::children(Node node) const {
  std::vector<Node> items;
  for (Node item = node + 1; item < after(node); item = after(item)) items.push_back(item);
  return items;
}

Texts Tree::texts_under(Node node) const {
  Texts all;
  for (Node item = node; item < after(node); ++item) {
    if (is_value(item)) all.push_back(text(item));
  }
  return all;
}

bool is_json(std::string_view text) {
  while ((text = trimmed(text, " \t\r\n")).starts_with("//"))
    text.remove_prefix(std::min(text.find('\n'), text.size()));
  if (!text.starts_with('[') && !text.starts_with('{')) return false;
  // `[r g b]`, `{r, g, b}` and `[1 2 3]` are rows in brackets.
  const std::size_t first = std::min(text.find_first_not_of("[{ \t\r\n"), text.size());
  const std::size_t end = text.find_first_not_of("0123456789.-", first);
  return end > text.size() || text[first] == '"' || text[end] == ']' || text[end] == '}' ||
         (text[0] == '[' && end > first && (text[end] == ',' || text[end] < '\x0e'));
}

}  // namespace insanity::reading
