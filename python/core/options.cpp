#include "python/core/options.hpp"

#include <unordered_map>

namespace insanity::python {
namespace {

/// Loops over users' data look for Ctrl-C this often.
constexpr std::size_t signal_interval = 4096;

std::string brief(py::handle value) {
  return py::str(py::module_::import("insanity._errors").attr("brief")(value));
}

bool is_list(py::handle value) {
  return py::module_::import("insanity._values").attr("is_list")(value).cast<bool>();
}

/// pybind11's own conversion, at its strictest: a truth value is no number, nor the reverse.
template <typename Type>
std::optional<Type> exactly(py::handle given) {
  const py::object value = py::isinstance<py::str>(given) || py::isinstance<py::int_>(given)
                               ? py::reinterpret_borrow<py::object>(given)
                               : py::module_::import("insanity._values").attr("plain")(given);
  if (py::isinstance<py::bool_>(value) != std::is_same_v<Type, bool>) return std::nullopt;
  py::detail::make_caster<Type> caster;
  if (!caster.load(value, std::is_floating_point_v<Type>)) return std::nullopt;
  return py::detail::cast_op<Type>(std::move(caster));
}

template <typename Type>
Type required(py::handle value, std::string_view name, std::string_view wanted) {
  if (auto result = exactly<Type>(value)) return std::move(*result);
  refuse(name, wanted, value);
}

}  // namespace

void refuse(std::string_view name, std::string_view wanted, py::handle value) {
  throw InputError(mention(name).append(" takes ").append(wanted) + ", not " + brief(value));
}

void convert(py::handle value, std::string_view name, bool& into) {
  into = required<bool>(value, name, "True or False");
}

void convert(py::handle value, std::string_view name, std::size_t& into) {
  into = required<std::size_t>(value, name, "a whole number from 0 to 2**64 - 1");
}

void convert(py::handle value, std::string_view name, double& into) {
  into = required<double>(value, name, "a number");
}

void convert(py::handle value, std::string_view name, std::string& into) {
  into = required<std::string>(value, name, "a string");
  if (into.find('\0') != std::string::npos) refuse(name, "a string with no null character", value);
}

void convert(py::handle value, std::string_view name, std::vector<std::string>& into) {
  if (!is_list(value) || py::len(value) == 0) refuse(name, "one or more words", value);
  for (const py::handle word : value) into.push_back(converted<std::string>(word, name));
}

void convert(py::handle value, std::string_view name, Shard& into) {
  if (!is_list(value) || py::len(value) != 2) refuse(name, "a pair such as (3, 8)", value);
  const py::tuple pair = py::reinterpret_borrow<py::object>(value);
  convert(pair[0], name, into.index);
  convert(pair[1], name, into.of);
}

void convert(py::handle value, std::string_view name, Encoding& into) {
  into = parse_encoding(converted<std::string>(value, name));
}

std::optional<Shape> shape_option(const py::dict& given) {
  const auto name = option<std::string>(given, "shape");
  return name ? std::optional(parse_shape(*name)) : std::nullopt;
}

SolveOptions solve_options(const py::dict& given) {
  SolveOptions options{.encoding = option<Encoding>(given, "encoding"),
                       .shard = option<Shard>(given, "shard"),
                       .backend = option<SatBackend>(given, "backend"),
                       .survive_exhaustion = true,
                       .checkpoint = option<std::string>(given, "checkpoint")};
  take(given, "solver", options.solver);
  if (options.encoding || options.backend || !options.solver.empty()) options.engine = Engine::sat;
  take(given, "engine", options.engine);
  take(given, "without", options.without);
  take(given, "seed", options.seed);
  take(given, "cross_check", options.cross_check);
  take(given, "certify", options.certify);
  return options;
}

EncodeOptions encode_options(const py::dict& given) {
  EncodeOptions options{.encoding = option<Encoding>(given, "encoding"),
                        .parts = option<std::size_t>(given, "parts")};
  take(given, "xor_lines", options.xor_lines);
  take(given, "format", options.format);
  take(given, "symmetry", options.break_symmetry);
  return options;
}

GenerateOptions generate_options(const py::dict& given) {
  GenerateOptions options{.constant = option<std::string>(given, "constant"),
                          .shape = shape_option(given).value_or(Shape::cube()),
                          .colors = option<std::size_t>(given, "colors"),
                          .width = option<std::size_t>(given, "width"),
                          .evenness = option<double>(given, "evenness")};
  take(given, "family", options.family);
  take(given, "cubes", options.cubes);
  take(given, "seed", options.seed);
  take(given, "skip_full", options.skip_full);
  return options;
}

std::string color_name(py::handle color) {
  if (py::isinstance<py::str>(color)) {
    // As in a file, the two spellings of a letter such as é are one.
    const auto name = PyUnicode_IS_ASCII(color.ptr()) != 0
                          ? exactly<std::string>(color)
                          : exactly<std::string>(
                                py::module_::import("unicodedata").attr("normalize")("NFC", color));
    if (name) return *name;
  } else if (const auto number = exactly<std::int64_t>(color)) {
    return std::to_string(*number);
  }
  throw InputError("a color is a string or a whole number of up to 18 digits, not " + brief(color));
}

Puzzle puzzle_from(const py::iterable& rows, const Shape& shape) {
  std::unordered_map<std::string, Color> indexes;
  std::vector<std::string> names;
  std::vector<Color> faces;
  for (std::size_t index = 0; const py::handle row : rows) {
    if (index % signal_interval == 0) check_signals();
    for (const py::handle color : row) {
      try {
        const auto [entry, fresh] = indexes.try_emplace(color_name(color), names.size());
        if (fresh) names.push_back(entry->first);
        faces.push_back(entry->second);
      } catch (const InputError& error) {
        throw InputError("piece " + std::to_string(index) + " of the rows: " + error.message());
      }
    }
    if (++index > max_cubes) break;  // The puzzle refuses them, and they may have no end.
  }
  return {std::move(faces), std::move(names), shape};
}

Tower tower_from(const py::bytes& rotations) {
  const std::string_view bytes(rotations);
  return {bytes.begin(), bytes.end()};
}

}  // namespace insanity::python
