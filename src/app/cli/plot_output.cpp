#include "app/cli/plot_output.hpp"

namespace insanity::cli {
namespace {

/// The engine's name may itself hold a `=`, so the longest name that fits is taken.
void relabel(const std::string& label, const bench::Records& records, bench::Records& relabeled) {
  std::string engine;
  for (const bench::Record& record : records) {
    if (label.starts_with(record.engine + "=") && record.engine.size() > engine.size())
      engine = record.engine;
  }
  if (engine.empty())
    throw InputError(
        fmt::format("--label: {} is not ENGINE=TEXT for an engine of these runs", quote(label)));
  for (std::size_t index = 0; index < records.size(); ++index) {
    if (records[index].engine == engine) relabeled[index].engine = label.substr(engine.size() + 1);
  }
}

}  // namespace

Options PlotOutput::flags() {
  return flag("--plot", "FILE.svg", "draw a plot") +
         flag("--kind", "NAME",
              "scaling, cactus, scatter (of the first two engines) or transition (default: what "
              "suits the runs)") +
         flag("--measure", "NAME",
              "seconds (the default), cpu, nodes, decisions, conflicts, propagations, memory, or "
              "steps, which are nodes and conflicts together") +
         flag("--title", "TEXT", "the plot's title, which may be empty") +
         flag("--x-label", "TEXT", "the title of its horizontal axis") +
         flag("--y-label", "TEXT", "the title of its vertical axis") +
         repeatable(flag("--label", "ENGINE=TEXT", "what it calls an engine; may be repeated"));
}

PlotOutput::PlotOutput(const Arguments& arguments)
    : arguments_(arguments),
      kind_(arguments.choice<bench::PlotKind>("--kind")),
      measure_(arguments.choice("--measure", bench::Measure::seconds)) {
  if (!arguments.has("--plot")) {
    arguments.forbid({"--kind", "--title", "--x-label", "--y-label", "--label"}, "without --plot");
    return;
  }
  require_fitting_name(arguments.text("--plot"),
                       "a plot (--plot writes SVG, which rsvg-convert turns into PDF or PNG)",
                       {".svg"});
  require_different_files(arguments, "--plot", "--output");
  output_.emplace(arguments.text("--plot"), arguments.operands());
}

std::string PlotOutput::draw(const bench::Group& given) const {
  bench::Records records;
  for (const bench::Record* record : given.records) records.push_back(*record);
  bench::Records relabeled = records;
  for (const std::string& label : arguments_.all("--label")) relabel(label, records, relabeled);
  const bench::Group runs = bench::group_of(relabeled);
  if (runs.by(&bench::Record::engine).size() != given.by(&bench::Record::engine).size())
    throw InputError("--label gives two engines one name");
  Chart chart = bench::plot(runs, kind_.value_or(bench::usual_kind(runs)), measure_);
  for (const auto& [flag, text] : {std::pair{"--title", &chart.title},
                                   {"--x-label", &chart.x.label},
                                   {"--y-label", &chart.y.label}}) {
    if (arguments_.has(flag)) *text = arguments_.all(flag).front();
  }
  return draw_chart(chart);
}

}  // namespace insanity::cli
