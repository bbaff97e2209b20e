#include "recording/attrs.h"

#include "base/cursor.h"

enum { KNOWN_ATTR_SIZE = 104, NO_ID = -1 };

#define ADDED_COUNTER_PERIOD (UINT64_C(1) << 62)

static sc_attr decode_attr(sc_span stored)
{
    // Fields that the writer did not know yet count as zero.
    char bytes[KNOWN_ATTR_SIZE] = {0};
    memcpy(bytes, stored.data, SC_MIN(stored.size, sizeof bytes));
    sc_attr attr = {
        .type = sc_load_u32(bytes),
        .config = sc_load_u64(bytes + 8),
        .period = sc_load_u64(bytes + 16),
        .sample_type = sc_load_u64(bytes + 24),
        .read_format = sc_load_u64(bytes + 32),
        .flags = sc_load_u64(bytes + 40),
        .branch_sample_type = sc_load_u64(bytes + 72),
        .user_register_mask = sc_load_u64(bytes + 80),
        .clock_id = (int32_t)sc_load_u32(bytes + 92),
    };
    bool is_software = attr.type == SC_TYPE_SOFTWARE;
    attr.is_dummy = is_software && attr.config == SC_SOFTWARE_DUMMY;
    attr.is_clock = is_software && attr.config <= SC_SOFTWARE_TASK_CLOCK;
    attr.is_added_counter = (attr.read_format & SC_READ_GROUP) &&
                            !(attr.flags & SC_ATTR_FREQUENCY) &&
                            attr.period == ADDED_COUNTER_PERIOD;
    return attr;
}

sc_error *sc_attrs_add(sc_catalog *catalog, sc_span attr, sc_span ids)
{
    uint32_t index = (uint32_t)catalog->info.attrs.count;
    if (index == SC_MOST_EVENTS)
        return sc_error_create(SC_ERROR_LIMIT,
                               "there are more than %d events, which is the limit; record fewer",
                               SC_MOST_EVENTS);
    if (!attr.size || ids.size % 8)
        return sc_error_create(SC_ERROR_CORRUPT, "the description of an event is malformed");
    SC_PUSH(&catalog->info.attrs, decode_attr(attr));
    for (sc_cursor cursor = sc_cursor_of(ids); cursor.left;)
        *sc_map_get(&catalog->attr_of_id, sc_cursor_u64(&cursor), 0) = index;
    return NULL;
}

sc_error *sc_attrs_add_ids(sc_catalog *catalog, sc_span body)
{
    sc_cursor cursor = sc_cursor_of(body);
    sc_cursor pairs = sc_cursor_of(sc_cursor_items(&cursor, sc_cursor_u64(&cursor), 16));
    if (cursor.overran)
        return sc_error_create(SC_ERROR_CORRUPT, "EVENT_ID: too short for its ids");
    while (pairs.left) {
        uint64_t index = sc_cursor_u64(&pairs);
        if (index >= catalog->info.attrs.count)
            return sc_error_create(SC_ERROR_CORRUPT, "EVENT_ID: names an event that is not there");
        *sc_map_get(&catalog->attr_of_id, sc_cursor_u64(&pairs), 0) = (uint32_t)index;
    }
    return NULL;
}

// How many 64-bit words precede the id in a sample.
static int words_before_sample_id(const sc_attr *attr)
{
    if (attr->sample_type & SC_FIELD_IDENTIFIER)
        return 0;
    if (!(attr->sample_type & SC_FIELD_ID))
        return NO_ID;
    return (int)sc_count_bits(attr->sample_type &
                              (SC_FIELD_IP | SC_FIELD_TID | SC_FIELD_TIME | SC_FIELD_ADDR));
}

// How many 64-bit words follow the id in any other kernel record.
static int words_after_trailing_id(const sc_attr *attr)
{
    if (!(attr->flags & SC_ATTR_SAMPLE_ID_ALL) || words_before_sample_id(attr) == NO_ID)
        return NO_ID;
    if (attr->sample_type & SC_FIELD_IDENTIFIER)
        return 0;
    return (int)sc_count_bits(attr->sample_type & (SC_FIELD_STREAM_ID | SC_FIELD_CPU));
}

sc_error *sc_attrs_check(const sc_catalog *catalog)
{
    if (!catalog->info.attrs.count)
        return sc_error_create(SC_ERROR_CORRUPT, "no event is described");
    const sc_attr *first = &catalog->info.attrs.items[0];
    for (size_t i = 1; i < catalog->info.attrs.count; i++) {
        const sc_attr *attr = &catalog->info.attrs.items[i];
        if (words_before_sample_id(attr) != words_before_sample_id(first) ||
            (words_before_sample_id(attr) == NO_ID && attr->sample_type != first->sample_type))
            return sc_error_create(SC_ERROR_CORRUPT,
                                   "the samples of its events cannot be told apart");
    }
    return NULL;
}

uint32_t sc_attrs_search(const sc_catalog *catalog, const sc_record *record)
{
    const sc_attr *first = &catalog->info.attrs.items[0];
    bool is_sample = record->type == SC_RECORD_SAMPLE;
    int words = is_sample ? words_before_sample_id(first) : words_after_trailing_id(first);
    size_t reach = 8 * (size_t)(words + 1);
    if (words == NO_ID || record->body.size < reach)
        return 0;
    uint64_t id =
        sc_load_u64(record->body.data + (is_sample ? reach - 8 : record->body.size - reach));
    const uint32_t *index = sc_map_find(&catalog->attr_of_id, id);
    return index ? *index : 0;
}
