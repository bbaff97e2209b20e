#include "recording/preamble.h"

#include "base/cursor.h"
#include "recording/attrs.h"
#include "recording/features.h"

static sc_error *read_attr(sc_catalog *catalog, sc_span body)
{
    sc_cursor size = sc_cursor_of(sc_span_skip(body, 4));
    sc_cursor cursor = sc_cursor_of(body);
    sc_span attr = sc_cursor_bytes(&cursor, sc_cursor_u32(&size));
    SC_TRY(sc_attrs_add(catalog, attr, sc_span_head(sc_cursor_rest(&cursor), cursor.left / 8 * 8)));
    return NULL;
}

// How perf named events before 3.12.
static void read_event_type(sc_catalog *catalog, sc_cursor body)
{
    uint32_t number = sc_map_number(&catalog->old_name_of_tracepoint, sc_cursor_u64(&body));
    if (number == catalog->old_names.count)
        SC_PUSH(&catalog->old_names, sc_catalog_keep(catalog, sc_cursor_rest(&body)));
}

static void read_event_update(sc_catalog *catalog, sc_cursor body)
{
    enum { UPDATE_NAME = 2 };
    uint64_t kind = sc_cursor_u64(&body);
    const uint32_t *index = sc_map_find(&catalog->attr_of_id, sc_cursor_u64(&body));
    if (kind == UPDATE_NAME && index)
        catalog->info.attrs.items[*index].name = sc_catalog_keep(catalog, sc_cursor_rest(&body));
}

static void read_feature(sc_catalog *catalog, uint64_t number, sc_span section, const sc_log *log)
{
    if (number >= SC_FEATURE_COUNT)
        return;
    catalog->features[number] = sc_arena_copy_span(&catalog->arena, section);
    sc_feature_decode(catalog, (unsigned)number, log);
}

sc_error *sc_preamble_read(sc_catalog *catalog, const sc_record *record, const sc_log *log)
{
    sc_cursor body = sc_cursor_of(record->body);
    switch (record->type) {
    case SC_RECORD_ATTR:
        return read_attr(catalog, record->body);
    case SC_RECORD_EVENT_TYPE:
        read_event_type(catalog, body);
        break;
    case SC_RECORD_EVENT_UPDATE:
        read_event_update(catalog, body);
        break;
    case SC_RECORD_FEATURE: {
        uint64_t number = sc_cursor_u64(&body);
        if (!body.overran)
            read_feature(catalog, number, sc_cursor_rest(&body), log);
        break;
    }
    case SC_RECORD_PERF_TRACING_DATA:
    case SC_RECORD_TRACING_DATA: {
        // simpleperf's record holds a length and the data; perf's is followed by the data.
        bool is_bare = catalog->info.recorder->records.has_bare_tracing_data;
        sc_span data = is_bare ? record->body : sc_cursor_bytes(&body, sc_cursor_u32(&body));
        read_feature(catalog, SC_FEATURE_TRACING_DATA, data, log);
        break;
    }
    case SC_RECORD_TIME_CONV:
        catalog->info.cycle_clock = sc_cycle_clock_decode(record->body);
        break;
    default:
        break;
    }
    return NULL;
}
