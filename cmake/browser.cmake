# The terminal of `scorch browse`, an optional part of the program.
if(NOT WIN32)
  pkg_check_modules(ncurses QUIET IMPORTED_TARGET ncursesw)
endif()
option(SCORCH_BROWSER "Build `scorch browse`; needs ncursesw" ${ncurses_FOUND})

if(WIN32 OR NOT SCORCH_BROWSER)
  target_sources(scorch PRIVATE src/platform/screen/none.c)
  return()
endif()
if(NOT ncurses_FOUND)
  message(FATAL_ERROR "ncursesw was not found; install it, or give -DSCORCH_BROWSER=OFF")
endif()
target_sources(scorch PRIVATE src/platform/screen/ncurses.c)
target_include_directories(scorch PRIVATE ${ncurses_INCLUDE_DIRS})

# Loading two more shared libraries would slow the start of every command.
find_library(SCORCH_NCURSES_ARCHIVE libncursesw.a HINTS ${ncurses_LIBRARY_DIRS})
find_library(SCORCH_TINFO_ARCHIVE libtinfo.a HINTS ${ncurses_LIBRARY_DIRS})
if(SCORCH_NCURSES_ARCHIVE AND SCORCH_TINFO_ARCHIVE)
  target_link_libraries(scorch PRIVATE ${SCORCH_NCURSES_ARCHIVE} ${SCORCH_TINFO_ARCHIVE})
else()
  target_link_libraries(scorch PRIVATE PkgConfig::ncurses)
endif()
