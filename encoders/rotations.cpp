#include "encoders/rotations.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "puzzle/rules.hpp"
#include "puzzle/symmetry.hpp"
#include "support/groups.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

using sat::Lit;

/// Each cube has one rotation, and each side has each color at most once. `textbook` says just
/// that. `orientation` says it of placements, which are variables for "this face is on this side".
class RotationEncoder : public Encoder {
 public:
  RotationEncoder(const Puzzle& puzzle, Encoding encoding, Scope scope)
      : puzzle_(puzzle),
        shape_(puzzle.shape()),
        encoding_(encoding),
        scope_(scope),
        places_(encoding.base == Encoding::orientation),
        faces_of_color_(puzzle.color_count(), [&](auto add) {
          std::size_t face = 0;
          for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
            for (const Color color : puzzle.faces(cube)) add(color, face++);
          }
        }) {}

  [[nodiscard]] std::size_t primary_variables() const override {
    return puzzle_.cube_count() * shape_.rotation_count();
  }

  [[nodiscard]] std::vector<std::string> comments() const override {
    std::vector<std::string> lines{
        fmt::format("encoding {}, shape {}, {}", name_of(encoding_), shape_.name(),
                    describe_size(puzzle_)),
        fmt::format("variable {}*(c-1) + r is true when cube c has rotation r",
                    shape_.rotation_count()),
        fmt::format("each rotation lists the faces that it brings to: {}",
                    fmt::join(shape_.position_names(), " "))};
    for (Rotation rotation = 0; rotation < rotations(); ++rotation) {
      std::string line = fmt::format("rotation {}:", rotation + 1);
      for (std::size_t position = 0; position < shape_.face_count(); ++position) {
        line += " " + shape_.position_names()[shape_.face_at(rotation, position)];
      }
      lines.push_back(line);
    }
    return lines;
  }

  void add_clauses(sat::ClauseSink& sink) const override {
    const std::vector<Lit> stacked = wishes();
    sink.add_variables(stacked.size());
    if (places_ && tight() && puzzle_.color_count() < puzzle_.cube_count())
      sink.add_contradiction();
    const Lit first_placement =
        sink.add_variables(places_ ? puzzle_.cube_count() * placements_per_cube() : 0);
    for (std::size_t cube = 0; cube < puzzle_.cube_count(); ++cube) {
      const auto unless = scope_.partial ? std::vector{~stacked[cube]} : std::vector<Lit>();
      std::vector<Lit> choices = turns_of(cube);
      choices.insert(choices.end(), unless.begin(), unless.end());
      if (places_) {
        sink.add(choices);
        sink.add_cut(choices, 0, 1);
        add_placements(sink, cube, first_placement, unless);
      } else {
        add_one_of(sink, choices, true);
      }
      keep_to(sink, cube, allowed_rotations(puzzle_, cube));
    }
    // "At least once" is implied, but finding that out is the pigeonhole problem.
    const bool at_least_once = tight() && (places_ || encoding_.at_least_one);
    std::vector<Lit> lits;
    for (Color color = 0; color < puzzle_.color_count(); ++color) {
      for (std::size_t side = 0; side < shape_.side_count(); ++side) {
        lits.clear();
        for (const std::size_t face : faces_of_color_[color]) {
          if (places_) lits.push_back(placement(first_placement, face, side));
          if (!places_) append_turns(lits, face, side);
        }
        add_one_of(sink, lits, at_least_once);
      }
    }
    if (scope_.break_symmetry) keep_to(sink, 0, rotation_set(rotations_up_to_symmetry(shape_)));
  }

  [[nodiscard]] std::vector<Lit> wishes() const override {
    return stacked_variables(primary_variables(), scope_.partial ? puzzle_.cube_count() : 0);
  }

  void add_parities(sat::ClauseSink& sink) const override {
    for (std::size_t cube = 0; cube < puzzle_.cube_count(); ++cube) {
      add_parity(sink, turns_of(cube), true);
    }
    for (Color color = 0; tight() && color < puzzle_.color_count(); ++color) {
      for (std::size_t side = 0; side < shape_.side_count(); ++side) {
        std::vector<Lit> lits;
        for (const std::size_t face : faces_of_color_[color]) append_turns(lits, face, side);
        add_parity(sink, lits, true);
      }
    }
  }

  [[nodiscard]] Tower read_tower(const sat::Model& model) const override {
    Tower tower(puzzle_.cube_count());
    for (std::size_t cube = 0; cube < tower.size(); ++cube) {
      std::size_t chosen = 0;
      for (Rotation rotation = 0; rotation < rotations(); ++rotation) {
        if (!model.holds(turn(cube, rotation))) continue;
        tower[cube] = rotation;
        ++chosen;
      }
      if (chosen != 1) {
        throw MisfitModel(
            fmt::format("it gives cube {} {}", cube + 1, count_of(chosen, "rotation")));
      }
    }
    return tower;
  }

 private:
  [[nodiscard]] bool tight() const {
    return !scope_.partial && puzzle_.color_count() <= puzzle_.cube_count();
  }
  [[nodiscard]] Rotation rotations() const {
    return static_cast<Rotation>(shape_.rotation_count());
  }
  [[nodiscard]] std::size_t placements_per_cube() const {
    return shape_.face_count() * shape_.side_count();
  }

  [[nodiscard]] Lit turn(std::size_t cube, Rotation rotation) const {
    return has_rotation(shape_, cube, rotation);
  }

  /// The auxiliary variable "`face`, counted over all cubes, is on `side`".
  [[nodiscard]] Lit placement(Lit first, std::size_t face, std::size_t side) const {
    return Lit(first.dimacs() + static_cast<std::int32_t>((face * shape_.side_count()) + side));
  }

  [[nodiscard]] std::vector<Lit> turns_of(std::size_t cube) const {
    std::vector<Lit> lits;
    lits.reserve(rotations());
    for (Rotation rotation = 0; rotation < rotations(); ++rotation) {
      lits.push_back(turn(cube, rotation));
    }
    return lits;
  }

  /// Appends the rotations that put `face`, counted over all cubes, on `side`.
  void append_turns(std::vector<Lit>& lits, std::size_t face, std::size_t side) const {
    for (Rotation rotation = 0; rotation < rotations(); ++rotation) {
      if (shape_.face_at(rotation, side) == face % shape_.face_count()) {
        lits.push_back(turn(face / shape_.face_count(), rotation));
      }
    }
  }

  /// At most one of the literals is true, or `exactly` one.
  void add_one_of(sat::ClauseSink& sink, std::span<const Lit> lits, bool exactly) const {
    if (places_ && !encoding_.at_most_one) {
      sink.add_count(lits, exactly ? 1 : 0, 1);
    } else {
      if (exactly) sink.add(lits);
      sink.add_at_most_one(lits, encoding_.at_most_one.value_or(AtMostOne::pairwise));
    }
  }

  /// Each side has one face, and placements follow the rotation. Two rotations differ on a side, so
  /// no more than one holds. `unless` is empty, or says that the cube is left out.
  void add_placements(sat::ClauseSink& sink, std::size_t cube, Lit first_placement,
                      const std::vector<Lit>& unless) const {
    std::vector<Lit> clause;
    std::vector<Lit> on_side;
    for (std::size_t side = 0; side < shape_.side_count(); ++side) {
      on_side = unless;
      for (std::size_t own = 0; own < shape_.face_count(); ++own) {
        const std::size_t face = (cube * shape_.face_count()) + own;
        const Lit placed = placement(first_placement, face, side);
        on_side.push_back(placed);
        clause.clear();
        append_turns(clause, face, side);
        for (const Lit turned : clause) sink.add({~turned, placed});
        clause.push_back(~placed);
        sink.add(clause);
      }
      add_one_of(sink, on_side, true);
    }
  }

  void keep_to(sat::ClauseSink& sink, std::size_t cube, RotationSet kept) const {
    for (Rotation rotation = 0; rotation < rotations(); ++rotation) {
      if (((kept >> rotation) & 1) == 0) sink.add({~turn(cube, rotation)});
    }
  }

  const Puzzle& puzzle_;
  const Shape& shape_;
  Encoding encoding_;
  Scope scope_;
  /// Whether there are placements.
  bool places_;
  Groups faces_of_color_;
};

}  // namespace

std::unique_ptr<Encoder> make_rotation_encoder(const Puzzle& puzzle, Encoding encoding,
                                               Scope scope) {
  return std::make_unique<RotationEncoder>(puzzle, encoding, scope);
}

}  // namespace insanity
