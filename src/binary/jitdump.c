#include "binary/jitdump.h"

#include "base/array.h"
#include "base/cursor.h"
#include "base/map.h"

// The layout is that of tools/perf/Documentation/jitdump-specification.txt in Linux.
enum {
    MAGIC = 0x4a695444,
    FILE_HEADER_SIZE = 40,
    RECORD_HEADER_SIZE = 16,
    FLAG_PROCESSOR_CLOCK = 1,
    CODE_LOAD = 0,
    CODE_MOVE = 1,
};

typedef struct {
    sc_named_code_sink sink;
    bool has_times;
    // A move names its code only by the index of the load.
    sc_map name_numbers;
    SC_ARRAY(sc_span) names;
} reader;

static bool take_load_or_move(reader *dump, uint32_t type, uint64_t time_ns, sc_cursor body)
{
    sc_named_code code = {.time_ns = dump->has_times ? time_ns : 0};
    sc_cursor_skip(&body, type == CODE_LOAD ? 16 : 24); // pid, tid, vma and a move's old address.
    code.address = sc_cursor_u64(&body);
    code.size = sc_cursor_u64(&body);
    uint32_t number = sc_map_number(&dump->name_numbers, sc_cursor_u64(&body));
    SC_EXTEND(&dump->names, number + 1);
    if (type == CODE_LOAD)
        dump->names.items[number] = sc_cursor_cstring(&body);
    if (body.overran || code.size > UINT64_MAX - code.address)
        return false;
    code.name = dump->names.items[number];
    if (code.name.size)
        dump->sink.add(dump->sink.context, &code);
    return true;
}

static bool take_record(reader *dump, sc_cursor *records)
{
    uint32_t type = sc_cursor_u32(records);
    uint32_t size = sc_cursor_u32(records);
    uint64_t time_ns = sc_cursor_u64(records);
    if (size < RECORD_HEADER_SIZE)
        return false;
    sc_span body = sc_cursor_bytes(records, size - RECORD_HEADER_SIZE);
    if (records->overran)
        return false;
    return (type != CODE_LOAD && type != CODE_MOVE) ||
           take_load_or_move(dump, type, time_ns, sc_cursor_of(body));
}

sc_error *sc_jitdump_parse(sc_span bytes, sc_named_code_sink sink)
{
    sc_cursor records = sc_cursor_of(bytes);
    uint32_t magic = sc_cursor_u32(&records);
    sc_cursor_skip(&records, 4); // The version.
    uint32_t header_size = sc_cursor_u32(&records);
    sc_cursor_skip(&records, 20); // The machine, padding, the pid and a time.
    uint64_t flags = sc_cursor_u64(&records);
    sc_cursor_skip(&records, (uint64_t)header_size - FILE_HEADER_SIZE);
    if (records.overran || magic != MAGIC)
        return sc_error_create(SC_ERROR_CORRUPT, "not a little-endian jitdump file");

    reader dump = {.sink = sink, .has_times = !(flags & FLAG_PROCESSOR_CLOCK)};
    sc_error *error = NULL;
    while (records.left && !error) {
        size_t offset = bytes.size - records.left;
        if (!take_record(&dump, &records))
            error = sc_error_create(SC_ERROR_CORRUPT, "record at 0x%zx is damaged or cut short",
                                    offset);
    }
    sc_map_deinit(&dump.name_numbers);
    SC_ARRAY_DEINIT(&dump.names);
    return error;
}
