#include "binary/dwarf/source_unit.h"

#include <dwarf.h>

#include "base/file.h"
#include "base/map.h"
#include "binary/demangle.h"

typedef struct {
    const sc_name *file;
    uint32_t line;
} place;

typedef struct {
    const sc_name *readable;
    const sc_name *raw;
} function_name;

// The code of a function, or of one inlined call.
typedef struct {
    function_name function;
    place call;
    uint32_t caller; // The scope that it is inlined into, or SC_NO_RANGE.
} scope;

struct sc_source_unit {
    SC_ARRAY(place) places;
    SC_ARRAY(scope) scopes; // Each after its caller.
    sc_range_table place_at;
    sc_range_table scope_at;
};

typedef struct {
    sc_source_unit *unit;
    sc_names *names;
    const char *folder; // Of the compilation; may be NULL.
    Dwarf_Files *files;
    SC_ARRAY(const sc_name *) file_names; // By number; NULL until needed.
    sc_map function_numbers;              // By the entry that inlined calls refer to.
    SC_ARRAY(function_name) functions;
    sc_range_entries scope_ranges;
    sc_buffer text;
} builder;

bool sc_dwarf_add_ranges(Dwarf_Die *entry, uint32_t value, sc_range_entries *out)
{
    size_t count_before = out->count;
    Dwarf_Addr base;
    Dwarf_Addr start;
    Dwarf_Addr end;
    // Code that the linker discarded is left at address 0.
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &start, &end)) > 0;)
        if (start && start < end)
            SC_PUSH(out, (sc_range_entry){start, end, value});
    return out->count > count_before;
}

static const char *text_attribute(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr(entry, name, &attribute));
}

static uint64_t number_attribute(Dwarf_Die *entry, unsigned name, uint64_t otherwise)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value;
    return dwarf_formudata(dwarf_attr(entry, name, &attribute), &value) == 0 ? value : otherwise;
}

static bool is_absolute(const char *path)
{
    return path[0] == '/' || (path[0] && path[1] == ':');
}

// libdw joins the folder of the compilation to some paths, and that folder may itself be relative.
static const char *full_path(builder *state, const char *path)
{
    size_t size = state->folder ? strlen(state->folder) : 0;
    if (!size || is_absolute(path) || (!strncmp(path, state->folder, size) && path[size] == '/'))
        return path;
    state->text.count = 0;
    sc_buffer_printf(&state->text, "%s%s%s", state->folder,
                     state->folder[size - 1] == '/' ? "" : "/", path);
    return sc_buffer_text(&state->text);
}

static const sc_name *file_name(builder *state, uint64_t number)
{
    if (number >= state->file_names.count)
        return NULL;
    const sc_name **name = &state->file_names.items[number];
    if (!*name) {
        const char *path = dwarf_filesrc(state->files, number, NULL, NULL);
        if (path && strcmp(path, "???") != 0) // libdw's file 0, before DWARF 5.
            *name = sc_name_of_text(state->names, full_path(state, path));
    }
    return *name;
}

static uint32_t add_place(builder *state, Dwarf_Line *row)
{
    Dwarf_Files *files;
    size_t file = SIZE_MAX;
    int line = 0;
    dwarf_line_file(row, &files, &file);
    dwarf_lineno(row, &line);
    place next = {file_name(state, file), (uint32_t)line};
    size_t count = state->unit->places.count;
    const place *last = count ? &state->unit->places.items[count - 1] : NULL;
    if (!last || last->file != next.file || last->line != next.line)
        SC_PUSH(&state->unit->places, next);
    return (uint32_t)state->unit->places.count - 1;
}

// libdw sorts the rows by address. Of those at one address, the last describes the instruction.
static void read_lines(builder *state, Dwarf_Die *unit_entry)
{
    Dwarf_Lines *rows;
    size_t row_count;
    size_t file_count;
    if (dwarf_getsrclines(unit_entry, &rows, &row_count) != 0 ||
        dwarf_getsrcfiles(unit_entry, &state->files, &file_count) != 0)
        return;
    SC_EXTEND(&state->file_names, file_count);
    for (size_t i = 0; i < row_count; i++) {
        Dwarf_Line *row = dwarf_onesrcline(rows, i);
        Dwarf_Addr address = 0;
        bool is_end = true;
        dwarf_lineaddr(row, &address);
        dwarf_lineendsequence(row, &is_end);
        sc_range_table_append(&state->unit->place_at, address,
                              is_end ? SC_NO_RANGE : add_place(state, row));
    }
}

static function_name read_function_name(builder *state, Dwarf_Die *entry)
{
    static const unsigned attributes[] = {DW_AT_linkage_name, DW_AT_MIPS_linkage_name, DW_AT_name};
    const char *text = NULL;
    Dwarf_Attribute found;
    for (size_t i = 0; i < SC_COUNT(attributes) && !text; i++)
        text = dwarf_formstring(dwarf_attr_integrate(entry, attributes[i], &found));
    if (!text)
        return (function_name){0};
    const sc_name *raw = sc_name_of_text(state->names, text);
    state->text.count = 0;
    if (!sc_demangle(sc_name_span(raw), &state->text))
        return (function_name){raw, raw};
    return (function_name){sc_name_of(state->names, sc_buffer_span(&state->text)), raw};
}

static function_name inlined_function_name(builder *state, Dwarf_Die *call)
{
    Dwarf_Attribute attribute;
    Dwarf_Die origin;
    if (!dwarf_formref_die(dwarf_attr(call, DW_AT_abstract_origin, &attribute), &origin))
        return read_function_name(state, call);
    uint32_t number = sc_map_number(&state->function_numbers, (uintptr_t)origin.addr);
    if (number == state->functions.count)
        SC_PUSH(&state->functions, read_function_name(state, &origin));
    return state->functions.items[number];
}

// Returns the new scope, or SC_NO_RANGE if the entry has no code.
static uint32_t add_scope(builder *state, Dwarf_Die *entry, uint32_t caller)
{
    uint32_t number = (uint32_t)state->unit->scopes.count;
    if (!sc_dwarf_add_ranges(entry, number, &state->scope_ranges))
        return SC_NO_RANGE;
    scope added = {.caller = caller};
    if (caller == SC_NO_RANGE) {
        added.function = read_function_name(state, entry);
    } else {
        added.function = inlined_function_name(state, entry);
        added.call.file = file_name(state, number_attribute(entry, DW_AT_call_file, UINT64_MAX));
        added.call.line = (uint32_t)number_attribute(entry, DW_AT_call_line, 0);
    }
    SC_PUSH(&state->unit->scopes, added);
    return number;
}

// Updates `*inside` to the scope of the entry's children. False if they cannot hold any code.
static bool visit(builder *state, Dwarf_Die *entry, uint32_t *inside)
{
    switch (dwarf_tag(entry)) {
    case DW_TAG_subprogram:
        *inside = add_scope(state, entry, SC_NO_RANGE);
        return true;
    case DW_TAG_inlined_subroutine:
        if (*inside == SC_NO_RANGE)
            return false;
        uint32_t call = add_scope(state, entry, *inside);
        *inside = call == SC_NO_RANGE ? *inside : call;
        return true;
    case DW_TAG_lexical_block:
    case DW_TAG_try_block:
    case DW_TAG_catch_block:
    case DW_TAG_namespace:
    case DW_TAG_module:
    case DW_TAG_class_type:
    case DW_TAG_structure_type:
    case DW_TAG_union_type:
    case DW_TAG_enumeration_type: // Rust's have methods.
        return true;
    default:
        return false;
    }
}

// Entries nested deeper than SC_MOST_INLINE_LEVELS are left out.
static void read_scopes(builder *state, Dwarf_Die *unit_entry)
{
    struct {
        Dwarf_Die entry;
        uint32_t inside;
    } path[SC_MOST_INLINE_LEVELS] = {[0].inside = SC_NO_RANGE};
    size_t depth = dwarf_child(unit_entry, &path[0].entry) == 0;
    while (depth) {
        Dwarf_Die *entry = &path[depth - 1].entry;
        uint32_t inside = path[depth - 1].inside;
        if (visit(state, entry, &inside) && depth < SC_COUNT(path) &&
            dwarf_child(entry, &path[depth].entry) == 0) {
            path[depth++].inside = inside;
            continue;
        }
        while (depth && dwarf_siblingof(&path[depth - 1].entry, &path[depth - 1].entry) != 0)
            depth--;
    }
    sc_range_table_fill(&state->unit->scope_at, &state->scope_ranges);
}

// With -gsplit-dwarf the functions are in a .dwo file, which libdw would open even if it is a FIFO.
static Dwarf_Die entry_with_functions(builder *state, Dwarf_Die *unit_entry)
{
    const char *path = text_attribute(unit_entry, DW_AT_dwo_name);
    if (!path)
        path = text_attribute(unit_entry, DW_AT_GNU_dwo_name);
    Dwarf_Die split;
    if (path && sc_file_is_regular(full_path(state, path)) &&
        dwarf_cu_info(unit_entry->cu, NULL, NULL, NULL, &split, NULL, NULL, NULL) == 0 && split.cu)
        return split;
    return *unit_entry;
}

sc_source_unit *sc_source_unit_create(Dwarf_Die *unit_entry, sc_names *names)
{
    builder state = {.unit = SC_NEW(sc_source_unit), .names = names};
    state.folder = text_attribute(unit_entry, DW_AT_comp_dir);
    read_lines(&state, unit_entry);
    Dwarf_Die functions = entry_with_functions(&state, unit_entry);
    read_scopes(&state, &functions);
    SC_ARRAY_DEINIT(&state.file_names);
    sc_map_deinit(&state.function_numbers);
    SC_ARRAY_DEINIT(&state.functions);
    SC_ARRAY_DEINIT(&state.scope_ranges);
    sc_buffer_deinit(&state.text);
    return state.unit;
}

void sc_source_unit_destroy(sc_source_unit *unit)
{
    if (!unit)
        return;
    SC_ARRAY_DEINIT(&unit->places);
    SC_ARRAY_DEINIT(&unit->scopes);
    sc_range_table_deinit(&unit->place_at);
    sc_range_table_deinit(&unit->scope_at);
    free(unit);
}

size_t sc_source_unit_find(const sc_source_unit *unit, uint64_t vaddr, sc_source_position *out,
                           size_t capacity)
{
    uint32_t row = sc_range_table_find(&unit->place_at, vaddr);
    uint32_t level = sc_range_table_find(&unit->scope_at, vaddr);
    if (!capacity || (row == SC_NO_RANGE && level == SC_NO_RANGE))
        return 0;
    place here = row == SC_NO_RANGE ? (place){0} : unit->places.items[row];
    size_t count = 0;
    do {
        scope around =
            level == SC_NO_RANGE ? (scope){.caller = SC_NO_RANGE} : unit->scopes.items[level];
        count += count < capacity;
        out[count - 1] = (sc_source_position){around.function.readable, around.function.raw,
                                              here.file, here.line};
        here = around.call;
        level = around.caller;
    } while (level != SC_NO_RANGE);
    return count;
}
