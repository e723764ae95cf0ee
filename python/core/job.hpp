#pragma once

#include <pybind11/pybind11.h>
#include <functional>
#include <memory>
#include "insanity/job.hpp"
#include "insanity/puzzle.hpp"

namespace insanity::python {

namespace py = pybind11;

/// An answer on its way to Python. It holds only C++ data, and is called with the interpreter's
/// lock.
using Value = std::function<py::object()>;

/// Hands over one of many answers, and waits until the next is wanted. False says to stop.
using Yield = std::function<bool(Value)>;

/// A call of the library. It owns all that it uses, and touches nothing of Python's.
struct Task {
  std::function<Value(const Limits&, const Yield&)> run;
  /// It is sure to end at once and never yields, so a thread would cost more than the work.
  bool instant = false;
};

/// Thrown by a task that has no answer at a limit.
class LimitReached : public std::exception {};

/// A task as a `Job` on a thread of its own. The caller's thread stays free to handle signals and
/// to report progress, so no other ever needs the interpreter's lock.
class Call {
 public:
  /// Takes `time_limit`, `threads` and `progress`.
  Call(Task task, const py::kwargs& given);
  ~Call() { stop(); }

  /// Whether the task has returned, and what it returned or else yielded.
  std::pair<bool, py::object> next();

  /// Cancels the task, and waits for it.
  void stop() noexcept;
  /// The same, and gives what it then returned in time, or `None`.
  py::object salvage();

 private:
  void start();

  Task task_;
  Limits limits_{.threads = 0};
  std::optional<double> seconds_;
  py::object progress_;
  std::uint64_t reports_ = 0;
  std::shared_ptr<Value> answer_ = std::make_shared<Value>();
  std::unique_ptr<Job> job_;
};

/// A puzzle never changes, so Python and any number of tasks share it.
using SharedPuzzle = std::shared_ptr<Puzzle>;

/// Each adds functions that take their options as keywords, and return a `Task`.
void define_searches(py::module_& module);
void define_files(py::module_& module);

}  // namespace insanity::python
