#include "binary/jitdump.h"

#include "base/cursor.h"
#include "base/map.h"
#include "base/utf8.h"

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
    ELF_HEADER_SIZE = 0x40,
};

#define V8_PADDING 0xdeadbeef
#define SAME_FILE "\xff"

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

// V8 and LLVM add the size of the ELF header that `perf inject` once wrote before the code. V8
// signs its files; LLVM gives a line to the first instruction of every function.
static void allow_for_elf_header(sc_jit_codes *codes, bool is_from_v8)
{
    for (size_t i = 0; i < codes->count; i++) {
        sc_cursor first = sc_cursor_of(codes->items[i].lines);
        bool has_entries = sc_cursor_u64(&first) > 0;
        uint64_t offset = sc_cursor_u64(&first) - codes->items[i].line_origin;
        if (has_entries && (is_from_v8 ? offset < ELF_HEADER_SIZE : offset != ELF_HEADER_SIZE))
            return;
    }
    for (size_t i = 0; i < codes->count; i++)
        codes->items[i].line_origin += ELF_HEADER_SIZE;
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
    allow_for_elf_header(out, is_from_v8);
    sc_map_deinit(&dump.loads);
    sc_map_deinit(&dump.line_numbers);
    SC_ARRAY_DEINIT(&dump.line_records);
    return error;
}

static bool is_text(sc_span name)
{
    for (sc_span rest = name; rest.size;) {
        size_t size = sc_utf8_character_size(rest);
        if (!size || (unsigned char)rest.data[0] < ' ')
            return false;
        rest = sc_span_skip(rest, size);
    }
    return name.size > 0;
}

// Node.js 20 writes freed memory over the start of a path. A NUL in it puts all later entries out
// of step, so a record counts only if every entry makes sense and they fill it.
bool sc_jit_code_line(const sc_jit_code *code, uint64_t address, sc_span *out_file,
                      uint32_t *out_line)
{
    sc_cursor entries = sc_cursor_of(code->lines);
    sc_span file = {0};
    uint64_t found_offset = 0;
    *out_line = 0;
    for (uint64_t left = sc_cursor_u64(&entries); left; left--) {
        uint64_t offset = sc_cursor_u64(&entries) - code->line_origin;
        uint32_t line = sc_cursor_u32(&entries);
        sc_cursor_skip(&entries, 4); // The column.
        sc_span name = sc_cursor_cstring(&entries);
        if (sc_span_is(name, SAME_FILE))
            name = file;
        if (!name.size || offset > code->size || (!sc_span_equal(name, file) && !is_text(name)))
            return false;
        file = name;
        if (found_offset <= offset && offset <= address - code->address) {
            found_offset = offset;
            *out_file = file;
            *out_line = line <= INT32_MAX ? line : 0;
        }
    }
    return entries.left < RECORD_ALIGNMENT;
}
