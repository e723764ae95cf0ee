#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>

#include "insanity/formats.hpp"

namespace insanity::workbench {

struct ServerOptions {
  /// 0 takes any free one.
  std::uint16_t port = 0;
  /// For each question.
  double seconds = 0;
  /// For each question; 0 is one for each core.
  unsigned threads = 0;
};

/// Serves the workbench on the loopback address until `stop` is set, with `start` as its first
/// puzzle. `announce` gets the URL once it is listening. Throws `SystemError` if the port is taken.
void serve(const ReadResult& start, const ServerOptions& options, const std::atomic<bool>& stop,
           const std::function<void(const std::string&)>& announce);

}  // namespace insanity::workbench
