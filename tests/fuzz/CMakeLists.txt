# Each fuzz_NAME.c is one libFuzzer program; the target `fuzzers` builds them all.
add_custom_target(fuzzers)
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz_*.c)
foreach(source IN LISTS fuzz_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE scorch_core)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()

# This one runs the whole program, whose main gives way to libFuzzer's.
target_sources(fuzz_recording PRIVATE ${cli_sources}
               ${PROJECT_SOURCE_DIR}/src/platform/screen/none.c)
target_compile_definitions(fuzz_recording PRIVATE SC_IS_STATIC=0)
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/cli/main.c PROPERTIES
                            COMPILE_OPTIONS "-Dmain=scorch_main;-Wno-missing-prototypes")
# Tracing the comparisons of the option parser would take a fifth of the time, and teach nothing.
target_compile_options(fuzz_recording PRIVATE -fno-sanitize=fuzzer-no-link)
