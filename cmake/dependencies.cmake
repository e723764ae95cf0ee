# What the library links. The installed package reads this file too, with its SAT solver chosen.
# The minimum versions are Ubuntu 22.04's.

set(insanity_advice "'scripts/setup build' or environment.yml installs it (see docs/installing.md).")

# Stops with one sentence unless `found` is true and `version`, where it is known, is new enough.
function(insanity_require name minimum found version)
  if(NOT found)
    message(FATAL_ERROR "insanity needs ${name} ${minimum} or later, and found none; ${insanity_advice}")
  elseif(version AND version VERSION_LESS minimum)
    message(FATAL_ERROR "insanity needs ${name} ${minimum} or later, and found ${version}; ${insanity_advice}")
  endif()
endfunction()

macro(insanity_find_package name minimum)
  find_package(${name} QUIET)
  insanity_require(${name} ${minimum} "${${name}_FOUND}" "${${name}_VERSION}")
endmacro()

# Makes the target insanity::NAME from a header and a library file. pkg-config gives only the
# version and hints, since some packages have no file for it and M4RI's has flags that do not work.
function(insanity_find_library name minimum header library)
  pkg_check_modules(INSANITY_PC_${name} QUIET ${name})
  find_path(INSANITY_${name}_INCLUDE ${header}
            HINTS ${INSANITY_PC_${name}_INCLUDE_DIRS} PATH_SUFFIXES ${name})
  find_library(INSANITY_${name}_LIBRARY ${library} HINTS ${INSANITY_PC_${name}_LIBRARY_DIRS})
  if(INSANITY_${name}_INCLUDE AND INSANITY_${name}_LIBRARY)
    set(found TRUE)
  else()
    set(found FALSE)
  endif()
  insanity_require(${name} ${minimum} ${found} "${INSANITY_PC_${name}_VERSION}")
  if(NOT TARGET insanity::${name})
    add_library(insanity::${name} UNKNOWN IMPORTED GLOBAL)
    set(folders ${INSANITY_${name}_INCLUDE} ${INSANITY_PC_${name}_INCLUDE_DIRS})
    set_target_properties(insanity::${name} PROPERTIES
      IMPORTED_LOCATION ${INSANITY_${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES "${folders}")
  endif()
  set(INSANITY_LIBRARIES ${INSANITY_LIBRARIES} insanity::${name} PARENT_SCOPE)
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  insanity_require(g++ 11 TRUE ${CMAKE_CXX_COMPILER_VERSION})
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  insanity_require(clang 14 TRUE ${CMAKE_CXX_COMPILER_VERSION})
endif()

# conda's compiler cannot use the system's libraries, so none of those may be found in its place.
set(insanity_conda "$ENV{CONDA_PREFIX}")
cmake_path(IS_PREFIX insanity_conda "${CMAKE_CXX_COMPILER}" insanity_in_conda)
if(insanity_conda AND insanity_in_conda)
  list(PREPEND CMAKE_PREFIX_PATH "${insanity_conda}")
  list(APPEND CMAKE_IGNORE_PREFIX_PATH / /usr /usr/local)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
insanity_find_package(fmt 8.1)
set(INSANITY_LIBRARIES Threads::Threads fmt::fmt)

insanity_find_library(m4ri 20200125 m4ri/m4ri.h m4ri)
insanity_find_library(mpfr 4.1 mpfr.h mpfr)
insanity_find_library(gmpxx 6.2 gmpxx.h gmpxx)
insanity_find_library(gmp 6.2 gmp.h gmp)
insanity_find_library(nauty 2.7 traces.h nauty)
insanity_find_library(zlib 1.2 zlib.h z)
insanity_find_library(bzip2 1.0 bzlib.h bz2)
insanity_find_library(liblzma 5.2 lzma.h lzma)
insanity_find_library(libzstd 1.4 zstd.h zstd)
insanity_find_library(libutf8proc 2.5 utf8proc.h utf8proc) # As pkg-config numbers release 2.7.

if(NOT INSANITY_SAT_SOLVER STREQUAL "cadical")
  find_package(cryptominisat5 QUIET)
endif()
if(INSANITY_SAT_SOLVER STREQUAL "cryptominisat" OR (NOT INSANITY_SAT_SOLVER AND cryptominisat5_FOUND))
  set(INSANITY_SAT_SOLVER cryptominisat)
  insanity_require(CryptoMiniSat 5.8 "${cryptominisat5_FOUND}" "${cryptominisat5_VERSION}")
  list(APPEND INSANITY_LIBRARIES cryptominisat5)
elseif(NOT INSANITY_SAT_SOLVER OR INSANITY_SAT_SOLVER STREQUAL "cadical")
  set(INSANITY_SAT_SOLVER cadical)
else()
  message(FATAL_ERROR "INSANITY_SAT_SOLVER is cryptominisat or cadical, not ${INSANITY_SAT_SOLVER}.")
endif()

# A recent CryptoMiniSat brings a CaDiCaL of its own, and must not be handed the symbols of ours.
insanity_find_library(cadical 1.4 cadical.hpp cadical)
set_property(TARGET insanity::cadical PROPERTY INTERFACE_LINK_OPTIONS LINKER:--exclude-libs,libcadical.a)
list(REMOVE_ITEM INSANITY_LIBRARIES insanity::cadical)
list(PREPEND INSANITY_LIBRARIES insanity::cadical)
