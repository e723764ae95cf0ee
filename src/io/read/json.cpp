#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/read/readers.hpp"
#include "support/text.hpp"

namespace insanity::reading {
namespace {

using Json = nlohmann::json;

class TreeBuilder final : public Json::json_sax_t {
 public:
  explicit TreeBuilder(Tree& tree) : tree_(tree) {}

  bool null() override { return add("null"); }
  bool boolean(bool /*truth*/) override { return add("null"); }
  bool number_integer(std::int64_t number) override { return add(std::to_string(number)); }
  bool number_unsigned(std::uint64_t number) override { return add(std::to_string(number)); }
  bool number_float(double /*number*/, const std::string& text) override { return add(text); }
  bool string(std::string& text) override {
    std::ranges::replace(text, '\0', '\1');  // It stays a control code, and ends no text.
    return tree_.text(trimmed(text, " "), false), true;
  }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }
  bool key(std::string& name) override { return tree_.key(name), true; }
  bool start_object(std::size_t /*size*/) override { return tree_.open(), true; }
  bool start_array(std::size_t /*size*/) override { return tree_.open(), true; }
  bool end_object() override { return tree_.close(), true; }
  bool end_array() override { return tree_.close(), true; }
  bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    return false;
  }

 private:
  bool add(std::string_view text) { return tree_.text(text, true), true; }

  Tree& tree_;
};

bool add_value(std::string_view text, Tree& tree) {
  TreeBuilder builder(tree);
  return text.find_first_of("[{") == 0 && Json::sax_parse(text, &builder);
}

}  // namespace

std::optional<Tree> parse_json(std::string_view text) {
  text = trimmed(text, " \t\r\n");
  if (Tree tree; add_value(text, tree)) return tree;
  Tree tree;
  tree.open();
  for (Lines lines(text); const auto line = lines.next();) {
    if (!add_value(trimmed(*line, " \t"), tree)) return std::nullopt;
  }
  tree.close();
  return text.empty() ? std::nullopt : std::optional(std::move(tree));
}

}  // namespace insanity::reading
