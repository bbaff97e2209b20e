# The terminal of `scorch browse`, an optional part of the program.
pkg_check_modules(ncurses QUIET IMPORTED_TARGET ncursesw)
option(SCORCH_BROWSER "Build `scorch browse`; needs ncursesw" ${ncurses_FOUND})

if(WIN32 OR NOT SCORCH_BROWSER)
  set_source_files_properties(src/cli/browse/posix/terminal.c src/cli/browse/posix/inks.c
                              PROPERTIES HEADER_FILE_ONLY ON)
  return()
endif()
if(NOT ncurses_FOUND)
  message(FATAL_ERROR "ncursesw was not found; install it, or give -DSCORCH_BROWSER=OFF")
endif()
set_source_files_properties(src/cli/browse/no_terminal.c PROPERTIES HEADER_FILE_ONLY ON)
target_compile_definitions(scorch PRIVATE SC_HAS_BROWSER)
target_include_directories(scorch PRIVATE ${ncurses_INCLUDE_DIRS})

# Loading two more shared libraries would slow the start of every command.
find_library(SCORCH_NCURSES_ARCHIVE libncursesw.a HINTS ${ncurses_LIBRARY_DIRS})
find_library(SCORCH_TINFO_ARCHIVE libtinfo.a HINTS ${ncurses_LIBRARY_DIRS})
if(SCORCH_NCURSES_ARCHIVE AND SCORCH_TINFO_ARCHIVE)
  target_link_libraries(scorch PRIVATE ${SCORCH_NCURSES_ARCHIVE} ${SCORCH_TINFO_ARCHIVE})
else()
  target_link_libraries(scorch PRIVATE PkgConfig::ncurses)
endif()
