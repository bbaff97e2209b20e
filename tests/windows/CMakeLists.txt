# What the tests need to run the Windows build under Wine.
add_executable(relay EXCLUDE_FROM_ALL relay.c)
target_link_options(relay PRIVATE -municode)
target_compile_definitions(relay PRIVATE RELAY_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
add_executable(read_with_dll EXCLUDE_FROM_ALL read_with_dll.c)
target_include_directories(read_with_dll PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_compile_options(read_with_dll PRIVATE -Wno-attributes)
target_link_libraries(read_with_dll PRIVATE simpleperf_report)

set(relayed)
foreach(program adb llvm-objdump objdump browser)
  set(copy ${CMAKE_CURRENT_BINARY_DIR}/${program}/${program}.exe)
  add_custom_command(OUTPUT ${copy} COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:relay> ${copy}
                     DEPENDS relay)
  list(APPEND relayed ${copy})
endforeach()
add_custom_target(wine_helpers DEPENDS ${relayed} read_with_dll)

configure_file(under_wine.in ${PROJECT_BINARY_DIR}/under-wine @ONLY)
configure_file(scorch.in ${PROJECT_BINARY_DIR}/scorch-under-wine @ONLY)
