# Builds into scorch_core what is not C: the flame graph's page, and a script for the device.
set(embedded ${PROJECT_BINARY_DIR}/embedded)
target_include_directories(scorch_core PRIVATE ${embedded})

function(embed header embedder input)
  set(embedder ${PROJECT_SOURCE_DIR}/cmake/${embedder})
  add_custom_command(OUTPUT ${embedded}/${header}
                     COMMAND ${CMAKE_COMMAND} -DINPUT=${PROJECT_SOURCE_DIR}/${input}
                             -DHEADER=${embedded}/${header} -P ${embedder}
                     DEPENDS ${ARGN} ${embedder} cmake/c_array.cmake
                     COMMENT "Embedding ${input}" VERBATIM)
  target_sources(scorch_core PRIVATE ${embedded}/${header})
endfunction()

file(GLOB web_sources CONFIGURE_DEPENDS web/*.html web/*.css web/src/*.js)
embed(web_templates.h embed_web.cmake web ${web_sources})
embed(hold_start_script.h embed_script.cmake src/collect/hold_start.sh src/collect/hold_start.sh)
