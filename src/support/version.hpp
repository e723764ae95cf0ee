#pragma once

#include <string_view>

namespace insanity {

inline constexpr std::string_view project_version = INSANITY_VERSION;

}  // namespace insanity
