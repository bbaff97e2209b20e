# libscorch, shared and static, and the drop-in libsimpleperf_report.so. Each shows only its own API.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

file(GLOB api_sources CONFIGURE_DEPENDS src/api/*.c)
add_library(scorch_api OBJECT ${api_sources})
target_include_directories(scorch_api PUBLIC include)
target_link_libraries(scorch_api PUBLIC scorch_core)

# Apple's linker reads no version script, and takes `pattern` instead. A sanitizer's runtime comes
# with the program, so only other builds can resolve every symbol.
function(scorch_export_only target version_script pattern)
  if(APPLE)
    target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_${pattern}" LINKER:-dead_strip)
    return()
  endif()
  set(script ${PROJECT_SOURCE_DIR}/${version_script})
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${script})
  target_link_options(${target} PRIVATE LINKER:--version-script=${script} LINKER:--gc-sections)
  if(NOT SCORCH_SANITIZE)
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()
endfunction()

# It holds its own copy of libscorch, so that one file can be copied in among upstream's scripts.
file(GLOB drop_in_sources CONFIGURE_DEPENDS src/api/simpleperf/*.c)
add_library(scorch_drop_in OBJECT ${drop_in_sources})
target_link_libraries(scorch_drop_in PUBLIC scorch_api)
add_library(simpleperf_report SHARED)
target_link_libraries(simpleperf_report PRIVATE scorch_drop_in scorch_api)
scorch_export_only(simpleperf_report src/api/simpleperf/simpleperf_report.map "[A-Z]*")

if(WIN32)
  # There the version script alone decides what is shown, and only the drop-in is offered.
  target_compile_options(scorch_api PUBLIC -Wno-attributes)
  target_link_options(simpleperf_report PRIVATE LINKER:--exclude-libs,ALL)
  return()
endif()

add_library(scorch_shared SHARED)
target_link_libraries(scorch_shared PRIVATE scorch_api)
scorch_export_only(scorch_shared src/api/scorch.map "scorch_*")
set_target_properties(scorch_shared PROPERTIES OUTPUT_NAME scorch EXPORT_NAME scorch
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# An archive has no visibility, so its contents are first made one object with the rest local.
# Apple's linker does that by itself; elsewhere it takes any objcopy, GNU's or LLVM's.
set(whole_library ${PROJECT_BINARY_DIR}/libscorch.o)
if(NOT APPLE)
  set(hide_the_rest COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=scorch_*
                    ${whole_library})
endif()
add_custom_command(
  OUTPUT ${whole_library}
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o ${whole_library} $<TARGET_OBJECTS:scorch_api>
          $<TARGET_FILE:scorch_core> $<TARGET_FILE:scorch_itanium> $<TARGET_FILE:scorch_iberty>
  ${hide_the_rest}
  DEPENDS scorch_api $<TARGET_OBJECTS:scorch_api> scorch_core scorch_itanium scorch_iberty
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(scorch_static STATIC ${whole_library})
set_target_properties(scorch_static PROPERTIES OUTPUT_NAME scorch LINKER_LANGUAGE C)
set(system_libraries ${libraries_LDFLAGS} -pthread -lm)
target_link_libraries(scorch_static INTERFACE ${system_libraries})

add_custom_target(libraries DEPENDS scorch_shared scorch_static simpleperf_report)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/scorch)
install(TARGETS scorch_shared scorch_static EXPORT scorch
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS simpleperf_report DESTINATION ${CMAKE_INSTALL_LIBDIR}/scorch)
install(FILES include/scorch.h TYPE INCLUDE)
install(EXPORT scorch NAMESPACE scorch:: FILE scorchConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(scorchConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/scorchConfigVersion.cmake DESTINATION ${package_folder})

# Its paths are relative to itself, so they hold under any prefix given at install time.
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR}
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN system_libraries " " system_library_flags)
configure_file(cmake/scorch.pc.in scorch.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/scorch.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
