#pragma once

#include <string>

#include "insanity/error.hpp"

namespace insanity {

/// For what soundness rests on. Unlike `assert` it stays on in every build, since an internal fault
/// is better than a wrong answer.
inline void ensure(bool holds, const char* invariant) {
  if (!holds) [[unlikely]]
    throw CheckError(std::string("this should hold, and does not: ") + invariant);
}

}  // namespace insanity
