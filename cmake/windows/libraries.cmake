# The libraries for Windows, compiled from Debian's source packages and linked in. The DLLs that
# others offer need Microsoft's Visual C++ runtime, which Windows does not come with.
set(library_sources ${PROJECT_BINARY_DIR}/sources)
set(source_packages libdeflate libiberty libzstd pcre2 utf8proc xxhash xz-utils zlib)
execute_process(COMMAND ${PROJECT_SOURCE_DIR}/packages/unpack source ${library_sources}
                        ${source_packages}
                RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "Debian's sources of the libraries cannot be fetched")
endif()
set(SCORCH_IBERTY_SOURCE ${library_sources}/libiberty CACHE PATH "")

# FILES, EXCEPT (a regular expression), HEADERS and OWN_HEADERS are within the package.
function(add_packaged_library package)
  cmake_parse_arguments(its "" EXCEPT "FILES;HEADERS;OWN_HEADERS;DEFINES;OWN_DEFINES" ${ARGN})
  foreach(list its_FILES its_HEADERS its_OWN_HEADERS)
    list(TRANSFORM ${list} PREPEND ${library_sources}/${package}/)
  endforeach()
  file(GLOB files ${its_FILES})
  if(its_EXCEPT)
    list(FILTER files EXCLUDE REGEX "(${its_EXCEPT})[^/]*$")
  endif()
  set(target packaged_${package})
  add_library(${target} STATIC ${files})
  set_target_properties(${target} PROPERTIES COMPILE_OPTIONS -w C_EXTENSIONS ON)
  target_include_directories(${target} SYSTEM PUBLIC ${its_HEADERS} PRIVATE ${its_OWN_HEADERS})
  target_compile_definitions(${target} PUBLIC ${its_DEFINES} PRIVATE ${its_OWN_DEFINES})
  target_link_libraries(scorch_dependencies INTERFACE ${target})
endfunction()

add_packaged_library(libdeflate FILES lib/*.c lib/x86/*.c HEADERS .)
add_packaged_library(libzstd FILES lib/common/*.c lib/decompress/*.c HEADERS lib
                     OWN_DEFINES ZSTD_DISABLE_ASM)
add_packaged_library(utf8proc FILES utf8proc.c HEADERS . DEFINES UTF8PROC_STATIC)
add_packaged_library(zlib FILES *.c contrib/minizip/unzip.c contrib/minizip/ioapi.c EXCEPT /gz
                     HEADERS . contrib)
target_include_directories(scorch_dependencies SYSTEM INTERFACE ${library_sources}/xxhash)

# As its NON-AUTOTOOLS-BUILD describes.
set(pcre2 ${library_sources}/pcre2/src)
configure_file(${pcre2}/config.h.generic ${pcre2}/config.h COPYONLY)
configure_file(${pcre2}/pcre2.h.generic ${pcre2}/pcre2.h COPYONLY)
configure_file(${pcre2}/pcre2_chartables.c.dist ${pcre2}/pcre2_chartables.c COPYONLY)
add_packaged_library(pcre2 FILES src/pcre2_*.c HEADERS src DEFINES PCRE2_STATIC
                     EXCEPT "dftables|fuzz|jit_match|jit_misc|jit_test|printint|ucptables"
                     OWN_DEFINES HAVE_CONFIG_H HAVE_MEMMOVE PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_JIT
                                 SUPPORT_UNICODE)

set(xz_folders check common delta lz lzma rangecoder simple)
list(TRANSFORM xz_folders PREPEND src/liblzma/)
list(TRANSFORM xz_folders APPEND /*.c OUTPUT_VARIABLE xz_files)
set(xz_decoders ARM ARM64 ARMTHUMB DELTA IA64 LZMA1 LZMA2 POWERPC SPARC X86)
list(TRANSFORM xz_decoders PREPEND HAVE_DECODER_)
add_packaged_library(xz-utils FILES ${xz_files} EXCEPT "encoder|hardware|outqueue|_mt|_small|tablegen"
                     HEADERS src/liblzma/api OWN_HEADERS src/common ${xz_folders}
                     DEFINES LZMA_API_STATIC
                     OWN_DEFINES HAVE_CHECK_CRC32 HAVE_CHECK_CRC64 HAVE_CHECK_SHA256 HAVE_DECODERS
                                 ${xz_decoders} HAVE_INTTYPES_H HAVE_STDBOOL_H HAVE_STDINT_H)
