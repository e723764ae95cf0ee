#pragma once

#include <string>
#include <string_view>

#include "insanity/formats.hpp"

namespace insanity {

/// For someone with cubes in hand, if `ReadResult::pairs_only`.
inline constexpr std::string_view handedness_warning =
    "the file lists only opposite pairs, which carry no handedness, so your cubes may be "
    "mirror images of these; a header line or --faces says which face is which";

/// Adds a warning if an assumed order of the faces gives no tower and another would, since that is
/// the commonest cause of a wrong "no".
void suggest_other_orders(ReadResult& read, const std::string& source);

}  // namespace insanity
