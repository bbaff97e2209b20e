#include "binary/dex.h"

#include "binary/dex_image.h"

#include <inttypes.h>

#include "base/memory.h"

enum {
    ID_TABLES_AT = 56,
    CONTAINER_HEADER_SIZE = 120, // From version 41 on, several images share their data.
    PROTO_ID_SIZE = 12,
    MEMBER_ID_SIZE = 8,
    CLASS_DATA_OFFSET_AT = 24,
    COMPACT_COUNT_SHIFT = 5,
    COMPACT_HAS_LONG_COUNT = 1 << 4,
    LONGEST_NAME = 8192,
};

sc_cursor sc_dex_data_at(const sc_dex *dex, uint64_t offset)
{
    return sc_cursor_at(dex->container, dex->data_base + offset);
}

uint32_t sc_dex_u32_at(sc_dex *dex, sc_span bytes, uint64_t offset)
{
    sc_cursor cursor = sc_cursor_at(bytes, offset);
    uint32_t value = sc_cursor_u32(&cursor);
    dex->damaged |= cursor.overran;
    return value;
}

static sc_span take_table(sc_dex *dex, sc_cursor *header, uint64_t base, size_t item_size)
{
    uint32_t count = sc_cursor_u32(header);
    sc_cursor items = sc_cursor_at(dex->container, base + sc_cursor_u32(header));
    sc_span table = sc_cursor_items(&items, count, item_size);
    dex->damaged |= items.overran;
    return table;
}

static void read_header(sc_dex *dex, uint64_t image_offset)
{
    sc_span bytes = sc_span_skip(dex->container, image_offset);
    uint64_t base = image_offset;
    if (!dex->is_compact && sc_dex_u32_at(dex, bytes, 36) >= CONTAINER_HEADER_SIZE)
        base -= sc_dex_u32_at(dex, bytes, CONTAINER_HEADER_SIZE - 4);

    sc_cursor header = sc_cursor_at(bytes, ID_TABLES_AT);
    dex->string_ids = take_table(dex, &header, base, SC_DEX_ID_SIZE);
    dex->type_ids = take_table(dex, &header, base, SC_DEX_ID_SIZE);
    take_table(dex, &header, base, PROTO_ID_SIZE);
    sc_span field_ids = take_table(dex, &header, base, MEMBER_ID_SIZE);
    dex->method_ids = take_table(dex, &header, base, MEMBER_ID_SIZE);
    dex->class_defs = take_table(dex, &header, base, SC_DEX_CLASS_DEF_SIZE);
    sc_cursor_skip(&header, 4); // The size of the data.
    uint32_t data_offset = sc_cursor_u32(&header);
    dex->data_base = base + (dex->is_compact ? data_offset : 0);
    dex->members_left = (field_ids.size + dex->method_ids.size) / MEMBER_ID_SIZE;
    dex->damaged |= header.overran;
}

sc_span sc_dex_string(sc_dex *dex, uint64_t index, size_t most)
{
    sc_cursor data =
        sc_dex_data_at(dex, sc_dex_u32_at(dex, dex->string_ids, index * SC_DEX_ID_SIZE));
    sc_cursor_uleb(&data); // The length in UTF-16.
    data.left = SC_MIN(data.left, most);
    sc_span text = sc_cursor_cstring(&data);
    dex->damaged |= data.overran;
    return text;
}

sc_span sc_dex_type(sc_dex *dex, uint64_t index)
{
    return sc_dex_string(dex, sc_dex_u32_at(dex, dex->type_ids, index * SC_DEX_ID_SIZE),
                         LONGEST_NAME);
}

// Returns the method's own name.
static sc_span read_method_id(sc_dex *dex, uint32_t id, sc_span *out_class)
{
    uint64_t offset = (uint64_t)id * MEMBER_ID_SIZE;
    *out_class = sc_dex_type(dex, sc_dex_u32_at(dex, dex->method_ids, offset) & UINT16_MAX);
    return sc_dex_string(dex, sc_dex_u32_at(dex, dex->method_ids, offset + 4), LONGEST_NAME);
}

void sc_dex_add_name(const sc_dex *dex, const sc_dex_method *method, sc_buffer *out)
{
    sc_dex reader = *dex;
    sc_span descriptor;
    sc_span name = read_method_id(&reader, method->id, &descriptor);
    for (size_t i = 1; i < descriptor.size; i++) {
        char c = descriptor.data[i];
        sc_buffer_add_char(out, (char)(c == '/' || c == ';' ? '.' : c));
    }
    sc_buffer_add(out, name);
}

// Where the instructions of a code item lie. They are counted in 16-bit units.
static sc_dex_method locate_instructions(sc_dex *dex, uint64_t item)
{
    if (!dex->is_compact)
        return (sc_dex_method){item + 16,
                               2 * (uint64_t)sc_dex_u32_at(dex, dex->container, item + 12)};
    uint32_t count_and_flags = sc_dex_u32_at(dex, dex->container, item) >> 16;
    uint64_t count = count_and_flags >> COMPACT_COUNT_SHIFT;
    if (count_and_flags & COMPACT_HAS_LONG_COUNT) {
        // The rest of the count stands before the item, its high half first.
        uint32_t halves = sc_dex_u32_at(dex, dex->container, item - 4);
        count += halves << 16 | halves >> 16;
    }
    return (sc_dex_method){item + 4, 2 * count};
}

static void read_methods(sc_dex *dex, sc_cursor *class_data, uint64_t count, uint32_t class_number)
{
    uint32_t id = 0;
    for (uint64_t i = 0; i < count && !dex->damaged; i++) {
        id += (uint32_t)sc_cursor_uleb(class_data);
        sc_cursor_uleb(class_data); // The access flags.
        uint32_t code_offset = (uint32_t)sc_cursor_uleb(class_data);
        if (!code_offset)
            continue;
        sc_dex_method method = locate_instructions(dex, dex->data_base + code_offset);
        method.id = id;
        method.class_number = class_number;
        sc_span descriptor;
        (void)read_method_id(dex, id, &descriptor); // So that no later reading of it can fail.
        dex->damaged |= method.address + method.size > dex->container.size;
        SC_PUSH(&dex->methods, method);
    }
}

static uint64_t take_member_count(sc_dex *dex, sc_cursor *class_data)
{
    uint64_t count = sc_cursor_uleb(class_data);
    dex->damaged |= count > dex->members_left;
    if (dex->damaged)
        return 0;
    dex->members_left -= count;
    return count;
}

static void read_class(sc_dex *dex, uint32_t number)
{
    uint64_t definition = (uint64_t)number * SC_DEX_CLASS_DEF_SIZE;
    uint32_t offset = sc_dex_u32_at(dex, dex->class_defs, definition + CLASS_DATA_OFFSET_AT);
    if (!offset)
        return;
    sc_cursor class_data = sc_dex_data_at(dex, offset);
    uint64_t static_fields = take_member_count(dex, &class_data);
    uint64_t instance_fields = take_member_count(dex, &class_data);
    uint64_t direct_methods = take_member_count(dex, &class_data);
    uint64_t virtual_methods = take_member_count(dex, &class_data);
    for (uint64_t i = 0; i < 2 * (static_fields + instance_fields); i++)
        sc_cursor_uleb(&class_data);
    read_methods(dex, &class_data, direct_methods, number);
    read_methods(dex, &class_data, virtual_methods, number);
    dex->damaged |= class_data.overran;
}

static int compare_methods(const void *left, const void *right)
{
    const sc_dex_method *a = left;
    const sc_dex_method *b = right;
    int order = SC_COMPARE(a->address, b->address);
    if (!order)
        order = SC_COMPARE(a->class_number, b->class_number);
    return order ? order : SC_COMPARE(a->id, b->id);
}

sc_error *sc_dex_open(sc_span container, uint64_t image_offset, sc_dex **out)
{
    sc_cursor start = sc_cursor_at(container, image_offset);
    sc_span magic = sc_cursor_bytes(&start, 4);
    if (!sc_span_is(magic, "cdex") && !sc_span_is(magic, "dex\n"))
        return sc_error_create(SC_ERROR_CORRUPT, "no dex image at 0x%" PRIx64, image_offset);

    sc_dex *dex = SC_NEW(sc_dex);
    dex->container = container;
    dex->is_compact = sc_span_is(magic, "cdex");
    read_header(dex, image_offset);
    for (uint32_t i = 0; i < dex->class_defs.size / SC_DEX_CLASS_DEF_SIZE && !dex->damaged; i++)
        read_class(dex, i);
    if (dex->damaged) {
        sc_dex_close(dex);
        return sc_error_create(SC_ERROR_CORRUPT, "the dex image at 0x%" PRIx64 " is damaged",
                               image_offset);
    }
    SC_SORT(&dex->methods, compare_methods);
    *out = dex;
    return NULL;
}

void sc_dex_close(sc_dex *dex)
{
    if (dex)
        SC_ARRAY_DEINIT(&dex->methods);
    free(dex);
}

const sc_dex_method *sc_dex_all_methods(const sc_dex *dex, size_t *out_count)
{
    *out_count = dex->methods.count;
    return dex->methods.items;
}

const sc_dex_method *sc_dex_find(const sc_dex *dex, uint64_t address)
{
    size_t below = 0;
    for (size_t above = dex->methods.count; below < above;) {
        size_t middle = below + (above - below) / 2;
        if (dex->methods.items[middle].address <= address)
            below = middle + 1;
        else
            above = middle;
    }
    const sc_dex_method *method = below ? &dex->methods.items[below - 1] : NULL;
    return method && address - method->address < method->size ? method : NULL;
}

const sc_dex_method *sc_dex_find_named(const sc_dex *dex, uint64_t address, sc_span name)
{
    sc_buffer own_name = {0};
    const sc_dex_method *method = sc_dex_find(dex, address);
    for (; method && method->address == address;
         method = method == dex->methods.items ? NULL : method - 1) {
        own_name.count = 0;
        sc_dex_add_name(dex, method, &own_name);
        if (sc_span_equal(sc_buffer_span(&own_name), name))
            break;
    }
    sc_buffer_deinit(&own_name);
    return method && method->address == address ? method : NULL;
}
