#include "io/mend_writer.hpp"

#include "io/result_writer.hpp"

namespace insanity {
namespace {

std::vector<std::size_t> numbers(std::vector<std::size_t> cubes) {
  for (std::size_t& cube : cubes) ++cube;
  return cubes;
}

}  // namespace

void write_obstacle(JsonWriter& json, const Obstacle& obstacle) {
  const bool none = obstacle.status == Status::solved;
  const auto unless_none = [&](std::size_t size) {
    return none ? std::nullopt : std::optional(size);
  };
  json.member("size", unless_none(obstacle.cubes.size()))
      .member("cubes", numbers(obstacle.cubes))
      .member("lower_bound", unless_none(obstacle.lower_bound))
      .member("smallest", none || obstacle.smallest())
      .member("minimal", none || obstacle.minimal);
}

void write_repainting(JsonWriter& json, const Puzzle& puzzle, const Repainting& best) {
  json.member("repaints", best.faces.size())
      .member("lower_bound", best.lower_bound)
      .member("optimal", best.optimal());
  json.key("faces").list([&] {
    for (const Repainting::Face face : best.faces) {
      json.object([&] {
        json.member("cube", face.cube + 1)
            .member("face", puzzle.shape().position_names()[face.face])
            .member("from", color_of(puzzle, face))
            .member("to", color_of(best.mended, face));
      });
    }
  });
  write_rows(json.key("tower"), best.mended, best.tower);
}

const std::string& color_of(const Puzzle& puzzle, Repainting::Face face) {
  return puzzle.color_name(puzzle.faces(face.cube)[face.face]);
}

}  // namespace insanity
