cmake_minimum_required(VERSION 3.18)
project(scorch VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Reports, flame graphs and diffs from simpleperf and Linux perf recordings")

option(SCORCH_TESTS "Build the unit tests" ON)
option(SCORCH_STATIC "Link the program with static copies of all but the C library" OFF)
option(SCORCH_FUZZ "Build the fuzz targets; needs Clang" OFF)
option(SCORCH_WERROR "Treat compiler warnings as errors" OFF)
set(SCORCH_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(SC_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Wformat-security -Wno-missing-field-initializers
                    $<$<BOOL:${SCORCH_WERROR}>:-Werror>)
if(SCORCH_FUZZ)
  set(SCORCH_SANITIZE address,undefined)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()
if(SCORCH_SANITIZE)
  add_compile_options(-fsanitize=${SCORCH_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SCORCH_SANITIZE})
endif()

include(cmake/platform.cmake)
include(cmake/dependencies.cmake)

# Every layer below the two front ends, src/api and src/cli.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/(api|cli|platform/screen)/")
scorch_keep_own_system(core_sources)
add_library(scorch_core STATIC ${core_sources})
target_include_directories(scorch_core PUBLIC src)
target_link_libraries(scorch_core PUBLIC scorch_dependencies)
include(cmake/embedded.cmake)

include(cmake/program.cmake)
include(cmake/library.cmake)
if(WIN32)
  include(cmake/windows/zip.cmake)
  add_subdirectory(tests/windows)
  return()
endif()
include(cmake/package.cmake)

if(SCORCH_TESTS)
  enable_testing()
  add_subdirectory(tests/unit)
  add_subdirectory(tests/helpers)
  include(cmake/development.cmake)
endif()
if(SCORCH_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
