#include "binary/go_table.h"

#include "base/memory.h"
#include "binary/elf/format.h"
#include "binary/go_module.h"

enum {
    INLINE_INDEX_TABLE = 2, // Among a function's tables of values by pc.
    INLINE_TREE_DATA = 3,   // Among its other data.
    // Words of the runtime's `moduledata`. Releases add fields before that for the other data.
    TEXT_WORD = 22,
    FIRST_DATA_WORD = 38,
    LAST_DATA_WORD = 48,
    TREES_TO_CHECK = 32,
    FUNCTIONS_TO_CHECK = 4096,
    LONGEST_NAME = 1 << 16,
};

struct sc_go_table {
    sc_go_module module;
    uint32_t version;
    uint8_t instruction_size;
    uint64_t function_count;
    uint64_t text_vaddr; // From Go 1.18 on, what functions and their other data count from.
    uint64_t data_vaddr;
    sc_span names;
    sc_span unit_files;
    sc_span file_names;
    sc_span values;
    sc_span functions; // An index, and then their descriptions.
    uint64_t functions_vaddr;
};

typedef struct {
    sc_go_function symbol;
    uint32_t files; // These three are offsets of tables of values, or 0.
    uint32_t lines;
    uint32_t inline_indexes;
    uint32_t first_unit_file;
    uint64_t inline_tree; // As stored: an address, or an offset. UINT64_MAX if there is none.
} function;

typedef struct {
    sc_span name;
    uint32_t call_offset; // Of an instruction that has the position of the call.
} inlined_call;

// Some strippers drop or garble the names of sections, but leave the segment with Go's build id.
bool sc_elf_may_be_go(const sc_elf *elf)
{
    enum { NOTE_NAME_AT = 12 };
    size_t count;
    const sc_elf_segment *segments = sc_elf_segments(elf, &count);
    for (size_t i = 0; i < count; i++) {
        sc_span note = sc_span_skip(sc_elf_bytes(elf), segments[i].file_offset + NOTE_NAME_AT);
        if (segments[i].type == PT_NOTE && sc_span_equal(sc_span_head(note, 3), (sc_span){"Go", 3}))
            return true;
    }
    return sc_elf_holds(elf, ".go.buildinfo") || sc_elf_holds(elf, ".gopclntab");
}

// Empty unless a string starts there.
static sc_span string_at(sc_span strings, uint32_t offset)
{
    sc_cursor cursor = sc_cursor_at(strings, offset);
    cursor.left = SC_MIN(cursor.left, (size_t)LONGEST_NAME);
    return cursor.left && (!offset || !cursor.at[-1]) ? sc_cursor_cstring(&cursor) : sc_span_of("");
}

static size_t field_size(const sc_go_table *table)
{
    return table->version == SC_GO_1_16 ? table->module.word_size : 4;
}

static uint64_t entry_of(const sc_go_table *table, uint64_t index)
{
    uint64_t offset = 2 * index * field_size(table);
    if (table->version == SC_GO_1_16)
        return sc_go_pointer_at(&table->module, table->functions_vaddr + offset);
    sc_cursor field = sc_cursor_at(table->functions, offset);
    return table->text_vaddr + sc_cursor_u32(&field);
}

static uint64_t take_inline_tree(const sc_go_table *table, sc_cursor *data)
{
    size_t size = field_size(table);
    uint64_t vaddr = table->functions_vaddr + (table->functions.size - data->left);
    if (table->version == SC_GO_1_16) {
        vaddr += -vaddr % size + INLINE_TREE_DATA * size;
        uint64_t tree = sc_go_pointer_at(&table->module, vaddr);
        return tree ? tree : UINT64_MAX;
    }
    sc_cursor_skip(data, INLINE_TREE_DATA * size);
    uint32_t offset = sc_cursor_u32(data);
    return offset == UINT32_MAX ? UINT64_MAX : offset;
}

static bool read_function(const sc_go_table *table, uint64_t index, function *out)
{
    size_t size = field_size(table);
    sc_cursor field = sc_cursor_at(table->functions, (2 * index + 1) * size);
    sc_cursor fields = sc_cursor_at(table->functions, sc_cursor_u32(&field) + (uint64_t)size);
    *out = (function){{entry_of(table, index)}, .inline_tree = UINT64_MAX};
    out->symbol.size = entry_of(table, index + 1) - out->symbol.vaddr;
    out->symbol.name = string_at(table->names, sc_cursor_u32(&fields));
    sc_cursor_skip(&fields, 12); // The size of the arguments, deferreturn and the stack's sizes.
    out->files = sc_cursor_u32(&fields);
    out->lines = sc_cursor_u32(&fields);
    uint32_t table_count = sc_cursor_u32(&fields);
    out->first_unit_file = sc_cursor_u32(&fields);
    sc_cursor_skip(&fields, table->version == SC_GO_1_20 ? 7 : 3); // Its first line, and flags.
    uint8_t data_count = sc_cursor_u8(&fields);
    sc_span tables = sc_cursor_items(&fields, table_count, 4);
    if (!fields.overran && table_count > INLINE_INDEX_TABLE && data_count > INLINE_TREE_DATA) {
        out->inline_indexes = sc_load_u32(tables.data + (size_t)4 * INLINE_INDEX_TABLE);
        out->inline_tree = take_inline_tree(table, &fields);
    }
    return !fields.overran && out->symbol.name.size && out->symbol.size <= UINT32_MAX;
}

static bool find_function(const sc_go_table *table, uint64_t vaddr, function *out)
{
    uint64_t below = 0;
    for (uint64_t above = table->function_count; below < above;) {
        uint64_t middle = below + (above - below) / 2;
        if (entry_of(table, middle) <= vaddr)
            below = middle + 1;
        else
            above = middle;
    }
    return below && read_function(table, below - 1, out) &&
           vaddr - out->symbol.vaddr < out->symbol.size;
}

// A table is pairs of a change of the value and the length of the code that has it. Negative where
// there is no value.
static int32_t value_at(const sc_go_table *table, uint32_t table_offset, uint64_t code_offset)
{
    sc_cursor pairs = sc_cursor_at(table->values, table_offset);
    uint32_t value = UINT32_MAX;
    for (uint64_t end = 0; table_offset;) {
        uint32_t change = (uint32_t)sc_cursor_uleb(&pairs);
        uint32_t length = (uint32_t)sc_cursor_uleb(&pairs);
        if (pairs.overran || (!change && end))
            break;
        value += change & 1 ? ~(change >> 1) : change >> 1;
        end += (uint64_t)length * table->instruction_size;
        if (code_offset < end)
            return (int32_t)value;
    }
    return -1;
}

static bool read_call(const sc_go_table *table, const function *caller, uint32_t index,
                      inlined_call *out)
{
    bool is_short = table->version == SC_GO_1_20;
    sc_span tree = sc_elf_bytes_at(table->module.elf, table->data_vaddr + caller->inline_tree);
    sc_cursor fields =
        sc_cursor_at(tree, is_short ? index * UINT64_C(16) + 4 : index * UINT64_C(20) + 12);
    out->name = string_at(table->names, sc_cursor_u32(&fields));
    out->call_offset = sc_cursor_u32(&fields);
    return !fields.overran && out->name.size && out->call_offset < caller->symbol.size;
}

// The first call of a tree is made by the function itself.
static bool has_sound_trees(const sc_go_table *table)
{
    size_t checked = 0;
    uint64_t count = SC_MIN(table->function_count, (uint64_t)FUNCTIONS_TO_CHECK);
    for (uint64_t i = 0; i < count && checked < TREES_TO_CHECK; i++) {
        function caller;
        inlined_call call;
        if (!read_function(table, i, &caller) || caller.inline_tree == UINT64_MAX)
            continue;
        if (!read_call(table, &caller, 0, &call) ||
            value_at(table, caller.inline_indexes, call.call_offset) >= 0)
            return false;
        checked++;
    }
    return true;
}

static uint64_t module_word(const sc_go_table *table, unsigned number)
{
    return sc_go_pointer_at(&table->module, table->module.vaddr + number * table->module.word_size);
}

static void find_data(sc_go_table *table)
{
    for (unsigned word = FIRST_DATA_WORD; word <= LAST_DATA_WORD; word++) {
        table->data_vaddr = module_word(table, word);
        if (has_sound_trees(table))
            return;
    }
    table->data_vaddr = 0;
}

static bool read_header(sc_go_table *table)
{
    const sc_go_module *module = &table->module;
    sc_span whole = sc_elf_bytes_at(module->elf, module->table_vaddr);
    sc_cursor header = sc_cursor_of(whole);
    table->version = sc_cursor_u32(&header);
    sc_cursor_skip(&header, 2);
    table->instruction_size = sc_cursor_u8(&header);
    sc_cursor_skip(&header, 1); // The size of a word.
    table->function_count = sc_cursor_uint(&header, module->word_size);
    // The number of files, and a start of the text that Go 1.26 leaves empty.
    sc_cursor_skip(&header, (table->version == SC_GO_1_16 ? 1 : 2) * module->word_size);
    sc_span *parts[] = {&table->names, &table->unit_files, &table->file_names, &table->values,
                        &table->functions};
    for (size_t i = 0; i < SC_COUNT(parts); i++) {
        uint64_t offset = sc_cursor_uint(&header, module->word_size);
        if (offset >= whole.size)
            return false;
        *parts[i] = sc_span_skip(whole, offset);
        table->functions_vaddr = module->table_vaddr + offset;
    }
    return !header.overran && table->function_count < table->functions.size / 2 / field_size(table);
}

sc_go_table *sc_go_table_open(const sc_elf *elf)
{
    sc_go_table *table = SC_NEW(sc_go_table);
    if (!sc_go_module_find(elf, &table->module) || !read_header(table)) {
        sc_go_table_close(table);
        return NULL;
    }
    if (table->version != SC_GO_1_16) {
        table->text_vaddr = module_word(table, TEXT_WORD);
        find_data(table);
    }
    return table;
}

void sc_go_table_close(sc_go_table *table)
{
    if (table)
        sc_go_module_deinit(&table->module);
    free(table);
}

bool sc_go_table_function(const sc_go_table *table, uint64_t vaddr, sc_go_function *out)
{
    function found;
    if (!find_function(table, vaddr, &found))
        return false;
    *out = found.symbol;
    return true;
}

static sc_go_position position_at(const sc_go_table *table, const function *home, uint64_t offset)
{
    int32_t file = value_at(table, home->files, offset);
    int32_t line = value_at(table, home->lines, offset);
    sc_cursor name =
        sc_cursor_at(table->unit_files, 4 * ((uint64_t)home->first_unit_file + (uint32_t)file));
    uint32_t name_offset = sc_cursor_u32(&name);
    if (file < 0 || line < 0 || name.overran)
        return (sc_go_position){home->symbol.name};
    return (sc_go_position){home->symbol.name, string_at(table->file_names, name_offset),
                            (uint32_t)line};
}

size_t sc_go_table_positions(const sc_go_table *table, uint64_t vaddr, sc_go_position *out,
                             size_t capacity)
{
    function home;
    if (!find_function(table, vaddr, &home))
        return 0;
    uint64_t offset = vaddr - home.symbol.vaddr;
    for (size_t count = 0; count < capacity; count++) {
        out[count] = position_at(table, &home, offset);
        int32_t index = value_at(table, home.inline_indexes, offset);
        if (index < 0)
            return count + 1;
        inlined_call call;
        bool has_trees = table->data_vaddr || table->version == SC_GO_1_16;
        if (!has_trees || !read_call(table, &home, (uint32_t)index, &call))
            break;
        out[count].function = call.name;
        offset = call.call_offset;
    }
    return 0;
}
