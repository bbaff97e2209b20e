# Targets for developers only, outside the default build.

# Compiles each header alone, to show that it includes what it needs.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/*.h include/*.h)
if(NOT WIN32)
  list(FILTER headers EXCLUDE REGEX /windows/)
endif()
foreach(header IN LISTS headers)
  set(includer ${PROJECT_BINARY_DIR}/headers_alone/${header}.c)
  file(CONFIGURE OUTPUT ${includer} CONTENT "#include \"${PROJECT_SOURCE_DIR}/${header}\"\n")
  list(APPEND includers ${includer})
endforeach()
add_library(headers_alone OBJECT EXCLUDE_FROM_ALL ${includers})
target_include_directories(headers_alone PRIVATE include)
target_link_libraries(headers_alone PRIVATE scorch_core)

add_executable(floor EXCLUDE_FROM_ALL bench/floor.c)
target_link_libraries(floor PRIVATE scorch_core)
# It should not pay at start-up for libraries that it does not call.
target_link_options(floor PRIVATE LINKER:--as-needed)

# The tests build the example against an installed library; this tells clang-tidy how to read it.
add_executable(function_cost EXCLUDE_FROM_ALL examples/library/function_cost.c)
target_link_libraries(function_cost PRIVATE scorch_api)

# The same for the tests' own programs on it, and for the fuzz targets, which only a build of their
# own links.
file(GLOB unbuilt_sources CONFIGURE_DEPENDS tests/commands/library/*.c tests/fuzz/*.c)
add_library(linted_only OBJECT EXCLUDE_FROM_ALL ${unbuilt_sources})
target_link_libraries(linted_only PRIVATE scorch_api)
