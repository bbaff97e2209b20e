// The calls that ask about a recording's binaries, threads and clock.
#include <stdio.h>

#include "api/simpleperf/handle.h"
#include "base/build_id.h"

const char *GetBuildIdForPath(sc_report_lib *lib, const char *path)
{
    if (!sc_report_lib_try_open(lib))
        return "";
    const scorch_info *info = scorch_reader_info(lib->reader);
    for (size_t i = info->build_id_count; i--;) {
        const scorch_build_id *entry = &info->build_ids[i];
        if (strcmp(entry->path, path) != 0)
            continue;
        sc_build_id id = sc_build_id_of((sc_span){(const char *)entry->bytes, sizeof entry->bytes});
        snprintf(lib->build_id_text, sizeof lib->build_id_text, "0x%s",
                 sc_build_id_format(&id).hex);
        return lib->build_id_text;
    }
    return "";
}

static sc_error *list_build_ids(sc_report_lib *lib, const void *argument SC_UNUSED)
{
    SC_TRY(sc_report_lib_open(lib));
    const scorch_info *info = scorch_reader_info(lib->reader);
    lib->build_ids.count = 0;
    for (size_t i = 0; i < info->build_id_count; i++) {
        const scorch_build_id *id = &info->build_ids[i];
        SC_PUSH(&lib->build_ids, (sc_abi_build_id){id->bytes, sc_report_lib_text(lib, id->path)});
    }
    SC_PUSH(&lib->build_ids, (sc_abi_build_id){0});
    return NULL;
}

const sc_abi_build_id *GetAllBuildIds(sc_report_lib *lib)
{
    return sc_report_lib_run(lib, list_build_ids, NULL) ? lib->build_ids.items : NULL;
}

static sc_error *list_symbols(sc_report_lib *lib, const void *path)
{
    lib->symbols.count = 0;
    SC_TRY(sc_report_lib_open(lib));
    const scorch_frame *const *symbols;
    size_t count;
    scorch_error outcome;
    if (scorch_reader_symbols(lib->reader, path, &symbols, &count, &outcome) != SCORCH_OK)
        return sc_report_lib_error(&outcome);
    for (size_t i = 0; i < count; i++)
        SC_PUSH(&lib->symbols, sc_report_lib_symbol(lib, symbols[i]));
    SC_PUSH(&lib->symbols, (sc_abi_symbol){0});
    return NULL;
}

const sc_abi_symbol *ReadSymbolsForPath(sc_report_lib *lib, const char *path)
{
    return sc_report_lib_run(lib, list_symbols, path) && lib->symbols.count ? lib->symbols.items
                                                                            : NULL;
}

static sc_error *find_thread(sc_report_lib *lib, const void *tid)
{
    SC_TRY(sc_report_lib_open(lib));
    scorch_thread thread;
    scorch_error outcome;
    if (scorch_reader_thread(lib->reader, *(const uint32_t *)tid, &thread, &outcome) == SCORCH_OK)
        lib->thread =
            (sc_abi_thread){(int)thread.pid, (int)thread.tid, sc_report_lib_text(lib, thread.name)};
    return sc_report_lib_error(&outcome);
}

sc_abi_thread GetThread(sc_report_lib *lib, int tid)
{
    lib->thread = (sc_abi_thread){-1, -1, NULL};
    sc_report_lib_run(lib, find_thread, &tid);
    return lib->thread;
}

static sc_error *refuse(sc_report_lib *lib SC_UNUSED, const void *reason)
{
    return sc_error_create(SC_ERROR_UNSUPPORTED, "%s", (const char *)reason);
}

static uint64_t convert_time(sc_report_lib *lib, uint64_t value,
                             bool (*convert)(const scorch_reader *, uint64_t, uint64_t *))
{
    uint64_t converted = 0;
    if (sc_report_lib_try_open(lib) && !convert(lib->reader, value, &converted))
        sc_report_lib_run(lib, refuse,
                          "no record read so far relates times to the hardware's counter; the "
                          "result is 0");
    return converted;
}

uint64_t ConvertPerfTimeToHWTime(sc_report_lib *lib, uint64_t time_ns)
{
    return convert_time(lib, time_ns, scorch_reader_time_to_cycles);
}

uint64_t ConvertHWTimeToPerfTime(sc_report_lib *lib, uint64_t cycles)
{
    return convert_time(lib, cycles, scorch_reader_cycles_to_time);
}

static void refuse_etm(sc_report_lib *lib)
{
    sc_report_lib_run(lib, refuse,
                      "ETM traces are unsupported; decode them with simpleperf's own "
                      "libsimpleperf_report.so");
}

void SetETMCallback(sc_report_lib *lib, void (*callback)(uint8_t, const void *) SC_UNUSED)
{
    refuse_etm(lib);
}

sc_abi_address ConvertETMAddressToVaddrInFile(sc_report_lib *lib, uint8_t trace_id SC_UNUSED,
                                              uint64_t address SC_UNUSED)
{
    refuse_etm(lib);
    return (sc_abi_address){0};
}
