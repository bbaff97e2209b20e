# Each test_NAME.c is one cmocka program.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE scorch_core PkgConfig::cmocka)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

target_link_libraries(test_api PRIVATE scorch_drop_in scorch_api)
target_compile_definitions(test_api PRIVATE SC_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_definitions(test_reshape PRIVATE SC_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_definitions(test_browse PRIVATE SC_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
