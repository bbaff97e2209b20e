# The demanglers: LLVM's for C++, which spells names as simpleperf does, and libiberty's for Rust.

# Where the system has none, packages/demangler gets one, and says in which folder.
function(scorch_fetch_demangler name variable)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/packages/demangler ${name}
                  OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failure)
  if(failure)
    message(FATAL_ERROR "The demangler of ${name} is missing. Install it, or set ${variable}.")
  endif()
  set_property(CACHE ${variable} PROPERTY VALUE ${folder})
endfunction()

foreach(version 19 18 17 16 15)
  list(APPEND llvm_folders /usr/include/llvm-${version} /usr/lib/llvm-${version}/include
       /usr/lib64/llvm${version}/include /opt/homebrew/opt/llvm@${version}/include
       /usr/local/opt/llvm@${version}/include)
endforeach()
# They are only headers, so the host's serve for any target. Those before LLVM 15 lack this one.
set(llvm_header llvm/Demangle/ItaniumNodes.def)
find_path(SCORCH_LLVM_HEADERS ${llvm_header} HINTS ${llvm_folders} NO_CMAKE_FIND_ROOT_PATH
          DOC "The include folder of LLVM 15 to 19")
if(NOT EXISTS ${SCORCH_LLVM_HEADERS}/${llvm_header})
  scorch_fetch_demangler(llvm SCORCH_LLVM_HEADERS)
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${SCORCH_LLVM_HEADERS}/${llvm_header})

# The C compiler's driver compiles this C++ file too, so that nothing links a C++ runtime. It is
# always optimised, which leaves no reference to one.
set(itanium ${PROJECT_SOURCE_DIR}/src/binary/itanium.cc)
add_library(scorch_itanium STATIC ${itanium})
set_source_files_properties(${itanium} PROPERTIES LANGUAGE C)
set_property(TARGET scorch_itanium PROPERTY C_STANDARD)
set_property(TARGET scorch_itanium PROPERTY C_EXTENSIONS ON)
set_property(TARGET scorch_itanium PROPERTY COMPILE_OPTIONS
             -xc++ -std=c++17 -O2 -DNDEBUG -fno-exceptions -fno-rtti -fno-sized-deallocation
             -fsigned-char -Wall -Wextra $<$<BOOL:${SCORCH_WERROR}>:-Werror>)
target_include_directories(scorch_itanium PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(scorch_itanium SYSTEM PRIVATE ${SCORCH_LLVM_HEADERS})

set(SCORCH_IBERTY_SOURCE "" CACHE PATH
    "Where no libiberty is packaged for the target: a folder with libiberty/ and include/")
if((APPLE OR WIN32) AND NOT EXISTS "${SCORCH_IBERTY_SOURCE}")
  scorch_fetch_demangler(libiberty SCORCH_IBERTY_SOURCE)
endif()
if(SCORCH_IBERTY_SOURCE)
  add_library(scorch_iberty STATIC ${SCORCH_IBERTY_SOURCE}/libiberty/rust-demangle.c
              ${SCORCH_IBERTY_SOURCE}/libiberty/safe-ctype.c)
  set_property(TARGET scorch_iberty PROPERTY COMPILE_OPTIONS -w)
  target_compile_definitions(scorch_iberty PRIVATE HAVE_STRING_H HAVE_DECL_BASENAME)
  target_include_directories(scorch_iberty SYSTEM PUBLIC ${SCORCH_IBERTY_SOURCE}/include)
else()
  find_library(SCORCH_IBERTY_ARCHIVE libiberty.a REQUIRED DOC "libiberty, for Rust names")
  find_path(SCORCH_IBERTY_HEADERS libiberty.h PATH_SUFFIXES libiberty REQUIRED)
  add_library(scorch_iberty STATIC IMPORTED)
  set_target_properties(scorch_iberty PROPERTIES IMPORTED_LOCATION ${SCORCH_IBERTY_ARCHIVE})
  target_include_directories(scorch_iberty SYSTEM INTERFACE ${SCORCH_IBERTY_HEADERS})
endif()

target_link_libraries(scorch_dependencies INTERFACE scorch_itanium scorch_iberty)
