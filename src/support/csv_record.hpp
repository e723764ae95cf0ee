#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace insanity {

/// Replaces `cells` by those of one record of RFC 4180, and tells whether its quotes are in order.
bool split_record(std::string_view record, char delimiter, std::vector<std::string>& cells);

}  // namespace insanity
