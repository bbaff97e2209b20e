# Which system the build is for. A folder under src that is named for systems is left out of the
# builds for all others: linux, darwin, windows, posix (not Windows) and elsewhere (not Linux).
option(SCORCH_AS_DARWIN "On Linux, build the files that macOS does, to test them" OFF)

if(WIN32)
  set(other_systems "linux|darwin|posix")
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 _WIN32_WINNT=0x0A00)
  # As much stack as Linux gives, and no DLL but Windows's own.
  add_link_options(-static LINKER:--stack,0x800000)
elseif(APPLE OR SCORCH_AS_DARWIN)
  set(other_systems "linux|windows")
  add_compile_definitions($<$<NOT:$<BOOL:${APPLE}>>:SC_AS_DARWIN>)
else()
  set(other_systems "darwin|windows|elsewhere")
endif()

if(NOT WIN32)
  add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
endif()

function(scorch_keep_own_system list)
  set(kept)
  foreach(path IN LISTS ${list})
    string(REPLACE "${PROJECT_SOURCE_DIR}/" "" relative "${path}")
    if(NOT relative MATCHES "/(${other_systems})/")
      list(APPEND kept "${path}")
    endif()
  endforeach()
  set(${list} ${kept} PARENT_SCOPE)
endfunction()
