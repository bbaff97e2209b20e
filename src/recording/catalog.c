#include "recording/catalog.h"

void sc_catalog_init(sc_catalog *catalog, const char *path)
{
    *catalog = (sc_catalog){0};
    catalog->info = (sc_recording_info){
        .path = sc_catalog_keep(catalog, sc_span_of(path)),
        .arch = sc_arch_of_host(),
        .machine = "",
        .os_release = "",
        .host_name = "",
        .cpu_description = "",
    };
}

void sc_catalog_deinit(sc_catalog *catalog)
{
    SC_ARRAY_DEINIT(&catalog->info.command_line);
    SC_ARRAY_DEINIT(&catalog->info.meta);
    SC_ARRAY_DEINIT(&catalog->info.attrs);
    SC_ARRAY_DEINIT(&catalog->info.build_ids);
    SC_ARRAY_DEINIT(&catalog->info.files);
    SC_ARRAY_DEINIT(&catalog->trace_formats);
    sc_map_deinit(&catalog->attr_of_id);
    sc_map_deinit(&catalog->old_name_of_tracepoint);
    SC_ARRAY_DEINIT(&catalog->old_names);
    sc_arena_deinit(&catalog->arena);
}

const char *sc_catalog_keep(sc_catalog *catalog, sc_span text)
{
    return sc_arena_copy_span(&catalog->arena, sc_span_until_nul(text)).data;
}
