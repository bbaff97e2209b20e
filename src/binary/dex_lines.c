// The layouts are those of "Dalvik executable format" in Android's documentation.
#include "binary/dex_lines.h"

#include "base/lines.h"
#include "binary/dex_image.h"

enum {
    DEBUG_INFO_BEFORE_CODE = 8,
    SOURCE_FILE_AT = 16,
    ANNOTATIONS_AT = 20,
    LONGEST_FILE_NAME = 1024,
    LONGEST_NOTE = 1 << 20,
    MOST_ANNOTATIONS = 64,
    MOST_MARKERS = 32,
    VALUE_STRING = 0x17,
    VALUE_TYPE_BITS = 5,
};

enum {
    END_SEQUENCE,
    ADVANCE_PC,
    ADVANCE_LINE,
    SET_FILE = 9,
    FIRST_SPECIAL,
    LINE_BASE = -4,
    LINE_RANGE = 15,
};

static uint32_t class_field(sc_dex *dex, const sc_dex_method *method, size_t at)
{
    return sc_dex_u32_at(dex, dex->class_defs,
                         (uint64_t)method->class_number * SC_DEX_CLASS_DEF_SIZE + at);
}

static sc_span file_name(sc_dex *dex, uint32_t index)
{
    return index == UINT32_MAX ? sc_span_of("") : sc_dex_string(dex, index, LONGEST_FILE_NAME);
}

static void skip_numbers(sc_cursor *program, uint64_t count)
{
    for (; count && !program->overran; count--)
        sc_cursor_uleb(program);
}

// Methods share tables, so one may go on beyond the method's end.
static void run_program(sc_dex *dex, const sc_dex_method *method, sc_cursor *program,
                        sc_dex_lines *out)
{
    static const uint8_t operands[FIRST_SPECIAL] = {[3] = 3, [4] = 4, [5] = 1, [6] = 1}; // Locals.
    sc_dex_line row = {method->address, (uint32_t)sc_cursor_uleb(program),
                       file_name(dex, class_field(dex, method, SOURCE_FILE_AT))};
    skip_numbers(program, sc_cursor_uleb(program)); // The names of the parameters.
    uint64_t end = method->address + method->size;
    for (uint8_t opcode; row.address < end && (opcode = sc_cursor_u8(program)) != END_SEQUENCE;) {
        if (opcode == ADVANCE_PC) {
            row.address += 2 * (uint64_t)(uint32_t)sc_cursor_uleb(program);
        } else if (opcode == ADVANCE_LINE) {
            row.line += (uint32_t)sc_cursor_sleb(program);
        } else if (opcode == SET_FILE) {
            row.file = file_name(dex, (uint32_t)sc_cursor_uleb(program) - 1);
        } else if (opcode < FIRST_SPECIAL) {
            skip_numbers(program, operands[opcode]);
        } else {
            row.line += (uint32_t)(LINE_BASE + (opcode - FIRST_SPECIAL) % LINE_RANGE);
            row.address += 2 * (uint64_t)((opcode - FIRST_SPECIAL) / LINE_RANGE);
            dex->damaged |= row.line > INT32_MAX;
            if (row.address < end)
                SC_PUSH(out, row);
        }
    }
}

void sc_dex_read_lines(const sc_dex *dex, const sc_dex_method *method, sc_dex_lines *out)
{
    sc_dex reader = *dex;
    uint32_t offset = dex->is_compact ? 0
                                      : sc_dex_u32_at(&reader, dex->container,
                                                      method->address - DEBUG_INFO_BEFORE_CODE);
    if (!offset)
        return;
    sc_cursor program = sc_dex_data_at(dex, offset);
    run_program(&reader, method, &program, out);
    if (program.overran || reader.damaged)
        out->count = 0;
}

// The text of the class's SourceDebugExtension annotation, which is a source map of JSR 45.
static sc_span source_map_of(sc_dex *dex, const sc_dex_method *method)
{
    uint32_t directory_offset = class_field(dex, method, ANNOTATIONS_AT);
    sc_cursor directory = sc_dex_data_at(dex, directory_offset);
    uint32_t set_offset = directory_offset ? sc_cursor_u32(&directory) : 0;
    sc_cursor set = sc_dex_data_at(dex, set_offset);
    uint32_t count = set_offset ? sc_cursor_u32(&set) : 0;
    for (uint32_t i = 0; i < SC_MIN(count, (uint32_t)MOST_ANNOTATIONS); i++) {
        sc_cursor item = sc_dex_data_at(dex, sc_cursor_u32(&set) + UINT64_C(1)); // Its visibility.
        sc_span type = sc_dex_type(dex, (uint32_t)sc_cursor_uleb(&item));
        skip_numbers(&item, 2); // The count of elements, and the name of the only one.
        uint8_t header = sc_cursor_u8(&item);
        if (!sc_span_is(type, "Ldalvik/annotation/SourceDebugExtension;") ||
            header % (1U << VALUE_TYPE_BITS) != VALUE_STRING)
            continue;
        uint32_t index = 0;
        for (unsigned byte = 0; byte <= SC_MIN(header >> VALUE_TYPE_BITS, 3U); byte++)
            index |= (uint32_t)sc_cursor_u8(&item) << 8 * byte;
        return sc_dex_string(dex, index, LONGEST_NOTE);
    }
    return sc_span_of("");
}

// Takes "12" or "12,3" from `text`, and multiplies `count` by the 3.
static bool parse_counted(sc_span text, uint64_t *number, uint64_t *count)
{
    uint64_t factor = 1;
    bool is_sound = sc_span_parse_u64(sc_span_next_field(&text, ','), number) &&
                    (!text.size || sc_span_parse_u64(text, &factor));
    *count *= factor;
    return is_sound;
}

uint32_t sc_dex_line_of_inline_call(const sc_dex *dex, const sc_dex_method *method, uint32_t line)
{
    sc_dex reader = *dex;
    sc_span before;
    sc_span text;
    if (!sc_span_split(source_map_of(&reader, method), "*S KotlinDebug", &before, &text) ||
        !sc_span_split(text, "*L", &before, &text))
        return line;
    // Each row is "call#file:first,count"; older compilers write the count after the file.
    sc_lines rows = sc_lines_of(text);
    for (sc_span row; sc_lines_next(&rows, &row) && row.data[0] != '*';) {
        uint64_t call;
        uint64_t file;
        uint64_t first;
        uint64_t count = 1;
        if (sc_span_parse_u64(sc_span_next_field(&row, '#'), &call) &&
            parse_counted(sc_span_next_field(&row, ':'), &file, &count) &&
            parse_counted(row, &first, &count) && first <= line && line - first < count)
            return call <= INT32_MAX ? (uint32_t)call : 0;
    }
    return line;
}

// Strings are sorted, so a marker is followed only by those that are not ASCII.
sc_span sc_dex_r8_marker(const sc_dex *dex)
{
    sc_dex reader = *dex;
    size_t count = dex->string_ids.size / SC_DEX_ID_SIZE;
    size_t first = 0;
    for (size_t end = count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (sc_span_compare(sc_dex_string(&reader, middle, LONGEST_NOTE), sc_span_of("~~R8{")) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    for (size_t i = first; i < SC_MIN(count, first + MOST_MARKERS); i++) {
        sc_span text = sc_dex_string(&reader, i, LONGEST_NOTE);
        if (sc_span_starts_with(text, "~~R8{") && sc_span_contains(text, "\"backend\":\"cf\""))
            continue; // A library that was shrunk before the app was built.
        if (sc_span_starts_with(text, "~~R8{") &&
            sc_span_contains(text, "\"compilation-mode\":\"release\""))
            return text;
    }
    return sc_span_of("");
}
