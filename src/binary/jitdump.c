#include "binary/jitdump.h"

#include "base/cursor.h"
#include "base/map.h"
#include "binary/jit_lines.h"

// The layout is that of tools/perf/Documentation/jitdump-specification.txt in Linux.
enum {
    MAGIC = 0x4a695444,
    FILE_HEADER_SIZE = 40,
    RECORD_HEADER_SIZE = 16,
    RECORD_ALIGNMENT = 8,
    FLAG_PROCESSOR_CLOCK = 1,
    CODE_LOAD = 0,
    CODE_MOVE = 1,
    DEBUG_INFO = 2,
    UNWINDING_INFO = 4,
};

#define V8_PADDING 0xdeadbeef

typedef struct {
    sc_jit_codes *codes;
    bool has_times;
    uint32_t machine;
    sc_map loads; // A move names its code only by the index of the load.
    // Lines and unwinding tables come before the load that they belong to.
    sc_map line_numbers; // By the address of the code, into `line_records`.
    SC_ARRAY(sc_span) line_records;
    sc_span eh_frame;
} reader;

static sc_span take_lines_of(reader *dump, uint64_t address)
{
    const uint32_t *number = sc_map_find(&dump->line_numbers, address);
    if (!number)
        return (sc_span){0};
    sc_span lines = dump->line_records.items[*number];
    dump->line_records.items[*number] = (sc_span){0};
    return lines;
}

// `perf inject` puts the tables after the code, and runtimes count on that.
static bool place(sc_jit_code *code, uint64_t address, uint64_t size)
{
    code->address = address;
    code->size = size;
    code->eh_frame_vaddr = address + ((size + RECORD_ALIGNMENT - 1) & -(uint64_t)RECORD_ALIGNMENT);
    return size <= UINT64_MAX - address;
}

static bool take_load(reader *dump, uint64_t time_ns, sc_cursor body)
{
    sc_jit_code code = {.time_ns = time_ns, .machine = dump->machine, .eh_frame = dump->eh_frame};
    dump->eh_frame = (sc_span){0};
    sc_cursor_skip(&body, 16); // pid, tid and vma.
    uint64_t address = sc_cursor_u64(&body);
    uint64_t size = sc_cursor_u64(&body);
    uint64_t index = sc_cursor_u64(&body);
    code.name = sc_cursor_cstring(&body);
    if (body.overran || !place(&code, address, size))
        return false;
    code.instructions = sc_cursor_bytes(&body, size);
    code.lines = take_lines_of(dump, address);
    code.line_origin = address;
    *sc_map_get(&dump->loads, index, 0) = code.name.size ? (uint32_t)dump->codes->count + 1 : 0;
    if (code.name.size)
        SC_PUSH(dump->codes, code);
    return true;
}

static bool take_move(reader *dump, uint64_t time_ns, sc_cursor body)
{
    sc_cursor_skip(&body, 24); // pid, tid, vma and the old address.
    uint64_t address = sc_cursor_u64(&body);
    uint64_t size = sc_cursor_u64(&body);
    uint32_t load = *sc_map_get(&dump->loads, sc_cursor_u64(&body), 0);
    sc_jit_code code = load ? dump->codes->items[load - 1] : (sc_jit_code){0};
    code.time_ns = time_ns;
    code.is_moved = true;
    if (body.overran || !place(&code, address, size))
        return false;
    if (load)
        SC_PUSH(dump->codes, code);
    return true;
}

static void take_debug_info(reader *dump, sc_cursor body)
{
    uint32_t number = sc_map_number(&dump->line_numbers, sc_cursor_u64(&body));
    SC_EXTEND(&dump->line_records, number + 1);
    dump->line_records.items[number] = sc_cursor_rest(&body);
}

static void take_unwinding_info(reader *dump, sc_cursor body)
{
    uint64_t size = sc_cursor_u64(&body);
    uint64_t header_size = sc_cursor_u64(&body); // Of the .eh_frame_hdr, which comes last.
    sc_cursor_skip(&body, 8);                    // How much of it is mapped.
    dump->eh_frame = sc_cursor_bytes(&body, size - SC_MIN(size, header_size));
}

static bool take_record(reader *dump, sc_cursor *records)
{
    uint32_t type = sc_cursor_u32(records);
    uint32_t size = sc_cursor_u32(records);
    uint64_t time = sc_cursor_u64(records);
    uint64_t time_ns = dump->has_times ? time : 0;
    if (size < RECORD_HEADER_SIZE)
        return false;
    sc_cursor body = sc_cursor_of(sc_cursor_bytes(records, size - RECORD_HEADER_SIZE));
    if (records->overran)
        return false;
    if (type == DEBUG_INFO)
        take_debug_info(dump, body);
    if (type == UNWINDING_INFO)
        take_unwinding_info(dump, body);
    if (type == CODE_MOVE)
        return take_move(dump, time_ns, body);
    return type != CODE_LOAD || take_load(dump, time_ns, body);
}

sc_error *sc_jitdump_parse(sc_span bytes, sc_jit_codes *out)
{
    sc_cursor records = sc_cursor_of(bytes);
    uint32_t magic = sc_cursor_u32(&records);
    sc_cursor_skip(&records, 4); // The version.
    uint32_t header_size = sc_cursor_u32(&records);
    reader dump = {.codes = out, .machine = sc_cursor_u32(&records)};
    bool is_from_v8 = sc_cursor_u32(&records) == V8_PADDING;
    sc_cursor_skip(&records, 12); // The pid and a time.
    dump.has_times = !(sc_cursor_u64(&records) & FLAG_PROCESSOR_CLOCK);
    sc_cursor_skip(&records, (uint64_t)header_size - FILE_HEADER_SIZE);
    if (records.overran || magic != MAGIC)
        return sc_error_create(SC_ERROR_CORRUPT, "not a little-endian jitdump file");

    sc_error *error = NULL;
    while (records.left && !error) {
        size_t offset = bytes.size - records.left;
        if (!take_record(&dump, &records))
            error = sc_error_create(SC_ERROR_CORRUPT, "record at 0x%zx is damaged or cut short",
                                    offset);
    }
    sc_jit_lines_settle(out, is_from_v8);
    sc_map_deinit(&dump.loads);
    sc_map_deinit(&dump.line_numbers);
    SC_ARRAY_DEINIT(&dump.line_records);
    return error;
}
