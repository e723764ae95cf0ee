#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "render/graph_layout.hpp"
#include "render/table.hpp"
#include "support/invariant.hpp"
#include "support/names.hpp"

namespace insanity {
namespace {

constexpr std::size_t most_rows = 20;
constexpr std::size_t most_columns = 12;

std::string edge_name(const Puzzle& puzzle, std::size_t cube, std::size_t slot) {
  const auto faces = puzzle.faces(cube);
  return puzzle.color_name(faces[2 * slot]) + "-" + puzzle.color_name(faces[(2 * slot) + 1]);
}

class Explainer {
 public:
  Explainer(std::ostream& out, const Puzzle& puzzle, const GraphMethod& method)
      : out_(out), puzzle_(puzzle), method_(method) {}

  void edges() {
    out_ << "1. The graph. Each color is a vertex, and each pair of opposite faces is an edge.\n\n";
    TextRows rows{{"cube", "front-back", "left-right", "top-bottom"}};
    for (std::size_t cube = 0; cube < std::min(puzzle_.cube_count(), most_rows); ++cube) {
      rows.push_back({std::to_string(cube + 1), edge(cube, 0), edge(cube, 1), edge(cube, 2)});
    }
    write_table(out_, rows, "   ");
    left_out(puzzle_.cube_count(), most_rows, "cube");
  }

  void factors() {
    out_ << "\n2. The factors. A factor takes one edge of every cube, and uses no color more than "
            "twice.\n"
            "   A loop uses its color twice. Two opposite sides of a tower show one. "
         << tally(method_.factors.size(), "factor", method_.all_factors) << '\n';
    if (method_.factors.empty()) return;
    const std::size_t columns = std::min(puzzle_.cube_count(), most_columns);
    TextRows rows{{"factor"}};
    for (std::size_t cube = 0; cube < columns; ++cube)
      rows.back().push_back(fmt::format("cube {}", cube + 1));
    for (std::size_t index = 0; index < method_.factors.size(); ++index) {
      const bool used =
          !method_.pairs.empty() && (index == method_.pairs[0][0] || index == method_.pairs[0][1]);
      if (index >= most_rows && !used) continue;
      rows.push_back({std::to_string(index + 1)});
      for (std::size_t cube = 0; cube < columns; ++cube)
        rows.back().push_back(edge(cube, method_.factors[index][cube]));
    }
    out_ << '\n';
    write_table(out_, rows, "   ");
    left_out(method_.factors.size(), rows.size() - 1, "factor");
    left_out(puzzle_.cube_count(), most_columns, "cube");
  }

  void pairs() {
    out_ << "\n3. The disjoint pairs. A tower needs a factor for front and back and one for left "
            "and right,\n"
            "   and they can share no edge. "
         << tally(method_.pairs.size(), "such pair", method_.all_pairs) << '\n';
    std::vector<std::string> lines;
    lines.reserve(method_.pairs.size());
    for (const auto [first, second] : method_.pairs)
      lines.push_back(fmt::format("factors {} and {}", first + 1, second + 1));
    for (const Clash& clash : list_clashes(puzzle_, method_)) lines.push_back(clash.words);
    if (!lines.empty()) out_ << '\n';
    for (std::size_t line = 0; line < std::min(lines.size(), most_rows); ++line)
      out_ << "   " << lines[line] << '\n';
    if (!method_.pairs.empty()) left_out(lines.size(), most_rows, "pair");
    if (method_.pairs.empty() && lines.size() > most_rows) out_ << "   (and so on)\n";
  }

  void tower(TableStyle style) {
    const Result& result = method_.result;
    if (result.status != Status::solved) {
      out_ << fmt::format("\n4. {}: {}.\n",
                          result.status == Status::unknown
                              ? "It is not known whether there is a tower"
                              : "There is no tower",
                          result.reason);
      return;
    }
    out_ << "\n4. The tower. Walk along each factor in one direction, so that no color is left "
            "twice or\n"
            "   entered twice. Turn each cube so that its arrows run from front to back and from "
            "left to\n"
            "   right. In R -2-> G, cube 2 has the edge from R to G.\n\n";
    out_ << fmt::format("   factor {}, front to back: {}\n", method_.pairs[0][0] + 1, walks(0));
    out_ << fmt::format("   factor {}, left to right: {}\n\n", method_.pairs[0][1] + 1, walks(2));
    style.shortened = true;
    write_tower_table(out_, puzzle_, result.tower, style);
  }

 private:
  [[nodiscard]] std::string edge(std::size_t cube, std::size_t slot) const {
    return edge_name(puzzle_, cube, slot);
  }

  static std::string tally(std::size_t count, std::string_view noun, bool whole) {
    if (!whole)
      return fmt::format("They are too many or too hard to list; {} found.", count_of(count, noun));
    return count == 0
               ? "There is none."
               : fmt::format("There {} {}.", count == 1 ? "is" : "are", count_of(count, noun));
  }

  void left_out(std::size_t all, std::size_t shown, std::string_view noun) {
    if (all > shown)
      out_ << fmt::format("   ({} left out; --json has them)\n", count_of(all - shown, noun));
  }

  [[nodiscard]] std::string walks(std::size_t side) const {
    std::string text;
    std::size_t steps = 0;
    for (const auto& walk : arrows_of(puzzle_, method_.result.tower, side)) {
      text += (text.empty() ? "" : ", ") + puzzle_.color_name(walk.front().from);
      for (const Arrow& arrow : walk) {
        if (steps == most_rows)
          return fmt::format("{} ... ({} left out)", text,
                             count_of(puzzle_.cube_count() - steps, "step"));
        ++steps;
        text += fmt::format(" -{}-> {}", arrow.cube + 1, puzzle_.color_name(arrow.to));
      }
    }
    return text;
  }

  std::ostream& out_;
  const Puzzle& puzzle_;
  const GraphMethod& method_;
};

/// Lists of numbers from 0, as JSON lists of numbers from 1.
template <typename Lists>
void write_numbered(JsonWriter& json, const Lists& lists) {
  json.list([&] {
    for (const auto& list : lists) {
      json.list([&] {
        for (const std::size_t index : list) json.value(index + 1);
      });
    }
  });
}

}  // namespace

std::vector<Clash> list_clashes(const Puzzle& puzzle, const GraphMethod& method) {
  std::vector<Clash> clashes;
  if (method.result.status != Status::unsolvable) return clashes;
  const auto& factors = method.factors;
  for (std::size_t second = 1; second < std::min(factors.size(), most_shown_factors); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const auto has_both = [&](const Clash& clash) {
        return std::ranges::includes(clash.factors, std::array{first, second});
      };
      if (std::ranges::any_of(clashes, has_both)) continue;
      Clash widest;
      for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
        Clash clash{.factors = {}, .cube = cube};
        for (std::size_t other = 0; other < factors.size(); ++other) {
          if (factors[other][cube] == factors[first][cube]) clash.factors.push_back(other);
        }
        if (has_both(clash) && clash.factors.size() > widest.factors.size()) widest = clash;
      }
      ensure(has_both(widest), "without a tower, any two factors share an edge");
      const bool all =
          method.all_factors && factors.size() > 2 && widest.factors.size() == factors.size();
      widest.words = fmt::format(
          "{} share {} of cube {}",
          all ? "all " + count_of(factors.size(), "factor") : list_of(widest.factors, "factor"),
          edge_name(puzzle, widest.cube, factors[first][widest.cube]), widest.cube + 1);
      clashes.push_back(std::move(widest));
    }
  }
  return clashes;
}

Answer answer_of(const Puzzle& puzzle, const GraphMethod& method) {
  const auto data = [&](JsonWriter& json) {
    json.member("status", name_of(method.result.status)).key("edges").list([&] {
      for (std::size_t cube = 0; cube < puzzle.cube_count(); ++cube) {
        const auto pair = [&](std::size_t slot) {
          const auto faces = puzzle.faces(cube).subspan(2 * slot);
          return std::array{puzzle.color_name(faces[0]), puzzle.color_name(faces[1])};
        };
        json.value(std::array{pair(0), pair(1), pair(2)});
      }
    });
    write_numbered(json.key("factors"), method.factors);
    write_numbered(json.key("factor_pairs"), method.pairs);
    json.member("all_factors", method.all_factors).member("all_factor_pairs", method.all_pairs);
    if (method.result.status == Status::solved) {
      write_rows(json.key("tower"), puzzle, method.result.tower);
    } else {
      json.member("reason", method.result.reason);
      if (method.result.evidence) json.member("evidence", name_of(*method.result.evidence));
    }
  };
  const auto words = [&](std::ostream& out, TableStyle style) {
    Explainer explainer(out, puzzle, method);
    explainer.edges();
    explainer.factors();
    explainer.pairs();
    explainer.tower(style);
  };
  return {
      .add_members = data, .write_text = words, .final = method.result.status != Status::unknown};
}

void add_lesson(JsonWriter& json, const Puzzle& puzzle, const GraphMethod& method) {
  const GraphLayout layout = lay_out_graph(puzzle, {});
  const auto pair = [](Point point) { return std::array{point.x, point.y}; };
  json.key("layout").object([&] {
    json.member("extent", layout.extent).member("radius", layout.vertex_radius);
    json.key("vertices").list([&] {
      for (Color color = 0; const Point vertex : layout.vertices)
        json.object(
            [&] { json.member("name", puzzle.color_name(color++)).member("at", pair(vertex)); });
    });
    json.key("edges").list([&] {
      for (const GraphLayout::Edge& edge : layout.edges) {
        json.object([&] {
          json.member("tag", pair(edge.tag)).key("curve").list([&] {
            for (const Point point : edge.curve) json.value(pair(point));
          });
        });
      }
    });
  });
  json.member("most_shown", most_shown_factors).key("clashes").list([&] {
    for (const Clash& clash : list_clashes(puzzle, method)) {
      json.object([&] {
        json.member("factors", clash.factors)
            .member("cube", clash.cube + 1)
            .member("words", clash.words);
      });
    }
  });
  json.key("near_faces").list([&] {
    for (const Rotation rotation : method.result.tower)
      json.value(
          std::array{puzzle.shape().face_at(rotation, 0), puzzle.shape().face_at(rotation, 2)});
  });
}

}  // namespace insanity
