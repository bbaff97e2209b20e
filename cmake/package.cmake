# Licences and documents to install, and the Debian package of all that is installed.
include(GNUInstallDirs)

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT SCORCH_AS_DARWIN)
  include(${CMAKE_CURRENT_LIST_DIR}/standalone.cmake)
endif()

add_custom_target(installed_files)
add_dependencies(installed_files scorch manuals_and_completions libraries)

install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES THIRD_PARTY_NOTICES.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The notices of the code that is compiled in, as the packages that supplied it give them.
set(included_packages libiberty-dev libxxhash-dev)
if(SCORCH_STATIC)
  list(APPEND included_packages libdeflate-dev liblzma-dev libminizip-dev libncurses-dev
       libpcre2-dev libutf8proc-dev libzstd-dev zlib1g-dev)
endif()
foreach(package IN LISTS included_packages)
  get_filename_component(notice /usr/share/doc/${package}/copyright REALPATH)
  install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party RENAME ${package}.txt
          OPTIONAL)
endforeach()
# LLVM's came with its headers, or is that of the installed package.
string(REGEX MATCH "llvm-[0-9]+" llvm "${SCORCH_LLVM_HEADERS}")
foreach(notice ${SCORCH_LLVM_HEADERS}/copyright /usr/share/doc/${llvm}-dev/copyright)
  if(EXISTS ${notice})
    configure_file(${notice} third-party/llvm.txt COPYONLY)
  endif()
endforeach()
install(FILES ${PROJECT_BINARY_DIR}/third-party/llvm.txt
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party OPTIONAL)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The scorch project")
set(CPACK_PACKAGE_DESCRIPTION
    "The scorch program, libscorch with its header, and a drop-in\nlibsimpleperf_report.so for simpleperf's scripts.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "adb, libdebuginfod1, linux-perf, llvm")
set(control ${PROJECT_BINARY_DIR}/debian)
file(WRITE ${control}/shlibs "libscorch ${PROJECT_VERSION_MAJOR} scorch (>= ${PROJECT_VERSION})\n")
file(WRITE ${control}/triggers "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${control}/shlibs ${control}/triggers)
include(CPack)
