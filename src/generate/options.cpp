#include "generate/options.hpp"

#include "support/names.hpp"

namespace insanity {
namespace {

void check_colors(const GenerateOptions& options, std::size_t colors) {
  if (options.family != Family::planted && options.family != Family::uniform) {
    throw InputError(
        fmt::format("--colors is for planted and uniform; {} has as many colors as cubes",
                    name_of(options.family)));
  }
  const std::size_t least = options.family == Family::planted ? options.cubes : 1;
  if (colors < least || colors > max_drawn_colors) {
    throw InputError(fmt::format("--colors: a {} puzzle of {} draws on {} to {}",
                                 name_of(options.family), count_of(options.cubes, "cube"), least,
                                 count_of(max_drawn_colors, "color")));
  }
}

}  // namespace

void check_options(const GenerateOptions& options) {
  if (options.cubes == 0 || options.cubes > max_cubes) {
    throw InputError(fmt::format("a puzzle has from 1 to {}", count_of(max_cubes, "cube")));
  }
  if (options.colors) check_colors(options, *options.colors);
  if (options.skip_full && options.family != Family::formula)
    throw InputError("--skip-full has no use without --family formula");
}

}  // namespace insanity
