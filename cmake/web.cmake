# Builds the flame graph's page, from web/, into scorch_core.
set(web_folder ${PROJECT_SOURCE_DIR}/web)
set(web_header ${PROJECT_BINARY_DIR}/web/web_templates.h)
set(web_embedder ${PROJECT_SOURCE_DIR}/cmake/embed_web.cmake)
file(GLOB web_sources CONFIGURE_DEPENDS web/*.html web/*.css web/src/*.js)
add_custom_command(OUTPUT ${web_header}
                   COMMAND ${CMAKE_COMMAND} -DWEB=${web_folder} -DHEADER=${web_header}
                           -P ${web_embedder}
                   DEPENDS ${web_sources} ${web_embedder}
                   COMMENT "Embedding the flame graph's page" VERBATIM)
target_sources(scorch_core PRIVATE ${web_header})
target_include_directories(scorch_core PRIVATE ${PROJECT_BINARY_DIR}/web)
