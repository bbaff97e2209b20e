# The libraries that scorch links, as one interface target.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET
                  libdeflate libzstd liblzma zlib minizip libpcre2-8 libutf8proc)

add_library(scorch_dependencies INTERFACE)
target_link_libraries(scorch_dependencies INTERFACE PkgConfig::libraries Threads::Threads m ${CMAKE_DL_LIBS})
include(${CMAKE_CURRENT_LIST_DIR}/demangler.cmake)
