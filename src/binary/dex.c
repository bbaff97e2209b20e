#include "binary/dex.h"

#include <inttypes.h>

#include "base/buffer.h"
#include "base/cursor.h"

enum {
    ID_TABLES_AT = 56,
    CONTAINER_HEADER_SIZE = 120, // From version 41 on, several images share their data.
    STRING_ID_SIZE = 4,
    TYPE_ID_SIZE = 4,
    PROTO_ID_SIZE = 12,
    MEMBER_ID_SIZE = 8,
    CLASS_DEF_SIZE = 32,
    CLASS_DATA_OFFSET_AT = 24,
    COMPACT_COUNT_SHIFT = 5,
    COMPACT_HAS_LONG_COUNT = 1 << 4,
    LONGEST_NAME = 8192,
};

// A failed check sets `damaged`, after which reads yield zeros and every loop ends.
typedef struct {
    sc_span container;
    sc_named_code_sink sink;
    bool is_compact;
    uint64_t data_base; // What the offsets of strings, class data and code count from.
    sc_span string_ids;
    sc_span type_ids;
    sc_span method_ids;
    sc_span class_defs;
    // A member is defined once at most, which bounds the work if classes share their data.
    uint64_t members_left;
    sc_buffer name;
    bool damaged;
} image;

static sc_cursor cursor_at(sc_span bytes, uint64_t offset)
{
    sc_cursor cursor = sc_cursor_of(bytes);
    sc_cursor_skip(&cursor, offset);
    return cursor;
}

static uint32_t u32_at(image *dex, sc_span bytes, uint64_t offset)
{
    sc_cursor cursor = cursor_at(bytes, offset);
    uint32_t value = sc_cursor_u32(&cursor);
    dex->damaged |= cursor.overran;
    return value;
}

static sc_span take_table(image *dex, sc_cursor *header, uint64_t base, size_t item_size)
{
    uint32_t count = sc_cursor_u32(header);
    sc_cursor items = cursor_at(dex->container, base + sc_cursor_u32(header));
    sc_span table = sc_cursor_items(&items, count, item_size);
    dex->damaged |= items.overran;
    return table;
}

static void read_header(image *dex, uint64_t image_offset)
{
    sc_span bytes = sc_span_skip(dex->container, image_offset);
    uint64_t base = image_offset;
    if (!dex->is_compact && u32_at(dex, bytes, 36) >= CONTAINER_HEADER_SIZE)
        base -= u32_at(dex, bytes, CONTAINER_HEADER_SIZE - 4);

    sc_cursor header = cursor_at(bytes, ID_TABLES_AT);
    dex->string_ids = take_table(dex, &header, base, STRING_ID_SIZE);
    dex->type_ids = take_table(dex, &header, base, TYPE_ID_SIZE);
    take_table(dex, &header, base, PROTO_ID_SIZE);
    sc_span field_ids = take_table(dex, &header, base, MEMBER_ID_SIZE);
    dex->method_ids = take_table(dex, &header, base, MEMBER_ID_SIZE);
    dex->class_defs = take_table(dex, &header, base, CLASS_DEF_SIZE);
    sc_cursor_skip(&header, 4); // The size of the data.
    uint32_t data_offset = sc_cursor_u32(&header);
    dex->data_base = base + (dex->is_compact ? data_offset : 0);
    dex->members_left = (field_ids.size + dex->method_ids.size) / MEMBER_ID_SIZE;
    dex->damaged |= header.overran;
}

static sc_span string_at(image *dex, uint64_t index)
{
    uint32_t offset = u32_at(dex, dex->string_ids, index * STRING_ID_SIZE);
    sc_cursor data = cursor_at(dex->container, dex->data_base + offset);
    sc_cursor_uleb(&data); // The length in UTF-16.
    data.left = SC_MIN(data.left, LONGEST_NAME);
    sc_span text = sc_cursor_cstring(&data);
    dex->damaged |= data.overran;
    return text;
}

// "Lpackage/Class;" and "method" give "package.Class.method".
static sc_span method_name(image *dex, uint32_t method)
{
    uint64_t id_offset = (uint64_t)method * MEMBER_ID_SIZE;
    uint64_t type = u32_at(dex, dex->method_ids, id_offset) & UINT16_MAX;
    sc_span descriptor = string_at(dex, u32_at(dex, dex->type_ids, type * TYPE_ID_SIZE));
    dex->name.count = 0;
    for (size_t i = 1; i < descriptor.size; i++) {
        char c = descriptor.data[i];
        sc_buffer_add_char(&dex->name, (char)(c == '/' || c == ';' ? '.' : c));
    }
    sc_buffer_add(&dex->name, string_at(dex, u32_at(dex, dex->method_ids, id_offset + 4)));
    return sc_buffer_span(&dex->name);
}

// Where the instructions of a code item lie. They are counted in 16-bit units.
static sc_named_code locate_instructions(image *dex, uint64_t item)
{
    if (!dex->is_compact)
        return (sc_named_code){item + 16, 2 * (uint64_t)u32_at(dex, dex->container, item + 12)};
    uint32_t count_and_flags = u32_at(dex, dex->container, item) >> 16;
    uint64_t count = count_and_flags >> COMPACT_COUNT_SHIFT;
    if (count_and_flags & COMPACT_HAS_LONG_COUNT) {
        // The rest of the count stands before the item, its high half first.
        uint32_t halves = u32_at(dex, dex->container, item - 4);
        count += halves << 16 | halves >> 16;
    }
    return (sc_named_code){item + 4, 2 * count};
}

static void read_methods(image *dex, sc_cursor *class_data, uint64_t count)
{
    uint32_t method = 0;
    for (uint64_t i = 0; i < count && !dex->damaged; i++) {
        method += (uint32_t)sc_cursor_uleb(class_data);
        sc_cursor_uleb(class_data); // The access flags.
        uint32_t code_offset = (uint32_t)sc_cursor_uleb(class_data);
        if (!code_offset)
            continue;
        sc_named_code code = locate_instructions(dex, dex->data_base + code_offset);
        code.name = method_name(dex, method);
        dex->damaged |= class_data->overran || code.address + code.size > dex->container.size;
        if (!dex->damaged)
            dex->sink.add(dex->sink.context, &code);
    }
}

static uint64_t take_member_count(image *dex, sc_cursor *class_data)
{
    uint64_t count = sc_cursor_uleb(class_data);
    dex->damaged |= count > dex->members_left;
    if (dex->damaged)
        return 0;
    dex->members_left -= count;
    return count;
}

static void read_class(image *dex, uint32_t class_data_offset)
{
    sc_cursor class_data = cursor_at(dex->container, dex->data_base + class_data_offset);
    uint64_t static_fields = take_member_count(dex, &class_data);
    uint64_t instance_fields = take_member_count(dex, &class_data);
    uint64_t direct_methods = take_member_count(dex, &class_data);
    uint64_t virtual_methods = take_member_count(dex, &class_data);
    for (uint64_t i = 0; i < 2 * (static_fields + instance_fields); i++)
        sc_cursor_uleb(&class_data);
    read_methods(dex, &class_data, direct_methods);
    read_methods(dex, &class_data, virtual_methods);
    dex->damaged |= class_data.overran;
}

sc_error *sc_dex_parse(sc_span container, uint64_t image_offset, sc_named_code_sink sink)
{
    sc_cursor start = cursor_at(container, image_offset);
    sc_span magic = sc_cursor_bytes(&start, 4);
    image dex = {.container = container, .sink = sink, .is_compact = sc_span_is(magic, "cdex")};
    if (!dex.is_compact && !sc_span_is(magic, "dex\n"))
        return sc_error_create(SC_ERROR_CORRUPT, "no dex image at 0x%" PRIx64, image_offset);

    read_header(&dex, image_offset);
    for (size_t at = 0; at < dex.class_defs.size && !dex.damaged; at += CLASS_DEF_SIZE) {
        uint32_t class_data_offset = u32_at(&dex, dex.class_defs, at + CLASS_DATA_OFFSET_AT);
        if (class_data_offset)
            read_class(&dex, class_data_offset);
    }
    sc_buffer_deinit(&dex.name);
    if (dex.damaged)
        return sc_error_create(SC_ERROR_CORRUPT, "the dex image at 0x%" PRIx64 " is damaged",
                               image_offset);
    return NULL;
}
