#include "insanity/generate.hpp"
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
  require_within("colors", colors, options.family == Family::uniform ? 1 : options.cubes,
                 max_drawn_colors);
}

}  // namespace

void check_options(const GenerateOptions& options) {
  require_within("cubes", options.cubes, 1, max_cubes);
  if (options.colors) check_colors(options, *options.colors);
  require_use(options.constant.has_value(), "constant", "family", options.family, Family::formula);
  require_use(options.skip_full, "skip_full", "family", options.family, Family::formula);
  require_use(options.width.has_value(), "width", "family", options.family, Family::band);
  require_use(options.evenness.has_value(), "evenness", "family", options.family, Family::even);
  if (options.width) require_within("width", *options.width, 1, max_cubes);
  const bool is_share = options.evenness >= 0 && options.evenness <= 1;
  if (options.evenness && !is_share)
    throw InputError(mention("evenness") + ": it is a share from 0 to 1");
}

}  // namespace insanity
