#include "make/generate/options.hpp"

#include "support/names.hpp"

namespace insanity {
namespace {

void check_colors(const GenerateOptions& options, std::size_t colors) {
  if (options.family != Family::planted && options.family != Family::uniform &&
      options.family != Family::band) {
    throw InputError(
        fmt::format("{} is for planted, uniform and band; {} has as many colors as cubes",
                    mention("colors"), name_of(options.family)));
  }
  const std::size_t least = options.family == Family::uniform ? 1 : options.cubes;
  if (colors < least || colors > max_drawn_colors) {
    throw InputError(fmt::format("{}: a {} puzzle of {} draws on {} to {}", mention("colors"),
                                 name_of(options.family), count_of(options.cubes, "cube"), least,
                                 count_of(max_drawn_colors, "color")));
  }
}

}  // namespace

void check_options(const GenerateOptions& options) {
  if (options.cubes == 0 || options.cubes > max_cubes) {
    throw InputError(fmt::format("a puzzle has from 1 to {}", count_of(max_cubes, "cube")));
  }
  if (options.width < 1 || options.width > max_cubes)
    throw InputError(fmt::format("{}: it is from 1 to {}", mention("width"), max_cubes));
  const bool is_share = options.evenness >= 0 && options.evenness <= 1;
  if (!is_share) throw InputError(mention("evenness") + ": it is a share from 0 to 1");
  if (options.colors) check_colors(options, *options.colors);
  if (options.skip_full && options.family != Family::formula)
    throw InputError(mention("skip_full") + " has no use without " + mention("family", "formula"));
}

}  // namespace insanity
