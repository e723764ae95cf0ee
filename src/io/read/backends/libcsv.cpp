#include <csv.h>

#include <new>

#include "io/read/readers.hpp"

namespace insanity::reading {

bool split_record(std::string_view record, char delimiter, std::vector<std::string>& cells) {
  cells.clear();
  const auto add_cell = [](void* text, std::size_t size, void* list) {
    static_cast<std::vector<std::string>*>(list)->emplace_back(
        size == 0 ? "" : static_cast<const char*>(text), size);
  };
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  csv_set_delim(&parser, delimiter);
  const bool whole = csv_parse(&parser, record.data(), record.size(), add_cell, nullptr, &cells) ==
                         record.size() &&
                     csv_fini(&parser, add_cell, nullptr, &cells) == 0;
  const int error = csv_error(&parser);
  csv_free(&parser);
  if (error == CSV_ENOMEM) throw std::bad_alloc();
  return whole;
}

}  // namespace insanity::reading
