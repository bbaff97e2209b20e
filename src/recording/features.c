#include "recording/features.h"

#include "base/cursor.h"
#include "base/keys.h"
#include "recording/stored_files.h"
#include "recording/tracing_data.h"

static const char *read_string(sc_catalog *catalog, sc_cursor *cursor)
{
    return sc_catalog_keep(catalog, sc_cursor_bytes(cursor, sc_cursor_u32(cursor)));
}

// Linux perf leaves a section empty when it has nothing to say.
static bool read_text(sc_catalog *catalog, sc_span section, const char **out)
{
    sc_cursor cursor = sc_cursor_of(section);
    *out = read_string(catalog, &cursor);
    return !cursor.overran || !section.size;
}

static bool read_host_name(sc_catalog *catalog, sc_span section)
{
    return read_text(catalog, section, &catalog->info.host_name);
}

static bool read_os_release(sc_catalog *catalog, sc_span section)
{
    return read_text(catalog, section, &catalog->info.os_release);
}

static bool read_cpu_description(sc_catalog *catalog, sc_span section)
{
    return read_text(catalog, section, &catalog->info.cpu_description);
}

static bool read_arch(sc_catalog *catalog, sc_span section)
{
    bool is_whole = read_text(catalog, section, &catalog->info.machine);
    catalog->info.arch = sc_arch_of_machine(sc_span_of(catalog->info.machine));
    return is_whole;
}

static bool read_command_line(sc_catalog *catalog, sc_span section)
{
    sc_text_list *words = &catalog->info.command_line;
    sc_cursor cursor = sc_cursor_of(section);
    words->count = 0;
    for (uint32_t left = sc_cursor_u32(&cursor); left && !cursor.overran; left--)
        SC_PUSH(words, read_string(catalog, &cursor));
    if (cursor.overran)
        words->count = 0;
    return !cursor.overran;
}

bool sc_build_id_record_decode(sc_catalog *catalog, const sc_record *record,
                               sc_recorded_build_id *out)
{
    sc_cursor cursor = sc_cursor_of(record->body);
    sc_cursor_skip(&cursor, 4); // The pid.
    sc_span id = sc_cursor_bytes(&cursor, SC_BUILD_ID_SIZE);
    uint8_t id_size = (uint8_t)sc_cursor_u32(&cursor);
    sc_span path = sc_cursor_cstring(&cursor);
    if (cursor.overran)
        return false;
    *out = (sc_recorded_build_id){
        .path = sc_catalog_keep(catalog, path),
        .id = sc_build_id_of(record->misc & SC_MISC_BUILD_ID_SIZE ? sc_span_head(id, id_size) : id),
        .in_kernel = sc_record_in_kernel(record),
    };
    return true;
}

// One bad entry does not cost the others.
static bool read_build_ids(sc_catalog *catalog, sc_span section)
{
    bool is_whole = true;
    for (sc_cursor cursor = sc_cursor_of(section); cursor.left;) {
        sc_record record = {.type = sc_cursor_u32(&cursor)};
        record.misc = sc_cursor_u16(&cursor);
        uint64_t size = sc_cursor_u16(&cursor);
        record.body = sc_cursor_bytes(&cursor, size - SC_RECORD_HEADER_SIZE);
        sc_recorded_build_id entry;
        if (sc_build_id_record_decode(catalog, &record, &entry))
            SC_PUSH(&catalog->info.build_ids, entry);
        else
            is_whole = false;
    }
    return is_whole;
}

static bool read_meta_info(sc_catalog *catalog, sc_span section)
{
    sc_recording_info *info = &catalog->info;
    sc_keys keys = {0};
    sc_cursor cursor = sc_cursor_of(section);
    info->meta.count = 0;
    while (cursor.left) {
        sc_span key = sc_cursor_cstring(&cursor);
        sc_span value = sc_cursor_cstring(&cursor);
        if (cursor.overran)
            break;
        uint32_t number = sc_keys_number(&keys, key.data, key.size);
        SC_EXTEND(&info->meta, number + 1);
        info->meta.items[number] = (sc_meta_entry){key.data, value.data};
    }
    sc_keys_deinit(&keys);
    const char *off_cpu = sc_recording_meta(info, "trace_offcpu");
    info->traces_off_cpu = off_cpu && strcmp(off_cpu, "true") == 0;
    return !cursor.overran;
}

// Each entry is an attr, a count of ids, a name and the ids.
static bool read_event_names(sc_catalog *catalog, sc_span section)
{
    sc_cursor cursor = sc_cursor_of(section);
    uint32_t count = sc_cursor_u32(&cursor);
    uint32_t attr_size = sc_cursor_u32(&cursor);
    for (uint32_t position = 0; position < count; position++) {
        sc_cursor_skip(&cursor, attr_size);
        uint32_t id_count = sc_cursor_u32(&cursor);
        const char *name = read_string(catalog, &cursor);
        sc_span ids = sc_cursor_items(&cursor, id_count, 8);
        if (cursor.overran)
            return false;
        const uint32_t *owner =
            ids.size ? sc_map_find(&catalog->attr_of_id, sc_load_u64(ids.data)) : NULL;
        uint32_t index = owner ? *owner : position;
        if (index < catalog->info.attrs.count)
            catalog->info.attrs.items[index].name = name;
    }
    return !cursor.overran;
}

static bool read_files2(sc_catalog *catalog, sc_span section)
{
    return catalog->features[SC_FEATURE_FILE].data || sc_stored_files2_read(catalog, section);
}

typedef struct {
    bool (*read)(sc_catalog *catalog, sc_span section);
    const char *name;
    const char *loss;
} feature_kind;

static const char lost_symbols[] = "frames may have no names; give the binaries with --symfs";
static const char lost_details[] = "that detail is left out; the samples are whole";

static const feature_kind kinds[SC_FEATURE_COUNT] = {
    [SC_FEATURE_TRACING_DATA] = {sc_tracing_data_read, "tracing_data",
                                 "tracepoints may have no names or fields"},
    [SC_FEATURE_BUILD_ID] = {read_build_ids, "build_id",
                             "binaries may go unchecked; give the right ones with --symfs"},
    [SC_FEATURE_HOST_NAME] = {read_host_name, "hostname", lost_details},
    [SC_FEATURE_OS_RELEASE] = {read_os_release, "osrelease", lost_details},
    [SC_FEATURE_ARCH] = {read_arch, "arch", "saved stacks may not unwind"},
    [SC_FEATURE_CPU_DESCRIPTION] = {read_cpu_description, "cpudesc", lost_details},
    [SC_FEATURE_COMMAND_LINE] = {read_command_line, "cmdline", lost_details},
    [SC_FEATURE_EVENT_DESCRIPTION] = {read_event_names, "event_desc",
                                      "events get their standard names"},
    [SC_FEATURE_FILE] = {sc_stored_files_read, "file", lost_symbols},
    [SC_FEATURE_META_INFO] = {read_meta_info, "meta_info",
                              "event names and facts about the device may be missing"},
    [SC_FEATURE_FILE2] = {read_files2, "file2", lost_symbols},
};

void sc_feature_report_damage(const sc_catalog *catalog, unsigned number, const sc_log *log)
{
    if (kinds[number].name)
        sc_log_message(log, SC_LOG_DAMAGE, "%s: the %s section is damaged, so %s",
                       catalog->info.path, kinds[number].name, kinds[number].loss);
    else
        sc_log_message(log, SC_LOG_DAMAGE, "%s: section %u is damaged; scorch does not need it",
                       catalog->info.path, number);
}

bool sc_feature_decode(sc_catalog *catalog, unsigned number, const sc_log *log)
{
    if (!kinds[number].read || kinds[number].read(catalog, catalog->features[number]))
        return true;
    sc_feature_report_damage(catalog, number, log);
    return false;
}
