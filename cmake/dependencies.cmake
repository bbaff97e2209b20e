# The libraries that scorch links, as one interface target.
add_library(scorch_dependencies INTERFACE)
if(WIN32)
  include(${CMAKE_CURRENT_LIST_DIR}/windows/libraries.cmake)
else()
  find_package(PkgConfig REQUIRED)
  find_package(Threads REQUIRED)
  pkg_check_modules(libraries REQUIRED IMPORTED_TARGET
                    libdeflate libzstd liblzma zlib minizip libpcre2-8 libutf8proc)
  pkg_check_modules(xxhash REQUIRED libxxhash) # Only its header is used.
  target_include_directories(scorch_dependencies SYSTEM INTERFACE ${xxhash_INCLUDE_DIRS})
  target_link_libraries(scorch_dependencies INTERFACE PkgConfig::libraries Threads::Threads m
                        ${CMAKE_DL_LIBS})
endif()
include(${CMAKE_CURRENT_LIST_DIR}/demangler.cmake)
