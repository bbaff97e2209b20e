#include "recording/salvage.h"

#include "base/cursor.h"
#include "recording/framer.h"

enum {
    MOST_HEAD_BYTES = 16 << 20,
    LEAST_ENTRY_SIZE = 80,
    MOST_ENTRY_SIZE = 256,
    MOST_BYTES_TO_SCAN = 256 << 20,
};

// The id arrays lie back to back from the header to the table, and each entry ends with the extent
// of its own. So a table is a run of entries whose extents tile that space. Returns its size, or 0.
static uint64_t measure_table(sc_span head, uint64_t table_offset, uint64_t entry_size)
{
    uint64_t ids_end = SC_FILE_HEADER_SIZE;
    uint64_t size = 0;
    for (sc_cursor entries = sc_cursor_of(sc_span_skip(head, table_offset));; size += entry_size) {
        sc_cursor_skip(&entries, entry_size - 16);
        uint64_t ids_offset = sc_cursor_u64(&entries);
        uint64_t ids_size = sc_cursor_u64(&entries);
        if (entries.overran || ids_offset != ids_end || ids_size > table_offset - ids_end)
            break;
        ids_end += ids_size;
    }
    return ids_end == table_offset ? size : 0;
}

// An attr starts with a 32-bit type and its own size, where an id has only a small number.
static bool may_start_attr(const char *bytes)
{
    uint32_t size = sc_load_u32(bytes + 4);
    return size + 16 >= LEAST_ENTRY_SIZE && size <= MOST_ENTRY_SIZE;
}

sc_error *sc_salvage_attr_table(sc_source *source, uint64_t *out_offset, uint64_t *out_size,
                                uint64_t *out_entry_size)
{
    sc_span head;
    SC_TRY(sc_source_view(source, 0, MOST_HEAD_BYTES, &head));
    uint64_t offset = SC_FILE_HEADER_SIZE;
    while (offset + LEAST_ENTRY_SIZE <= head.size && !may_start_attr(head.data + offset))
        offset += 8;
    for (uint64_t entry_size = LEAST_ENTRY_SIZE; entry_size <= MOST_ENTRY_SIZE; entry_size += 8) {
        uint64_t size = measure_table(head, offset, entry_size);
        if (size) {
            *out_offset = offset;
            *out_size = size;
            *out_entry_size = entry_size;
            return NULL;
        }
    }
    return sc_error_create(SC_ERROR_CORRUPT,
                           "the header is all zeros, and no description of events follows it");
}

sc_error *sc_salvage_recorder(sc_source *source, sc_catalog *catalog, uint64_t data_offset,
                              uint64_t data_end)
{
    sc_framer framer = sc_framer_of(source, data_offset, data_end, false);
    sc_error *error = NULL;
    while (catalog->info.recorder != &sc_linux_perf && framer.offset < MOST_BYTES_TO_SCAN) {
        sc_record record;
        error = sc_framer_next(&framer, &record);
        if (error || !record.type || record.type >= SC_RECORD_FIRST_OF_SIMPLEPERF)
            break;
        if (record.type == SC_RECORD_FINISHED_ROUND || record.type == SC_RECORD_FINISHED_INIT)
            catalog->info.recorder = &sc_linux_perf;
    }
    sc_framer_deinit(&framer);
    sc_source_release(source);
    if (error && error->code == SC_ERROR_CORRUPT) { // The real reading will meet it too.
        sc_error_destroy(error);
        return NULL;
    }
    return error;
}

// Each architecture numbers its registers differently, and recorders ask for all of them.
static sc_arch arch_of_registers(uint64_t mask)
{
    switch (mask) {
    case 0xffff:
        return SC_ARCH_ARM;
    case 0x1ffffffff:
        return SC_ARCH_ARM64;
    case 0xffffffff:
        return SC_ARCH_RISCV64;
    case 0xff0fff:
        return SC_ARCH_X86_64;
    default:
        return SC_ARCH_UNKNOWN;
    }
}

void sc_salvage_facts(sc_catalog *catalog)
{
    sc_recording_info *info = &catalog->info;
    const sc_attr *attrs = info->attrs.items;
    bool is_android = info->recorder->is_on_android;
    // Linux recordings are mostly read where they were made; Android ones never are.
    sc_arch arch = arch_of_registers(attrs[0].user_register_mask);
    if (!*info->machine && (arch != SC_ARCH_UNKNOWN || is_android))
        info->arch = arch;
    // simpleperf asks for context switches only with --trace-offcpu.
    if (is_android && !info->meta.count && info->attrs.count == 2)
        info->traces_off_cpu = (attrs[0].flags & SC_ATTR_CONTEXT_SWITCH) &&
                               attrs[1].type == SC_TYPE_TRACEPOINT && attrs[1].period == 1;
}
