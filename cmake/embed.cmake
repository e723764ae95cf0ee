# Writes OUTPUT, a source file that holds the text of each of FILES under its base name.
set(entries "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND entries "    Asset{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <array>

#include \"app/workbench/assets.hpp\"

std::span<const insanity::workbench::Asset> insanity::workbench::assets() {
  static constexpr std::array all{
${entries}  };
  return all;
}
")
