#include "questions/obstacle/obstacle_script.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <ostream>

#include "insanity/error.hpp"

namespace insanity::obstacle {

using proof::ObstacleStep;

ObstacleScript::ObstacleScript(std::ostream& out, const Puzzle& puzzle, const CubeList& obstacle,
                               bool smallest)
    : out_(out),
      script_{fmt::format("{}{}{}\n", smallest ? proof::obstacle_magic : proof::subset_magic,
                          smallest ? proof::obstacle_version : proof::subset_version,
                          puzzle_hash(puzzle))} {
  script_.set(obstacle);
}

void ObstacleScript::split(std::size_t cube) {
  step(ObstacleStep::split);
  script_.number(cube);
}

void ObstacleScript::store(std::size_t index, const Stack& stack) {
  step(ObstacleStep::store);
  script_.number(index);
  script_.set(stack.cubes);
  for (const Rotation rotation : stack.rotations) script_.number(rotation);
}

void ObstacleScript::close(std::span<const std::size_t> towers,
                           std::span<const std::size_t> cubes) {
  step(ObstacleStep::close);
  for (const auto needs : {towers, cubes}) {
    script_.number(needs.size());
    for (const std::size_t need : needs) script_.number(need);
  }
}

void ObstacleScript::finish() {
  flush();
  script_.number(checksum_);
  flush();
}

void ObstacleScript::step(ObstacleStep kind) {
  constexpr std::size_t block_bytes = 1 << 16;
  if (script_.bytes.size() >= block_bytes) flush();
  script_.number(static_cast<std::uint64_t>(kind));
}

void ObstacleScript::flush() {
  std::string& bytes = script_.bytes;
  checksum_ = crc32_z(checksum_, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  if (!out_.write(bytes.data(), std::ssize(bytes)))
    throw SystemError("writing a certificate failed");
  bytes.clear();
}

}  // namespace insanity::obstacle
