#include "recording/side_band.h"

#include "base/cursor.h"

enum {
    PROT_EXECUTE = 4,
    PROT_SIMPLEPERF_JIT = 0x4000,
    KSYMBOL_UNREGISTER = 1,
};

sc_sample_id sc_sample_id_decode(const sc_attr *attr, const sc_record *record)
{
    sc_sample_id id = {0};
    uint64_t type = attr->sample_type;
    // Counting bits is a call on the baseline x86, and this runs twice for each switch record.
    size_t id_count = (size_t) !!(type & SC_FIELD_ID) + !!(type & SC_FIELD_STREAM_ID);
    size_t size = 8 * (id_count + !!(type & SC_FIELD_TID) + !!(type & SC_FIELD_TIME) +
                       !!(type & SC_FIELD_CPU) + !!(type & SC_FIELD_IDENTIFIER));
    if (!(attr->flags & SC_ATTR_SAMPLE_ID_ALL) || record->body.size < size)
        return id;
    sc_cursor cursor = sc_cursor_of(sc_span_skip(record->body, record->body.size - size));
    if (type & SC_FIELD_TID) {
        id.pid = sc_cursor_u32(&cursor);
        id.tid = sc_cursor_u32(&cursor);
    }
    if (type & SC_FIELD_TIME)
        id.time_ns = sc_cursor_u64(&cursor);
    sc_cursor_items(&cursor, id_count, 8);
    if (type & SC_FIELD_CPU)
        id.cpu = sc_cursor_u32(&cursor);
    return id;
}

static sc_error *check(const sc_cursor *cursor, const char *record_name)
{
    if (!cursor->overran)
        return NULL;
    return sc_error_create(SC_ERROR_CORRUPT, "%s: too short for its fields", record_name);
}

static void decode_file_identity(sc_cursor *cursor, uint16_t misc, sc_mmap *mmap)
{
    sc_cursor identity = sc_cursor_of(sc_cursor_bytes(cursor, 24));
    if (misc & SC_MISC_MMAP_BUILD_ID) {
        uint8_t size = (uint8_t)sc_cursor_u32(&identity);
        mmap->build_id = sc_build_id_of(sc_span_head(sc_cursor_rest(&identity), size));
    } else {
        sc_cursor_skip(&identity, 8); // The device.
        mmap->inode = sc_cursor_u64(&identity);
    }
}

sc_error *sc_mmap_decode(const sc_attr *attr, const sc_record *record, sc_mmap *out)
{
    sc_cursor cursor = sc_cursor_of(record->body);
    sc_mmap mmap = {
        .time_ns = sc_sample_id_decode(attr, record).time_ns,
        .in_kernel = sc_record_in_kernel(record),
        .is_executable = !(record->misc & SC_MISC_MMAP_DATA),
    };
    mmap.pid = sc_cursor_u32(&cursor);
    mmap.tid = sc_cursor_u32(&cursor);
    mmap.start = sc_cursor_u64(&cursor);
    mmap.size = sc_cursor_u64(&cursor);
    mmap.file_offset = sc_cursor_u64(&cursor);
    if (record->type == SC_RECORD_MMAP2) {
        decode_file_identity(&cursor, record->misc, &mmap);
        uint32_t protection = sc_cursor_u32(&cursor);
        sc_cursor_skip(&cursor, 4); // The flags.
        // Old kernels left the protection 0.
        mmap.is_executable &= !protection || (protection & (PROT_EXECUTE | PROT_SIMPLEPERF_JIT));
        mmap.is_jit = protection & PROT_SIMPLEPERF_JIT;
    }
    mmap.path = sc_cursor_cstring(&cursor);
    SC_TRY(check(&cursor, "MMAP"));
    *out = mmap;
    return NULL;
}

sc_error *sc_comm_decode(const sc_record *record, sc_comm *out)
{
    sc_cursor cursor = sc_cursor_of(record->body);
    sc_comm comm = {.pid = sc_cursor_u32(&cursor)};
    comm.tid = sc_cursor_u32(&cursor);
    comm.name = sc_cursor_cstring(&cursor);
    SC_TRY(check(&cursor, "COMM"));
    *out = comm;
    return NULL;
}

sc_error *sc_task_change_decode(const sc_record *record, sc_task_change *out)
{
    sc_cursor cursor = sc_cursor_of(record->body);
    sc_task_change change = {.pid = sc_cursor_u32(&cursor)};
    change.parent_pid = sc_cursor_u32(&cursor);
    change.tid = sc_cursor_u32(&cursor);
    change.parent_tid = sc_cursor_u32(&cursor);
    SC_TRY(check(&cursor, record->type == SC_RECORD_FORK ? "FORK" : "EXIT"));
    *out = change;
    return NULL;
}

sc_error *sc_kernel_symbol_decode(const sc_record *record, sc_kernel_symbol *out)
{
    sc_cursor cursor = sc_cursor_of(record->body);
    sc_kernel_symbol symbol = {.start = sc_cursor_u64(&cursor)};
    symbol.size = sc_cursor_u32(&cursor);
    sc_cursor_skip(&cursor, 2); // The type.
    symbol.is_removed = sc_cursor_u16(&cursor) & KSYMBOL_UNREGISTER;
    symbol.name = sc_cursor_cstring(&cursor);
    SC_TRY(check(&cursor, "KSYMBOL"));
    *out = symbol;
    return NULL;
}

sc_error *sc_lost_decode(const sc_record *record, uint64_t *out)
{
    sc_cursor cursor = sc_cursor_of(record->body);
    sc_cursor_skip(&cursor, record->type == SC_RECORD_LOST ? 8 : 0); // The event's id.
    uint64_t count = sc_cursor_u64(&cursor);
    SC_TRY(check(&cursor, "LOST"));
    *out = count;
    return NULL;
}
