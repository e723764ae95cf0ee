cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(INSANITY_URL)
  include(FetchContent)
  FetchContent_Declare(insanity GIT_REPOSITORY ${INSANITY_URL} GIT_TAG ${INSANITY_COMMIT})
  FetchContent_MakeAvailable(insanity)
else()
  find_package(insanity REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE insanity::insanity)
