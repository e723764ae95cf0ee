cmake_minimum_required(VERSION 3.22)
project(insanity VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "Solver for generalized Instant Insanity")

option(INSANITY_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(INSANITY_PYTHON "Build the Python package; needs Python's headers and pybind11" OFF)
option(INSANITY_FUZZ "Build the fuzz targets; needs Clang" OFF)
set(INSANITY_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(INSANITY_SAT_SOLVER "" CACHE STRING
    "The default SAT solver, cryptominisat or cadical; if empty, the first of them that is found")

if(PROJECT_IS_TOP_LEVEL)
  # Most of the compiler's time goes to the standard headers, so a folder is compiled at once.
  set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile the files of a folder together")
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/dependencies.cmake)
insanity_find_package(nlohmann_json 3.10)

if(INSANITY_SANITIZE)
  add_compile_options(-fsanitize=${INSANITY_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(INSANITY_SANITIZED)
  add_link_options(-fsanitize=${INSANITY_SANITIZE})
endif()

# What the project's own code is compiled with.
add_library(insanity_internals INTERFACE)
target_include_directories(insanity_internals INTERFACE src .)
target_link_libraries(insanity_internals INTERFACE fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(insanity_internals INTERFACE INSANITY_VERSION="${PROJECT_VERSION}")
target_compile_options(insanity_internals INTERFACE
  -ffp-contract=off # Shards must be cut alike with and without fused multiply-add.
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
  -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> # GCC 12 gives it falsely for std::string.
  $<$<BOOL:${INSANITY_WARNINGS_AS_ERRORS}>:-Werror>)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp encoders/*.cpp)
file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS src/app/cli/*.cpp src/app/workbench/*.cpp)
list(REMOVE_ITEM library_sources ${program_sources})
list(FILTER library_sources EXCLUDE REGEX "/src/.*/backends/[^/]*$")
list(APPEND library_sources src/sat/backends/cadical.cpp)
if(INSANITY_SAT_SOLVER STREQUAL "cryptominisat")
  list(APPEND library_sources src/sat/backends/cryptominisat.cpp)
  target_compile_definitions(insanity_internals INTERFACE INSANITY_CRYPTOMINISAT)
endif()

foreach(source IN LISTS library_sources program_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  # The vector kernels and nauty's headers change the compiler's state for good.
  if(NOT source MATCHES "/(lane_kernel[^/]*|canonical_order|parser|backends/.*)[.]cpp$")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endif()
endforeach()
# The weights in the lanes may wrap around while they are improved, which harms no bound.
file(GLOB lane_kernels src/search/lanes/lane_kernel*.cpp)
set_source_files_properties(${lane_kernels} PROPERTIES COMPILE_OPTIONS -fwrapv)
# CLI11 reads a few words once, and optimizing it fully would take a fifth of the build.
set_source_files_properties(src/app/cli/parser.cpp PROPERTIES COMPILE_OPTIONS -Og)

add_library(insanity STATIC ${library_sources})
# It links into shared objects too, and the option keeps that from costing any inlining.
set_target_properties(insanity PROPERTIES UNITY_BUILD_MODE GROUP POSITION_INDEPENDENT_CODE ON)
target_compile_options(insanity PRIVATE -fno-semantic-interposition)
add_library(insanity::insanity ALIAS insanity)
target_compile_features(insanity PUBLIC cxx_std_20)
target_include_directories(insanity PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(insanity PRIVATE $<BUILD_INTERFACE:insanity_internals> ${INSANITY_LIBRARIES})

if(INSANITY_PYTHON)
  include(cmake/python.cmake)
endif()

insanity_find_package(CLI11 2.1)
add_executable(insanity_program ${program_sources})
set_target_properties(insanity_program PROPERTIES OUTPUT_NAME insanity UNITY_BUILD_MODE GROUP)
target_link_libraries(insanity_program PRIVATE insanity insanity_internals CLI11::CLI11)
include(cmake/workbench.cmake)

if(INSANITY_WHEEL)
  return() # The Python source package has no tests and no docs.
elseif(PROJECT_IS_TOP_LEVEL)
  include(cmake/packaging.cmake)
  enable_testing()
  add_subdirectory(tests)
else()
  set_target_properties(insanity_program PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
