#pragma once

#include "insanity/analysis.hpp"
#include "insanity/formats.hpp"
#include "insanity/formula.hpp"
#include "insanity/makers.hpp"
#include "insanity/mend.hpp"
#include "insanity/search.hpp"
#include "python/core/job.hpp"

// From the library to Python: a struct becomes a dict with the fields of its class there.
namespace insanity::python {

/// The exception or the warning of this class, with the message as its text and its data.
py::object described(const char* kind, const Message& message);

/// Each takes what it can out of its argument, since a puzzle may be large.
py::object to_python(Result& result);
py::object to_python(std::vector<Result>& results);
py::object to_python(Obstacle& obstacle);
py::object to_python(Tallest& tallest);
py::object to_python(Repainting& repainting);
py::object to_python(Moves& moves);
py::object to_python(Counts& counts);
py::object to_python(Estimate& estimate);
py::object to_python(GameResult& game);
py::object to_python(GraphMethod& method);
py::object to_python(Comparison& comparison);
py::object to_python(Census& census);
py::object to_python(std::vector<ReadResult>& puzzles);
py::object to_python(Formula::Cnf& cnf);
py::object to_python(Tower& tower);

template <typename Plain>
py::object to_python(Plain& plain) {
  return py::cast(std::move(plain));
}

template <typename Answer>
Value value_of(Answer answer) {
  return [answer = std::move(answer)]() mutable { return to_python(answer); };
}

/// The fields of a `Rule`.
using PlainRule = std::tuple<std::size_t, std::string, std::string, bool>;
std::vector<PlainRule> plain_rules(std::span<const Rule> rules);

/// The way back, for `write_result`.
Result result_from(const py::dict& fields);

}  // namespace insanity::python
