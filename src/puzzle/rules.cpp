#include "puzzle/rules.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "insanity/error.hpp"
#include "puzzle/pieces.hpp"
#include "support/text.hpp"

namespace insanity {

Puzzle Puzzle::under(std::vector<Rule> rules) const {
  const auto sides = shape_.position_names().first(shape_.side_count());
  ColorFinder colors(*this);
  Puzzle ruled = *this;
  for (Rule& rule : rules) {
    const auto refusal = [&](const std::string& cause) {
      return InputError(fmt::format("the rule {} names no real {}", quote(describe(rule)), cause));
    };
    if (rule.piece >= cube_count())
      throw refusal(fmt::format("{}: they are 1 to {}", piece_name(*this), cube_count()));
    const auto side = std::ranges::find(sides, lowercase(rule.side));
    if (side == sides.end())
      throw refusal(fmt::format("side: they are {}", fmt::join(sides, ", ")));
    const std::optional<Color> color = colors.find(rule.color);
    if (!color) throw refusal("color of this puzzle");
    ruled.rules_.push_back({rule.piece, *side, color_name(*color), rule.required});
  }
  std::ranges::sort(ruled.rules_);
  ruled.rules_.erase(std::ranges::unique(ruled.rules_).begin(), ruled.rules_.end());
  return ruled;
}

std::span<const Rule> Puzzle::rules_of(std::size_t cube) const {
  return std::ranges::equal_range(rules_, cube, {}, &Rule::piece);
}

std::string describe(const Rule& rule) {
  return fmt::format("{} {}:{}={}", rule.required ? "require" : "forbid", rule.piece + 1, rule.side,
                     rule.color);
}

const Rule* broken_rule(const Puzzle& puzzle, std::size_t piece, Rotation rotation) {
  const auto names = puzzle.shape().position_names();
  for (const Rule& rule : puzzle.rules_of(piece)) {
    const Color shown =
        puzzle.color_at(piece, rotation, std::ranges::find(names, rule.side) - names.begin());
    if ((puzzle.color_name(shown) == rule.color) != rule.required) return &rule;
  }
  return nullptr;
}

RotationSet allowed_rotations(const Puzzle& puzzle, std::size_t piece) {
  RotationSet allowed = (RotationSet{1} << puzzle.shape().rotation_count()) - 1;
  if (puzzle.rules_of(piece).empty()) return allowed;
  for (std::size_t rotation = 0; rotation < puzzle.shape().rotation_count(); ++rotation) {
    if (broken_rule(puzzle, piece, static_cast<Rotation>(rotation)) != nullptr)
      allowed ^= RotationSet{1} << rotation;
  }
  return allowed;
}

std::optional<Refutation> refute_by_rules(const Puzzle& puzzle) {
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> showing;
  for (const Rule& rule : puzzle.rules()) {
    if (allowed_rotations(puzzle, rule.piece) == 0)
      return Refutation{RuleClash{{rule.piece}, rule}};
    if (!rule.required) continue;
    const auto [other, first] = showing.try_emplace({rule.side, rule.color}, rule.piece);
    if (!first) return Refutation{RuleClash{{other->second, rule.piece}, rule}};
  }
  return std::nullopt;
}

void refuse_rules(const Puzzle& puzzle, std::string_view what) {
  if (puzzle.ruled()) throw InputError(fmt::format("{} takes only a puzzle without rules", what));
}

}  // namespace insanity
