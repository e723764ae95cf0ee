#include "proof/vipr/derivation.hpp"

#include <algorithm>
#include <cerrno>
#include <numeric>

#include "insanity/error.hpp"
#include "puzzle/rules.hpp"

// The constraints are numbered: x >= 0 for each variable, the equation of each piece, `once` for
// each color and side, and then those that are derived.
namespace insanity::vipr {
namespace {

bool has(Mask mask, std::size_t rotation) {
  return ((mask >> rotation) & 1) != 0;
}

std::int64_t right_side(const Sum& sum) {
  std::int64_t total = 0;
  for (const auto& [inequality, multiplier] : sum) total += multiplier * inequality->most;
  return total;
}

}  // namespace

Derivation::Derivation(const Puzzle& puzzle)
    : puzzle_(puzzle),
      sides_(puzzle.shape().side_count()),
      rotations_(puzzle.shape().rotation_count()),
      variables_(puzzle.cube_count() * rotations_),
      model_(puzzle.color_count() * sides_),
      pieces_(puzzle.cube_count(), {.left = (Mask{1} << rotations_) - 1}),
      file_(folder_.file("derivations"), std::ios::in | std::ios::out | std::ios::trunc) {
  refuse_rules(puzzle, "the translation to VIPR");
  for (std::size_t variable = 0; variable < variables_; ++variable) {
    for (std::size_t side = 0; side < sides_; ++side) {
      const std::size_t piece = variable / rotations_;
      const auto rotation = static_cast<Rotation>(variable % rotations_);
      auto& terms =
          model_[(puzzle.color_at(piece, rotation, proof::position_of(puzzle.shape(), side)) *
                  sides_) +
                 side]
              .terms[piece];
      terms.resize(rotations_);
      terms[rotation] = 1;
    }
  }
  next_index_ = variables_ + pieces_.size();
  for (Inequality& inequality : model_) {
    inequality.index = next_index_++;
    inequality.most = 1;
  }
  first_derived_ = next_index_;
}

Terms Derivation::indicator(std::size_t piece, Mask mask) const {
  std::vector<std::int64_t> values(rotations_);
  for (std::size_t rotation = 0; rotation < rotations_; ++rotation)
    values[rotation] = has(mask, rotation) ? 1 : 0;
  return {{piece, std::move(values)}};
}

std::array<Inequality, 2> Derivation::assume(std::size_t piece, Mask mask) {
  // Both are stated on the variables of the mask, of which there is at least one.
  std::array<Inequality, 2> both{{{.terms = indicator(piece, mask), .most = -1, .sign = -1},
                                  {.terms = indicator(piece, mask)}}};
  both[0].index = begin_constraint("G", 1, both[1].terms);
  text_ << " { asm } -1\n";
  both[1].index = begin_constraint("L", 0, both[1].terms);
  text_ << " { asm } -1\n";
  for (std::int64_t& value : both[0].terms[piece]) value = -value;
  return both;
}

std::size_t Derivation::unsplit(const std::array<Inequality, 2>& assumptions, std::size_t first,
                                std::size_t second) {
  const std::size_t index = begin_constraint("L", -1, {});
  text_ << " { uns " << first << " " << assumptions[0].index << " " << second << " "
        << assumptions[1].index << " } -1\n";
  return index;
}

/// The sum's left side, less `scale` times the target.
Terms Derivation::excess(const Sum& sum, const Terms& target, std::int64_t scale) const {
  Terms total;
  const auto add = [&](const Terms& terms, std::int64_t multiplier) {
    for (const auto& [piece, values] : terms) {
      std::vector<std::int64_t>& own = total[piece];
      own.resize(rotations_);
      for (std::size_t rotation = 0; rotation < rotations_; ++rotation)
        own[rotation] += multiplier * values[rotation];
    }
  };
  for (const auto& [inequality, multiplier] : sum) add(inequality->terms, multiplier);
  add(target, -scale);
  return total;
}

std::int64_t Derivation::least_left(std::size_t piece,
                                    const std::vector<std::int64_t>& values) const {
  std::int64_t least = INT64_MAX;
  for (std::size_t rotation = 0; rotation < rotations_; ++rotation) {
    if (has(left(piece), rotation)) least = std::min(least, values[rotation]);
  }
  return least;
}

std::int64_t Derivation::bound(const Sum& sum, const Terms& target) const {
  std::int64_t most = right_side(sum);
  for (const auto& [piece, values] : excess(sum, target, 1)) most -= least_left(piece, values);
  return most;
}

// Each piece's excess is cancelled exactly: its least by the piece's equation, what is then still
// negative by the constraint on its lost rotations, and the rest by x >= 0.
Inequality Derivation::derive(const Sum& sum, Terms target, std::int64_t divisor) {
  std::map<std::size_t, std::int64_t> multipliers;
  const auto use = [&](std::size_t index, std::int64_t multiplier) {
    if (multiplier != 0) multipliers[index] += multiplier;
  };
  for (const auto& [inequality, multiplier] : sum)
    use(inequality->index, inequality->sign * multiplier);
  std::int64_t most = right_side(sum);
  for (const auto& [piece, values] : excess(sum, target, divisor)) {
    const std::int64_t least = least_left(piece, values);
    const std::int64_t lift = least - std::ranges::min(values);
    most -= least;
    use(variables_ + piece, -least);
    use(pieces_[piece].lost, lift);
    for (std::size_t rotation = 0; rotation < rotations_; ++rotation)
      use((piece * rotations_) + rotation,
          least - values[rotation] - (has(left(piece), rotation) ? 0 : lift));
  }
  most = (most / divisor) - (most % divisor < 0 ? 1 : 0);
  const std::size_t index = begin_constraint("L", most, target);
  text_ << (divisor == 1 ? " { lin " : " { rnd ") << multipliers.size();
  for (const auto& [used, multiplier] : multipliers) {
    // viprchk takes a fraction as it is written, and miscalculates unless it is in lowest terms.
    const std::int64_t common = std::gcd(multiplier, divisor);
    text_ << " " << used << " " << multiplier / common;
    if (divisor != common) text_ << "/" << divisor / common;
  }
  text_ << " } -1\n";
  return {.index = index, .terms = std::move(target), .most = most};
}

void Derivation::apply(const Sum& sum) {
  if (absurdity_) return;
  const std::int64_t gap = bound(sum, {});
  if (gap < 0) {
    absurdity_ = derive(sum, {}).index;
    return;
  }
  Terms barred;
  for (const auto& [piece, values] : excess(sum, {}, 1)) {
    const std::int64_t least = least_left(piece, values);
    Mask mask = 0;
    for (std::size_t rotation = 0; rotation < rotations_; ++rotation)
      mask |= values[rotation] - least > gap ? Mask{1} << rotation : 0;
    if ((mask & left(piece)) != 0) barred.merge(indicator(piece, mask | ~left(piece)));
  }
  if (!barred.empty()) take_away(derive(sum, std::move(barred), gap + 1));
}

/// Halves the constraint until each piece has its own. One piece at a time would be quadratic.
void Derivation::take_away(const Inequality& none_of) {
  if (none_of.terms.size() > 1) {
    const auto middle = std::next(none_of.terms.begin(), std::ssize(none_of.terms) / 2);
    take_away(derive({{&none_of, 1}}, Terms(none_of.terms.begin(), middle)));
    take_away(derive({{&none_of, 1}}, Terms(middle, none_of.terms.end())));
    return;
  }
  const auto& [piece, values] = *none_of.terms.begin();
  changes_.emplace_back(piece, pieces_[piece]);
  for (std::size_t rotation = 0; rotation < rotations_; ++rotation) {
    if (values[rotation] != 0) pieces_[piece].left &= ~(Mask{1} << rotation);
  }
  pieces_[piece].lost = none_of.index;
}

void Derivation::undo(Mark mark) {
  for (; changes_.size() > mark.changes; changes_.pop_back())
    pieces_[changes_.back().first] = changes_.back().second;
  absurdity_ = mark.absurdity;
}

std::size_t Derivation::begin_constraint(std::string_view sense, std::int64_t side,
                                         const Terms& terms) {
  text_ << "d" << next_index_ << " " << sense << " " << side;
  write_terms(text_, terms);
  return next_index_++;
}

void Derivation::write_terms(TextWriter& text, const Terms& terms) const {
  std::size_t count = 0;
  for (const auto& [piece, values] : terms) count += rotations_ - std::ranges::count(values, 0);
  text << " " << count;
  for (const auto& [piece, values] : terms) {
    for (std::size_t rotation = 0; rotation < rotations_; ++rotation) {
      if (values[rotation] != 0)
        text << " " << (piece * rotations_) + rotation << " " << values[rotation];
    }
  }
}

void Derivation::write_model(TextWriter& text) const {
  const auto positions = puzzle_.shape().position_names();
  text << "% The puzzle " << puzzle_hash(puzzle_) << ", of the shape " << puzzle_.shape().name()
       << ", has no tower.\n"
       << "% The variable pP_rR_A_B_... is 1 if piece P has rotation R, which puts the colors A, "
          "B, ... on its sides in order.\n"
       << "% Each piece has one rotation, and each color is on each side at most once.\n";
  for (Color color = 0; color < puzzle_.color_count(); ++color)
    text << "% color " << color + 1 << " is " << puzzle_.color_name(color) << "\n";
  text << "VER 1.0\nVAR " << variables_ << "\n";
  for (std::size_t variable = 0; variable < variables_; ++variable) {
    const auto rotation = static_cast<Rotation>(variable % rotations_);
    text << "p" << (variable / rotations_) + 1 << "_r" << variable % rotations_;
    for (std::size_t side = 0; side < sides_; ++side)
      text << "_" << puzzle_.color_at(variable / rotations_, rotation, side) + 1;
    text << (rotation + 1U == rotations_ ? "\n" : " ");
  }
  text << "INT " << variables_ << "\n";
  for (std::size_t variable = 0; variable < variables_; ++variable)
    text << variable << ((variable + 1) % rotations_ == 0 ? "\n" : " ");
  text << "OBJ min\n0\nCON " << first_derived_ << " " << variables_ << "\n";
  for (std::size_t variable = 0; variable < variables_; ++variable)
    text << "not_negative" << variable << " G 0 1 " << variable << " 1\n";
  for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
    text << "piece" << piece + 1 << "_has_one_rotation E 1";
    write_terms(text, indicator(piece, ~Mask{0}));
    text << "\n";
  }
  for (std::size_t row = 0; row < model_.size(); ++row) {
    text << "color" << (row / sides_) + 1 << "_once_on_"
         << positions[proof::position_of(puzzle_.shape(), row % sides_)] << " L 1";
    write_terms(text, model_[row].terms);
    text << "\n";
  }
}

void Derivation::write(std::ostream& out, std::size_t absurdity) {
  begin_constraint("L", -1, {});
  text_ << " { lin 1 " << absurdity << " 1 } -1\n";
  text_.flush();
  if (!file_.seekg(0))
    throw SystemError("cannot write a temporary file (see TMPDIR): " + system_message(errno));
  TextWriter text(out);
  write_model(text);
  text << "RTP infeas\nSOL 0\nDER " << next_index_ - first_derived_ << "\n";
  std::string block(1 << 16, '\0');
  while (file_.read(block.data(), std::ssize(block)).gcount() > 0)
    text << std::string_view(block).substr(0, file_.gcount());
  text.flush();
  file_.clear();
}

}  // namespace insanity::vipr
