#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "insanity/formats.hpp"
#include "insanity/formula.hpp"
#include "insanity/names.hpp"

// From Python to the library. A wrong value is an `InputError` that names its option.
namespace insanity::python {

namespace py = pybind11;

/// Runs Python's signal handlers, and throws what they raise.
inline void check_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

[[noreturn]] void refuse(std::string_view name, std::string_view wanted, py::handle value);

void convert(py::handle value, std::string_view name, bool& into);
void convert(py::handle value, std::string_view name, std::size_t& into);
void convert(py::handle value, std::string_view name, double& into);
void convert(py::handle value, std::string_view name, std::string& into);
void convert(py::handle value, std::string_view name, std::vector<std::string>& into);
void convert(py::handle value, std::string_view name, Shard& into);
void convert(py::handle value, std::string_view name, Encoding& into);

template <typename Enum>
  requires std::is_enum_v<Enum>
void convert(py::handle value, std::string_view name, Enum& into) {
  std::string choices = "one of";
  for (std::uint8_t index = 0; const std::string_view choice : names_of(into)) {
    into = static_cast<Enum>(index++);
    if (py::isinstance<py::str>(value) && value.equal(py::str(choice))) return;
    choices.append(index == 1 ? " '" : ", '").append(choice).append("'");
  }
  refuse(name, choices, value);
}

template <typename Type>
Type converted(py::handle value, std::string_view name) {
  Type result{};
  convert(value, name, result);
  return result;
}

/// Nothing if it is absent or `None`.
template <typename Type>
std::optional<Type> option(const py::dict& given, const char* name) {
  if (!given.contains(name) || given[name].is_none()) return std::nullopt;
  return converted<Type>(given[name], name);
}

/// Leaves the field as it is if the option is absent or `None`.
template <typename Type>
void take(const py::dict& given, const char* name, Type& field) {
  field = option<Type>(given, name).value_or(field);
}

std::optional<Shape> shape_option(const py::dict& given);
SolveOptions solve_options(const py::dict& given);
EncodeOptions encode_options(const py::dict& given);
GenerateOptions generate_options(const py::dict& given);

/// A string, or a whole number in decimal.
std::string color_name(py::handle color);
/// Each row has a color for each position of the shape, in their order.
Puzzle puzzle_from(const py::iterable& rows, const Shape& shape);
Tower tower_from(const py::bytes& rotations);

}  // namespace insanity::python
