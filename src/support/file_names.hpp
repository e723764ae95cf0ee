#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

// What the ending of a file's name promises.
namespace insanity {

/// Of `a.SVG.gz`, these are `.gz` and `.svg`. Either may be empty.
std::string_view compression_ending(std::string_view path);
std::string format_ending(std::string_view path);

/// Throws `InputError` if the name ends as files of a known format do, and not in one of the
/// endings that are `fitting` for `content`. An ending such as `.txt` or `.out` promises nothing.
void require_fitting_name(std::string_view path, std::string_view content,
                          std::initializer_list<std::string_view> fitting = {});

}  // namespace insanity
