# Writes OUTPUT, a source file that holds the text of each of FILES under its base name.
set(entries "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND entries "    {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"app/workbench/assets.hpp\"

const insanity::workbench::Assets& insanity::workbench::assets() {
  static const Assets all{
${entries}  };
  return all;
}
")
