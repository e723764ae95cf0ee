#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <unordered_map>
#include <utility>

#include "insanity/error.hpp"
#include "make/reductions/gadgets.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

struct Item {
  /// A secondary item may also stay uncovered.
  bool secondary = false;
  std::vector<std::size_t> sets{};
};

using Words = std::vector<std::string_view>;

/// Whether a word in no set is more likely a label or a mark, as in `items a b` or `# a b`. As an
/// item it would leave the problem without a cover.
bool is_label(std::string_view word) {
  constexpr std::array labels{"items", "elements", "columns", "universe", "primary", "secondary"};
  const auto is_mark = [](unsigned char c) { return std::ispunct(c) != 0; };
  return is_mark(word.front()) || is_mark(word.back()) ||
         std::ranges::count(labels, lowercase(word)) > 0;
}

class ExactCover : public SourceProblem {
 public:
  ExactCover(std::string_view text, std::string source) : source_(std::move(source)) {
    Words words;
    Words names;
    Numbers numbers;
    std::size_t first_line = 1;
    bool full_rows = true;
    for (Lines lines(text); const auto line = lines.next();) {
      line_ = lines.number();
      split(*line, " \t", words);
      words.erase(std::ranges::find_if(words, [](auto word) { return word.starts_with("//"); }),
                  words.end());
      if (words.empty() || words.front().starts_with('|')) continue;
      if (words.back().ends_with('\\'))
        fail(words.back(), "ends the line, but a backslash does not continue one");
      if (items_.empty()) {
        read_items(names = words, numbers);
        first_line = line_;
      } else {
        read_set(words, numbers);
        full_rows = full_rows && words.size() == names.size();
      }
    }
    line_ = first_line;
    if (set_count_ == 0) fail("this is no list of items with sets below it");
    const auto is_binary = [](auto name) { return name.find_first_not_of("01") > name.size(); };
    if (full_rows && std::ranges::all_of(names, is_binary)) fail("this may be a 0/1 matrix");
    for (const std::string_view name : names) {
      if (name != "|" && items_[numbers.at(name)].sets.empty() && is_label(name))
        fail(name, "is in no set, and may be a label and not an item");
    }
  }

  std::vector<Term> build(Gadgets& gadgets) const override {
    std::vector<Term> sets(set_count_);
    for (std::size_t set = 0; set < sets.size(); ++set)
      sets[set] = gadgets.add_variable(fmt::format("set{}", set + 1));
    for (std::size_t number = 1; const Item& item : items_) {
      const std::string name = fmt::format("item{}", number++);
      std::vector<Term> terms(item.sets.size());
      std::ranges::transform(item.sets, terms.begin(), [&](std::size_t set) { return sets[set]; });
      if (item.secondary) terms.push_back(gadgets.add_variable(name + ".uncovered"));
      // Next to true, two of four means one of the other three.
      gadgets.require_chain(std::move(terms), ~Gadgets::false_term, name);
    }
    return sets;
  }

  [[nodiscard]] std::optional<std::string> find_fault(
      const std::vector<bool>& values) const override {
    for (std::size_t index = 0; index < items_.size(); ++index) {
      const auto covers =
          std::ranges::count_if(items_[index].sets, [&](std::size_t set) { return values[set]; });
      if (covers > 1 || (covers == 0 && !items_[index].secondary)) {
        return fmt::format("item {} is covered {} times", index + 1, covers);
      }
    }
    return std::nullopt;
  }

 private:
  using Numbers = std::unordered_map<std::string_view, std::size_t>;

  [[noreturn]] void fail(std::string_view cause) const {
    constexpr std::string_view advice =
        "; write a line of items, and then each set on a line, with blanks between names";
    throw InputError(source_, std::string(cause).append(advice), line_);
  }

  [[noreturn]] void fail(std::string_view word, std::string_view cause) const {
    fail(fmt::format("{} {}", quote(word), cause));
  }

  void read_items(const Words& words, Numbers& numbers) {
    if (words.size() > 1 && words[0] == "p" && words[1] == "cnf") fail("this is a CNF in DIMACS");
    bool secondary = false;
    for (const std::string_view word : words) {
      if (word == "|" && !std::exchange(secondary, true)) continue;
      if (word != "|" && word.find('|') != std::string_view::npos)
        fail(word, "has a multiplicity, and multiplicities are not supported");
      if (!is_printable(word) || word.find_first_of("|:") != std::string_view::npos)
        fail(word, "cannot name an item, since it has '|', ':' or a control code");
      if (word.find_first_of("[{\"") == 0 || word.ends_with(',') || word.ends_with(';'))
        fail(word, "is part of JSON, CSV or a program, so this is no list of items");
      if (!numbers.emplace(word, items_.size()).second) fail(word, "is listed twice");
      items_.push_back({.secondary = secondary});
    }
  }

  void read_set(const Words& words, const Numbers& numbers) {
    for (const std::string_view word : words) {
      if (word.find(':') != std::string_view::npos)
        fail(word, "has a color, and colored items are not supported");
      const auto number = numbers.find(word);
      if (number == numbers.end()) fail(word, "is not among the items on the first line");
      std::vector<std::size_t>& sets = items_[number->second].sets;
      if (!sets.empty() && sets.back() == set_count_) fail(word, "is in this set twice");
      sets.push_back(set_count_);
    }
    ++set_count_;
  }

  std::string source_;
  std::size_t line_ = 0;
  std::vector<Item> items_;
  std::size_t set_count_ = 0;
};

}  // namespace

std::unique_ptr<SourceProblem> parse_exact_cover(std::string_view text, const std::string& source) {
  return std::make_unique<ExactCover>(text, source);
}

}  // namespace insanity
