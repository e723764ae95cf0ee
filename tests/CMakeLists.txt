# Without libFuzzer the targets are still compiled, so that they are checked and kept up to date.
add_library(insanity_fuzz_check OBJECT fuzz/parsers.cpp)
target_link_libraries(insanity_fuzz_check PRIVATE insanity insanity_internals)
target_compile_definitions(insanity_fuzz_check PRIVATE INSANITY_FUZZ_TARGET="puzzle")
if(INSANITY_FUZZ)
  target_compile_options(insanity PRIVATE -fsanitize=fuzzer-no-link)
  foreach(parser puzzle solution model dimacs cover proof runs)
    add_executable(fuzz_${parser} fuzz/parsers.cpp)
    target_link_libraries(fuzz_${parser} PRIVATE insanity insanity_internals -fsanitize=fuzzer)
    target_compile_definitions(fuzz_${parser} PRIVATE INSANITY_FUZZ_TARGET="${parser}")
  endforeach()
endif()

find_package(Catch2 QUIET)
if(NOT Catch2_FOUND)
  message(STATUS "Catch2 is missing, so there are no tests; scripts/test installs it")
  return()
endif()

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(insanity_tests ${test_sources})
set_target_properties(insanity_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 6)
add_dependencies(insanity_tests insanity_program)
target_link_libraries(insanity_tests PRIVATE insanity insanity_internals Catch2::Catch2WithMain)
# The time goes into the library, and optimizing the tests would only slow their build.
target_compile_options(insanity_tests PRIVATE -O0)
target_compile_definitions(insanity_tests PRIVATE
  INSANITY_PROGRAM_FOLDER="$<TARGET_FILE_DIR:insanity_program>"
  INSANITY_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
set_source_files_properties(support/oracle.cpp PROPERTIES COMPILE_OPTIONS -O2)

include(Catch)
catch_discover_tests(insanity_tests)
