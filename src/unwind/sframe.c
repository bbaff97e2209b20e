#include "unwind/sframe.h"

enum {
    MAGIC = 0xdee2,
    FLAG_SORTED = 1,
    FLAG_STARTS_FROM_FIELD = 4, // Otherwise they count from the start of the table.
    ABI_ARM64 = 2,
    ABI_X86_64 = 3,
    VERSION_1_FUNCTION_SIZE = 17,
    VERSION_2_FUNCTION_SIZE = 20,
    FUNCTION_REPEATS = 0x10, // Its rows describe each of a run of equal stubs.
    VERSION_1_STUB_SIZE = 16,
};

typedef struct {
    sc_sframe table;
    uint8_t flags;
    int8_t fixed_fp_offset; // 0 if the rows give it.
    int8_t fixed_return_offset;
    size_t function_size;
    size_t function_count;
    sc_span functions;
    sc_span rows;
} header;

typedef struct {
    uint64_t start;
    uint32_t size;
    uint32_t first_row;
    uint32_t row_count;
    uint8_t info;
    uint8_t stub_size;
} function;

typedef struct {
    bool is_from_sp;
    size_t offset_size;
    sc_cursor offsets; // That of the CFA, then those of the return address and the frame pointer.
} row;

static bool read_header(sc_sframe table, sc_arch arch, header *out)
{
    sc_cursor cursor = sc_cursor_of(table.bytes);
    uint16_t magic = sc_cursor_u16(&cursor);
    uint8_t version = sc_cursor_u8(&cursor);
    *out = (header){table, sc_cursor_u8(&cursor)};
    uint8_t abi = sc_cursor_u8(&cursor);
    out->fixed_fp_offset = (int8_t)sc_cursor_u8(&cursor);
    out->fixed_return_offset = (int8_t)sc_cursor_u8(&cursor);
    uint8_t extension_size = sc_cursor_u8(&cursor);
    uint64_t function_count = sc_cursor_u32(&cursor);
    sc_cursor_skip(&cursor, 4); // The number of rows.
    uint32_t rows_size = sc_cursor_u32(&cursor);
    uint32_t functions_offset = sc_cursor_u32(&cursor);
    uint32_t rows_offset = sc_cursor_u32(&cursor);
    sc_cursor_skip(&cursor, extension_size);
    out->function_size = version == 1 ? VERSION_1_FUNCTION_SIZE : VERSION_2_FUNCTION_SIZE;
    out->functions = sc_span_part(sc_cursor_rest(&cursor), functions_offset,
                                  function_count * out->function_size);
    out->function_count = out->functions.size / out->function_size;
    out->rows = sc_span_part(sc_cursor_rest(&cursor), rows_offset, rows_size);
    return magic == MAGIC && (version == 1 || version == 2) &&
           ((abi == ABI_X86_64 && arch == SC_ARCH_X86_64) ||
            (abi == ABI_ARM64 && arch == SC_ARCH_ARM64));
}

static function function_at(const header *sframe, size_t number)
{
    sc_cursor cursor = sc_cursor_at(sframe->functions, number * sframe->function_size);
    function found = {sframe->table.vaddr};
    if (sframe->flags & FLAG_STARTS_FROM_FIELD)
        found.start += (uint64_t)(cursor.at - sframe->table.bytes.data);
    found.start += (uint64_t)sc_cursor_int(&cursor, 4);
    found.size = sc_cursor_u32(&cursor);
    found.first_row = sc_cursor_u32(&cursor);
    found.row_count = sc_cursor_u32(&cursor);
    found.info = sc_cursor_u8(&cursor);
    found.stub_size = sframe->function_size == VERSION_1_FUNCTION_SIZE ? VERSION_1_STUB_SIZE
                                                                       : sc_cursor_u8(&cursor);
    return found;
}

static bool find_function(const header *sframe, uint64_t vaddr, function *out)
{
    bool is_sorted = sframe->flags & FLAG_SORTED;
    for (size_t low = 0, high = sframe->function_count; low < high;) {
        size_t next = is_sorted ? low + (high - low) / 2 : low;
        *out = function_at(sframe, next);
        if (vaddr - out->start < out->size)
            return true;
        if (is_sorted && vaddr < out->start)
            high = next;
        else
            low = next + 1;
    }
    return false;
}

static bool find_row(const header *sframe, const function *around, uint64_t vaddr, row *out)
{
    uint64_t offset = vaddr - around->start;
    if (around->info & FUNCTION_REPEATS)
        offset %= SC_MAX(around->stub_size, 1U);
    sc_cursor rows = sc_cursor_at(sframe->rows, around->first_row);
    bool is_found = false;
    for (uint32_t i = 0; i < around->row_count && !rows.overran; i++) {
        if (sc_cursor_uint(&rows, (size_t)1 << (around->info & 0xf)) > offset)
            break;
        uint8_t info = sc_cursor_u8(&rows);
        out->is_from_sp = info & 1;
        out->offset_size = (size_t)1 << (info >> 5 & 3);
        out->offsets = sc_cursor_of(sc_cursor_items(&rows, info >> 1 & 0xf, out->offset_size));
        is_found = true;
    }
    return is_found && !rows.overran;
}

// A register for which there is no offset keeps its value.
static sc_recovery saved_register(uint8_t column, int8_t fixed_offset, row *from)
{
    if (!fixed_offset && !from->offsets.left)
        return (sc_recovery){.column = column, .base = column};
    int64_t offset = fixed_offset ? fixed_offset : sc_cursor_int(&from->offsets, from->offset_size);
    return (sc_recovery){NULL, (int32_t)offset, column, SC_COLUMN_CFA, .is_stored = true};
}

bool sc_sframe_compile(sc_sframe table, const sc_machine *machine, uint64_t vaddr, sc_arena *arena,
                       const sc_rule **out)
{
    header sframe;
    function around;
    row found = {0};
    if (!read_header(table, machine->arch, &sframe) || !find_function(&sframe, vaddr, &around) ||
        !find_row(&sframe, &around, vaddr, &found))
        return false;
    *out = NULL;
    if (!found.offsets.left)
        return true;
    sc_rule rule = {.cfa = {NULL, (int32_t)sc_cursor_int(&found.offsets, found.offset_size),
                            SC_COLUMN_CFA, found.is_from_sp ? machine->sp : machine->fp}};
    rule.return_address = saved_register(machine->link, sframe.fixed_return_offset, &found);
    sc_recovery frame_pointer = saved_register(machine->fp, sframe.fixed_fp_offset, &found);
    rule.others = &frame_pointer;
    rule.other_count = frame_pointer.is_stored;
    *out = sc_rule_keep(arena, &rule, machine);
    return true;
}
