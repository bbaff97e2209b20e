#include "binary/dwarf/line_header.h"

#include "base/buffer.h"
#include "binary/dwarf/format.h"
#include "binary/dwarf/values.h"

// Before DWARF 5, the numbers start at 1 and an empty path ends the list.
static void read_plain_paths(sc_cursor *cursor, bool are_files, sc_line_paths *out)
{
    SC_EXTEND(out, 1);
    for (sc_span path; (path = sc_cursor_cstring(cursor)).size;) {
        uint64_t folder = are_files ? sc_cursor_uleb(cursor) : 0;
        if (are_files) {
            (void)sc_cursor_uleb(cursor); // The time of its last change, and its size.
            (void)sc_cursor_uleb(cursor);
        }
        SC_PUSH(out, (sc_line_path){path.data, folder});
    }
}

static void read_described_paths(sc_cursor *cursor, const sc_dwarf_unit *unit,
                                 sc_dwarf_encoding encoding, sc_line_paths *out)
{
    struct {
        uint64_t content;
        sc_dwarf_form form;
    } columns[UINT8_MAX];
    size_t column_count = sc_cursor_u8(cursor);
    for (size_t i = 0; i < column_count; i++) {
        columns[i].content = sc_cursor_uleb(cursor);
        columns[i].form = sc_dwarf_form_of(sc_cursor_uleb(cursor), encoding);
    }
    uint64_t count = sc_cursor_uleb(cursor);
    for (count = SC_MIN(count, cursor->left); count && cursor->left; count--) {
        const char *path = NULL;
        uint64_t folder = 0;
        for (size_t i = 0; i < column_count; i++) {
            sc_dwarf_value value = sc_dwarf_value_read(cursor, columns[i].form, encoding);
            if (columns[i].content == DW_LNCT_path)
                path = sc_dwarf_text(unit, value);
            else if (columns[i].content == DW_LNCT_directory_index && value.kind == SC_VALUE_NUMBER)
                folder = value.number;
        }
        SC_PUSH(out, (sc_line_path){cursor->overran ? NULL : path, folder});
    }
}

bool sc_line_header_read(sc_line_header *header, const sc_dwarf_unit *unit)
{
    if (unit->lines.kind != SC_VALUE_NUMBER)
        return true;
    sc_dwarf_encoding encoding = unit->encoding;
    sc_cursor tables = sc_cursor_at(unit->file->sections.bytes[SC_DEBUG_LINE], unit->lines.number);
    sc_cursor table = sc_dwarf_take_sized(&tables, &encoding.offset_size);
    encoding.version = sc_cursor_u16(&table);
    if (encoding.version >= 5)
        sc_cursor_skip(&table, 2); // The sizes of an address and of a segment selector.
    sc_cursor fields =
        sc_cursor_of(sc_cursor_bytes(&table, sc_cursor_uint(&table, encoding.offset_size)));
    header->instruction_size = sc_cursor_u8(&fields);
    // Operations per instruction, which is 1 on these machines, and whether rows start statements.
    sc_cursor_skip(&fields, encoding.version >= 4 ? 2 : 1);
    header->line_base = (int8_t)sc_cursor_u8(&fields);
    header->line_range = sc_cursor_u8(&fields);
    header->opcode_base = sc_cursor_u8(&fields);
    header->operand_counts = sc_cursor_bytes(&fields, (uint64_t)header->opcode_base - 1);
    if (fields.overran || !header->line_range || encoding.version < 2 || encoding.version > 5)
        return false;

    header->program = sc_cursor_rest(&table);
    header->unit_folder = sc_dwarf_text(unit, unit->folder);
    if (encoding.version >= 5) {
        read_described_paths(&fields, unit, encoding, &header->folders);
        read_described_paths(&fields, unit, encoding, &header->files);
    } else {
        read_plain_paths(&fields, false, &header->folders);
        read_plain_paths(&fields, true, &header->files);
    }
    return !fields.overran;
}

void sc_line_header_deinit(sc_line_header *header)
{
    SC_ARRAY_DEINIT(&header->folders);
    SC_ARRAY_DEINIT(&header->files);
}

static bool is_absolute(const char *path)
{
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

static void join(sc_buffer *path, const char *part)
{
    if (!part)
        return;
    if (is_absolute(part))
        path->count = 0;
    if (path->count && path->items[path->count - 1] != '/')
        sc_buffer_add_char(path, '/');
    sc_buffer_add_text(path, part);
}

// The folder of the compilation may be relative, and then it may be repeated in the paths.
static const sc_name *full_path(const sc_line_header *header, const sc_line_path *file,
                                sc_names *names)
{
    sc_buffer own = {0};
    if (file->folder < header->folders.count)
        join(&own, header->folders.items[file->folder].path);
    join(&own, file->path);
    const char *path = sc_buffer_text(&own);
    const char *base = header->unit_folder ? header->unit_folder : "";
    sc_buffer full = {0};
    if (!sc_span_starts_with(sc_span_of(path), base) || path[strlen(base)] != '/')
        join(&full, base);
    join(&full, path);
    const sc_name *name = sc_name_of(names, sc_buffer_span(&full));
    sc_buffer_deinit(&own);
    sc_buffer_deinit(&full);
    return name;
}

const sc_name *sc_line_header_file(const sc_line_header *header, uint64_t number, sc_names *names)
{
    if (number >= header->files.count || !header->files.items[number].path)
        return NULL;
    sc_line_path *file = &header->files.items[number];
    if (!file->joined) // Threads that race here store the same value.
        file->joined = full_path(header, file, names);
    return file->joined;
}
