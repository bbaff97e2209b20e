# The demanglers. C++ names must be spelled as simpleperf spells them, which takes LLVM's libc++abi.
#
# Its demangler becomes one object with one visible symbol, so that no C++ library in the same
# process can stand in for it, and its allocator becomes that of src/binary/demangle.c.
find_library(SCORCH_CXXABI_ARCHIVE libc++abi.a REQUIRED
             HINTS /usr/lib/llvm-19/lib /usr/lib/llvm-18/lib /usr/lib/llvm-17/lib
                   /usr/lib/llvm-16/lib /usr/lib/llvm-15/lib
             DOC "The static libc++abi, best of LLVM 19")
find_library(SCORCH_IBERTY_ARCHIVE NAMES libiberty.a REQUIRED DOC "libiberty, for Rust names")
# With Clang, CMake's own choice may be lld, which cannot dissolve section groups.
find_program(SCORCH_GNU_LINKER NAMES ld.bfd ld REQUIRED)

set(demangler ${PROJECT_BINARY_DIR}/cxx_demangler.o)
add_custom_command(
  OUTPUT ${demangler}
  COMMAND ${SCORCH_GNU_LINKER} -r --force-group-allocation -u __cxa_demangle -o ${demangler}
          ${SCORCH_CXXABI_ARCHIVE}
  COMMAND ${CMAKE_OBJCOPY} --redefine-sym __cxa_demangle=sc_cxa_demangle
          --redefine-sym malloc=sc_demangler_malloc --redefine-sym realloc=sc_demangler_realloc
          --redefine-sym free=sc_demangler_free ${demangler}
  # A step of its own: LLVM's objcopy would look for the name before renaming.
  COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol sc_cxa_demangle ${demangler}
  DEPENDS ${SCORCH_CXXABI_ARCHIVE}
  VERBATIM)

add_library(scorch_demangler STATIC ${demangler})
set_target_properties(scorch_demangler PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(scorch_dependencies INTERFACE scorch_demangler ${SCORCH_IBERTY_ARCHIVE})
