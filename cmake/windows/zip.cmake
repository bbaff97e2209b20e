# The zip for Windows: the program, the drop-in library, and the licences of all that is in them.
set(name scorch-${PROJECT_VERSION}-windows-x86_64)
set(staged ${PROJECT_BINARY_DIR}/${name})

configure_file(LICENSE ${staged}/LICENSE COPYONLY)
configure_file(THIRD_PARTY_NOTICES.md ${staged}/THIRD_PARTY_NOTICES.md COPYONLY)
foreach(package IN LISTS source_packages)
  configure_file(${library_sources}/${package}/debian/copyright
                 ${staged}/third-party/${package}.txt COPYONLY)
  file(READ ${library_sources}/.unpacked/${package} version)
  string(APPEND versions "${version}")
endforeach()
file(WRITE ${staged}/third-party/versions.txt "${versions}")
string(REGEX MATCH "llvm-[0-9]+" llvm "${SCORCH_LLVM_HEADERS}")
set(llvm_notice /usr/share/doc/${llvm}-dev/copyright)
if(NOT EXISTS ${llvm_notice})
  scorch_fetch_demangler(llvm SCORCH_LLVM_HEADERS)
  set(llvm_notice ${SCORCH_LLVM_HEADERS}/copyright)
endif()
configure_file(${llvm_notice} ${staged}/third-party/llvm.txt COPYONLY)
configure_file(/usr/share/doc/mingw-w64-common/copyright ${staged}/third-party/mingw-w64.txt COPYONLY)
configure_file(/usr/share/doc/gcc-mingw-w64-base/copyright ${staged}/third-party/gcc.txt COPYONLY)
# Debian's notices refer to these.
foreach(licence Apache-2.0 GPL-2 GPL-3 LGPL-2 LGPL-2.1)
  configure_file(/usr/share/common-licenses/${licence} ${staged}/third-party/${licence}.txt COPYONLY)
endforeach()

add_custom_command(
  OUTPUT ${name}.zip
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:scorch> $<TARGET_FILE:simpleperf_report> ${staged}
  COMMAND ${CMAKE_STRIP} ${staged}/scorch.exe ${staged}/libsimpleperf_report.dll
  COMMAND ${CMAKE_COMMAND} -E tar cf ${name}.zip --format=zip ${name}
  DEPENDS scorch simpleperf_report
  VERBATIM)
add_custom_target(zip DEPENDS ${name}.zip)
