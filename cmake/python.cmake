# The Python package, which is put together in python/ of the build folder.

find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
set(insanity_advice "'scripts/setup python' or conda installs it (see docs/python.md).")
insanity_require("Python and its headers" 3.10 "${Python_FOUND}" "${Python_VERSION}")
insanity_find_package(pybind11 2.9)

file(GLOB core_sources CONFIGURE_DEPENDS python/core/*.cpp)
Python_add_library(insanity_python MODULE WITH_SOABI ${core_sources})
set(package_folder ${PROJECT_BINARY_DIR}/python/insanity)
set_target_properties(insanity_python PROPERTIES OUTPUT_NAME _core
                      LIBRARY_OUTPUT_DIRECTORY ${package_folder} CXX_VISIBILITY_PRESET hidden)
set_target_properties(insanity_python PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(insanity_python PRIVATE insanity insanity_internals pybind11::headers)
# The time goes into the library. Its symbols stay hidden from other modules with SAT solvers.
target_compile_options(insanity_python PRIVATE -O1)
target_link_options(insanity_python PRIVATE LINKER:--exclude-libs,ALL)

file(MAKE_DIRECTORY ${package_folder})
file(GLOB package_files CONFIGURE_DEPENDS python/insanity/*.py python/insanity/*.pyi python/insanity/*.typed)
foreach(file IN LISTS package_files)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${package_folder}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/instances ${package_folder}/instances SYMBOLIC)
file(CREATE_LINK ${PROJECT_BINARY_DIR}/insanity ${package_folder}/insanity SYMBOLIC)
