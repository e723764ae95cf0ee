#include <system_error>

#include "insanity/reduce.hpp"
#include "python/core/files.hpp"
#include "python/core/job.hpp"
#include "python/core/options.hpp"
#include "python/core/values.hpp"
#include "support/names.hpp"

namespace insanity::python {
namespace {

void raise(const char* kind, const Message& message) {
  const py::object error = described(kind, message);
  PyErr_SetObject(py::type::of(error).ptr(), error.ptr());
}

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    raise("InputError", error.data());
  } catch (const SystemError& error) {
    raise("RunError", error.data());
  } catch (const Error& error) {
    raise("CheckError", error.data());
  } catch (const LimitReached&) {
    raise("LimitReached", {"", 0, "the time limit was reached"});
  } catch (const OsError& error) {
    errno = error.number;
    PyErr_SetFromErrnoWithFilename(PyExc_OSError, error.path.c_str());
  } catch (const std::system_error& error) {
    PyErr_SetString(PyExc_MemoryError,
                    (std::string("out of memory or threads: ") + error.what()).c_str());
  }
}

std::size_t index_of(py::handle value, const char* name) {
  return converted<std::size_t>(value, name);
}

py::tuple row_of(const Puzzle& puzzle, std::size_t cube, std::size_t rotation) {
  require_within("cube", cube, 0, puzzle.cube_count() - 1);
  require_within("rotation", rotation, 0, puzzle.shape().rotation_count() - 1);
  py::tuple row(puzzle.shape().face_count());
  for (std::size_t position = 0; position < row.size(); ++position)
    row[position] =
        puzzle.color_name(puzzle.color_at(cube, static_cast<Rotation>(rotation), position));
  return row;
}

void define_puzzle(py::module_& module) {
  module.def("positions", [](const py::kwargs& given) {
    const Shape shape = shape_option(given).value_or(Shape::cube());
    return std::vector(shape.position_names().begin(), shape.position_names().end());
  });
  py::class_<Puzzle, SharedPuzzle>(module, "Puzzle")
      .def(py::init([](const py::iterable& rows, const py::kwargs& given) {
        return puzzle_from(rows, shape_option(given).value_or(Shape::cube()));
      }))
      .def("equals", &Puzzle::operator==)
      .def("under",
           [](const Puzzle& puzzle, const std::vector<PlainRule>& given) {
             std::vector<Rule> rules;
             rules.reserve(given.size());
             for (const PlainRule& rule : given) rules.push_back(std::make_from_tuple<Rule>(rule));
             return puzzle.under(std::move(rules));
           })
      .def("rules", [](const Puzzle& puzzle) { return plain_rules(puzzle.rules()); })
      .def("row", row_of)
      .def("digest", puzzle_hash)
      .def("cube_count", &Puzzle::cube_count)
      .def("color_count", &Puzzle::color_count)
      .def("shape", [](const Puzzle& puzzle) { return puzzle.shape().name(); })
      .def("side_count", [](const Puzzle& puzzle) { return puzzle.shape().side_count(); })
      .def("rotation_count", [](const Puzzle& puzzle) { return puzzle.shape().rotation_count(); })
      .def("colors", &Puzzle::color_names);
}

void define_formula(py::module_& module) {
  module.def("format_for", [](const std::string& file_name, const py::kwargs& given) {
    return name_of(formula_format_for(file_name, option<FormulaFormat>(given, "format")));
  });
  py::class_<Formula, std::shared_ptr<Formula>>(module, "Formula")
      .def(py::init([](const Puzzle& puzzle, const py::kwargs& given) {
        return Formula(puzzle, encode_options(given));
      }))
      .def("encoding", [](const Formula& formula) { return name_of(formula.encoding()); })
      .def("primary_variables", &Formula::primary_variables)
      .def("rotated",
           [](const Formula& formula, py::handle cube, py::handle rotation) {
             return formula.rotated(index_of(cube, "cube"), index_of(rotation, "rotation"));
           })
      .def("on_axis",
           [](const Formula& formula, py::handle cube, py::handle pair, py::handle axis) {
             return formula.on_axis(index_of(cube, "cube"), index_of(pair, "pair"),
                                    index_of(axis, "axis"));
           })
      .def("showing",
           [](const Formula& formula, py::handle cube, std::size_t position, Color color) {
             return formula.showing(index_of(cube, "cube"), position, color);
           })
      .def("blocking",
           [](const Formula& formula, const Clause& model) { return formula.blocking(model); })
      .def("decode", [](const Formula& formula, const Clause& model) {
        return value_of(formula.decode(model))();
      });
}

}  // namespace
}  // namespace insanity::python

// The package in python/insanity gives all of this its names, types and documentation.
// It needs no global lock: puzzles and formulas never change, and one thread at a time has a job.
#if PYBIND11_VERSION_HEX >= 0x020d0000
PYBIND11_MODULE(_core, module, pybind11::mod_gil_not_used()) {  // NOLINT: the macro's own code.
#else
PYBIND11_MODULE(_core, module) {  // NOLINT: the macro's own code.
#endif
  using namespace insanity;
  using namespace insanity::python;
  py::register_local_exception_translator(translate);
  // A task that is left to end by itself may not get to remove its draft.
  Py_AtExit(OutputFile::remove_drafts);
  module.attr("version") = INSANITY_VERSION;
  module.def("color_name", color_name);
  define_puzzle(module);
  define_formula(module);
  py::class_<Reduction>(module, "Reduction")
      .def("puzzle", [](const Reduction& reduction) { return reduction.puzzle(); })
      .def("lift", [](const Reduction& reduction, const py::bytes& tower) {
        return reduction.lift(tower_from(tower));
      });
  py::class_<Source>(module, "Source").def(py::init<std::string, std::string, bool>());
  const py::class_<Task> task(module, "Task");
  py::class_<Call>(module, "Job")
      .def(py::init<Task, const py::kwargs&>())
      .def("next", &Call::next)
      .def("salvage", &Call::salvage)
      .def("stop", &Call::stop);
  define_searches(module);
  define_files(module);
}
