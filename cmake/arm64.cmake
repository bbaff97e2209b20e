# The tool chain for arm64 Linux, on x86-64 Debian. Its libraries are unpacked into the build folder.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_LIBRARY_ARCHITECTURE aarch64-linux-gnu)

get_property(is_trial GLOBAL PROPERTY IN_TRY_COMPILE)
if(is_trial)
  return()
endif()

set(SCORCH_PACKAGE_ROOT ${CMAKE_BINARY_DIR}/root)
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../packages/build.txt packages REGEX "^[^#]*-dev$")
list(REMOVE_ITEM packages libc6-dev) # The compiler brings its own.
execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/../packages/unpack arm64 ${SCORCH_PACKAGE_ROOT}
                        ${packages} libcmocka0
                RESULT_VARIABLE failure)
if(failure)
  message(FATAL_ERROR "The arm64 libraries cannot be unpacked. Does apt have Debian's sources?")
endif()

set(CMAKE_FIND_ROOT_PATH ${SCORCH_PACKAGE_ROOT})
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${SCORCH_PACKAGE_ROOT}/usr/include)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${SCORCH_PACKAGE_ROOT})
set(ENV{PKG_CONFIG_LIBDIR} ${SCORCH_PACKAGE_ROOT}/usr/lib/aarch64-linux-gnu/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
find_program(SCORCH_QEMU qemu-aarch64 REQUIRED) # Some tests empty the PATH.
set(CMAKE_CROSSCOMPILING_EMULATOR ${SCORCH_QEMU} -L /usr/aarch64-linux-gnu)
