# What the program needs for the workbench. The library needs none of it.

# Debian's build is a library whose header must see the flags of pkg-config. conda's is a header.
pkg_check_modules(httplib QUIET IMPORTED_TARGET cpp-httplib)
if(httplib_FOUND)
  target_link_libraries(insanity_program PRIVATE PkgConfig::httplib)
else()
  find_path(INSANITY_httplib_INCLUDE httplib.h)
  if(INSANITY_httplib_INCLUDE)
    set(httplib_FOUND TRUE)
    target_include_directories(insanity_program SYSTEM PRIVATE ${INSANITY_httplib_INCLUDE})
  endif()
endif()
if(PROJECT_IS_TOP_LEVEL)
  insanity_require(cpp-httplib 0.10 "${httplib_FOUND}" "${httplib_VERSION}")
endif()

file(GLOB embedded CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
foreach(classic parker-1967 katzenjammer-1900 tantalizer-1947 mutando drive-ya-crazy knuth-five
                sheffield-impossible coursework-8)
  list(APPEND embedded ${PROJECT_SOURCE_DIR}/instances/${classic}.txt)
endforeach()
add_custom_command(OUTPUT embedded.cpp DEPENDS ${embedded} cmake/embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DFILES=${embedded}" -DOUTPUT=embedded.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
target_sources(insanity_program PRIVATE ${PROJECT_BINARY_DIR}/embedded.cpp)
