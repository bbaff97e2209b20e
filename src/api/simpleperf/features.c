// GetFeatureSection. The wrapper parses three sections without checking a length, and decodes them
// a byte at a time, so those three are written anew from what libscorch has checked, in ASCII.
#include "api/simpleperf/handle.h"

enum { ARCH = 6, COMMAND_LINE = 11, META_INFO = 129, STRING_ALIGNMENT = 64 };

static const char *const feature_names[] = {
    [1] = "tracing_data",
    [2] = "build_id",
    [3] = "hostname",
    [4] = "osrelease",
    [5] = "version",
    [ARCH] = "arch",
    [7] = "nrcpus",
    [8] = "cpudesc",
    [9] = "cpuid",
    [10] = "total_mem",
    [COMMAND_LINE] = "cmdline",
    [12] = "event_desc",
    [13] = "cpu_topology",
    [14] = "numa_topology",
    [15] = "branch_stack",
    [16] = "pmu_mappings",
    [17] = "group_desc",
    [18] = "auxtrace",
    [128] = "file",
    [META_INFO] = "meta_info",
    [130] = "debug_unwind",
    [131] = "debug_unwind_file",
    [132] = "file2",
    [133] = "etm_branch_list",
    [134] = "init_map",
};

static void add_u32(sc_buffer *out, size_t value)
{
    sc_buffer_add_bytes(out, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
}

static void add_ascii(sc_buffer *out, const char *text, size_t padding)
{
    for (; *text; text++)
        sc_buffer_add_bytes(out, *text & 0x80 ? "?" : text, 1);
    sc_buffer_repeat(out, '\0', padding);
}

static void add_sized_string(sc_buffer *out, const char *text)
{
    size_t padding = STRING_ALIGNMENT - strlen(text) % STRING_ALIGNMENT;
    add_u32(out, strlen(text) + padding);
    add_ascii(out, text, padding);
}

static void add_command_line(sc_buffer *out, scorch_texts words)
{
    size_t count = 0;
    while (words[count])
        count++;
    if (count)
        add_u32(out, count);
    for (size_t i = 0; i < count; i++)
        add_sized_string(out, words[i]);
}

// `data` is NULL if there is no such section.
static sc_span feature_bytes(sc_report_lib *lib, unsigned number)
{
    const scorch_info *info = scorch_reader_info(lib->reader);
    sc_buffer *out = &lib->feature_bytes;
    out->count = 0;
    if (number == ARCH) {
        if (*info->machine)
            add_sized_string(out, info->machine);
    } else if (number == COMMAND_LINE) {
        add_command_line(out, info->command_line);
    } else if (number == META_INFO) {
        for (scorch_texts text = info->meta; *text; text++)
            add_ascii(out, *text, 1);
    } else {
        // Copied, because the reader may be replaced before the next call.
        sc_span stored;
        stored.data = scorch_reader_feature(lib->reader, number, &stored.size);
        sc_buffer_add(out, stored);
        return stored.data ? sc_buffer_span(out) : stored;
    }
    return (sc_span){out->count ? out->items : NULL, out->count};
}

static sc_error *find_feature(sc_report_lib *lib, const void *name)
{
    sc_span bytes = {0};
    for (unsigned i = 0; i < SC_COUNT(feature_names); i++)
        if (feature_names[i] && !strcmp(name, feature_names[i]))
            bytes = feature_bytes(lib, i);
    if (bytes.size > UINT32_MAX)
        return sc_error_create(SC_ERROR_LIMIT, "%s: the section %s is larger than 4 GB", lib->path,
                               (const char *)name);
    lib->feature = (sc_abi_feature){bytes.data, (uint32_t)bytes.size};
    return NULL;
}

const sc_abi_feature *GetFeatureSection(sc_report_lib *lib, const char *name)
{
    bool worked = sc_report_lib_try_open(lib) && sc_report_lib_run(lib, find_feature, name);
    return worked && lib->feature.data ? &lib->feature : NULL;
}
