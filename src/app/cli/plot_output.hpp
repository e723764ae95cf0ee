#pragma once

#include <optional>

#include "app/bench/report.hpp"
#include "app/cli/options.hpp"
#include "app/cli/output.hpp"

namespace insanity::cli {

/// The plot that `--plot` and the flags that go with it ask for, if any. Make it before the work,
/// so that a bad flag costs no time.
class PlotOutput {
 public:
  static Options flags();

  explicit PlotOutput(const Arguments& arguments);

  [[nodiscard]] bench::Measure measure() const { return measure_; }
  /// Null without `--plot`.
  [[nodiscard]] Output* output() { return output_ ? &*output_ : nullptr; }
  /// As SVG.
  [[nodiscard]] std::string draw(const bench::Group& given) const;

 private:
  const Arguments& arguments_;
  std::optional<bench::PlotKind> kind_;
  bench::Measure measure_;
  std::optional<Output> output_;
};

}  // namespace insanity::cli
