#include "recording/event_names.h"

#include <inttypes.h>

#include "base/buffer.h"
#include "base/keys.h"
#include "platform/text.h"

static const char *const hardware_names[] = {
    "cpu-cycles",
    "instructions",
    "cache-references",
    "cache-misses",
    "branch-instructions",
    "branch-misses",
    "bus-cycles",
    "stalled-cycles-frontend",
    "stalled-cycles-backend",
    "ref-cycles",
};

static const char *const software_names[] = {
    "cpu-clock",        "task-clock",   "page-faults",  "context-switches",
    "cpu-migrations",   "minor-faults", "major-faults", "alignment-faults",
    "emulation-faults", "dummy",        "bpf-output",
};

static void add_cache_name(sc_buffer *out, uint64_t config)
{
    static const char *const caches[] = {"L1-dcache", "L1-icache", "LLC", "dTLB",
                                         "iTLB",      "branch",    "node"};
    static const char *const actions[][2] = {
        {"loads", "load-misses"}, {"stores", "store-misses"}, {"prefetches", "prefetch-misses"}};
    uint64_t cache = config & 0xff;
    uint64_t action = config >> 8 & 0xff;
    uint64_t missed = config >> 16;
    if (cache < SC_COUNT(caches) && action < SC_COUNT(actions) && missed < 2)
        sc_buffer_printf(out, "%s-%s", caches[cache], actions[action][missed]);
}

static bool is_generic(const sc_attr *attr)
{
    return attr->type == SC_TYPE_HARDWARE || attr->type == SC_TYPE_CACHE;
}

static void add_standard_name(sc_buffer *out, const sc_attr *attr, const sc_recorder *recorder)
{
    bool is_short = recorder->events.have_short_names;
    if (is_short && attr->type == SC_TYPE_HARDWARE && (attr->config == 0 || attr->config == 4))
        sc_buffer_add_text(out, attr->config == 0 ? "cycles" : "branches");
    else if (attr->type == SC_TYPE_HARDWARE && attr->config < SC_COUNT(hardware_names))
        sc_buffer_add_text(out, hardware_names[attr->config]);
    else if (attr->type == SC_TYPE_SOFTWARE && attr->config < SC_COUNT(software_names))
        sc_buffer_add_text(out, software_names[attr->config]);
    else if (attr->type == SC_TYPE_CACHE)
        add_cache_name(out, attr->config);
    else if (attr->type == SC_TYPE_RAW)
        sc_buffer_printf(out, is_short ? "raw 0x%" PRIx64 : "raw-0x%" PRIx64, attr->config);
}

// On a processor with several kinds of core, the high half of a generic event's config is the type
// of a PMU. Intel's big cores have that of raw events.
static bool has_hybrid_events(const sc_recording_info *info)
{
    for (size_t i = 0; i < info->attrs.count; i++)
        if (is_generic(&info->attrs.items[i]) && info->attrs.items[i].config >> 32 == SC_TYPE_RAW)
            return true;
    return false;
}

static void add_name_with_pmu(sc_buffer *out, sc_attr attr, const sc_recorder *recorder,
                              bool is_hybrid)
{
    uint64_t pmu = is_generic(&attr) ? attr.config >> 32 : 0;
    attr.config -= pmu << 32;
    if (pmu && is_hybrid)
        sc_buffer_add_text(out, pmu == SC_TYPE_RAW ? "cpu_core/" : "cpu_atom/");
    add_standard_name(out, &attr, recorder);
    if (pmu && is_hybrid)
        sc_buffer_add_char(out, '/');
}

// simpleperf's own list of names, indexed by type and config.
typedef struct {
    sc_keys keys;
    SC_ARRAY(const char *) names;
} name_list;

enum { ANY_CONFIG = 1 };

// A line is "name,type,config", which newer recorders follow with four more numbers. Of two names
// for one event, the first in the alphabet holds.
static void add_listed_name(sc_catalog *catalog, name_list *list, sc_span line)
{
    sc_span rest = line;
    sc_span name = sc_span_next_field(&rest, ',');
    uint64_t key[3] = {0};
    while (!sc_span_parse_u64(sc_span_next_field(&rest, ','), &key[0])) {
        if (!rest.size)
            return;
        name.size = line.size - rest.size - 1; // A PMU's terms have commas between them.
    }
    if (!sc_span_parse_u64(sc_span_next_field(&rest, ','), &key[1]))
        return;
    if (sc_span_is(name, "cs-etm")) { // Its config holds settings.
        key[1] = 0;
        key[2] = ANY_CONFIG;
    }
    uint32_t number = sc_keys_number(&list->keys, key, sizeof key);
    const char *text = sc_catalog_keep(catalog, name);
    SC_EXTEND(&list->names, number + 1);
    if (!list->names.items[number] || sc_os_compare_any_case(text, list->names.items[number]) < 0)
        list->names.items[number] = text;
}

static const char *listed_name(const name_list *list, const sc_attr *attr)
{
    uint64_t exact[3] = {attr->type, attr->config, 0};
    uint64_t any[3] = {attr->type, 0, ANY_CONFIG};
    uint32_t number;
    bool found = sc_keys_find(&list->keys, exact, sizeof exact, &number) ||
                 sc_keys_find(&list->keys, any, sizeof any, &number);
    return found && list->names.count ? list->names.items[number] : NULL;
}

// Any number of events can share a name, and each gets a copy.
static void add_recorded_name(sc_buffer *out, const char *name)
{
    enum { MOST_BYTES = 1024 };
    const char *end = memchr(name, 0, MOST_BYTES);
    sc_buffer_add_bytes(out, name, end ? (size_t)(end - name) : MOST_BYTES);
}

static const char *make_name(sc_catalog *catalog, const name_list *list, const sc_attr *attr,
                             bool is_hybrid)
{
    sc_buffer name = {0};
    const char *listed = listed_name(list, attr);
    const uint32_t *old = sc_map_find(&catalog->old_name_of_tracepoint, attr->config);
    if (listed)
        add_recorded_name(&name, listed);
    else if (old && attr->type == SC_TYPE_TRACEPOINT)
        add_recorded_name(&name, catalog->old_names.items[*old]);
    else if (attr->trace_format)
        add_recorded_name(&name, attr->trace_format->name);
    else
        add_name_with_pmu(&name, *attr, catalog->info.recorder, is_hybrid);

    uint64_t excluded = attr->flags & (SC_ATTR_EXCLUDE_USER | SC_ATTR_EXCLUDE_KERNEL);
    if (!name.count)
        sc_buffer_add_text(&name, "unknown");
    else if (excluded == SC_ATTR_EXCLUDE_KERNEL)
        sc_buffer_add_text(&name, ":u");
    else if (excluded == SC_ATTR_EXCLUDE_USER)
        sc_buffer_add_text(&name, ":k");
    const char *kept = sc_catalog_keep(catalog, sc_buffer_span(&name));
    sc_buffer_deinit(&name);
    return kept;
}

static void tie_trace_formats(sc_catalog *catalog)
{
    sc_map format_of_id = {0};
    for (size_t i = 0; i < catalog->trace_formats.count; i++)
        sc_map_get(&format_of_id, catalog->trace_formats.items[i].id, (uint32_t)i);
    for (size_t i = 0; i < catalog->info.attrs.count; i++) {
        sc_attr *attr = &catalog->info.attrs.items[i];
        const uint32_t *format = sc_map_find(&format_of_id, attr->config);
        if (attr->type == SC_TYPE_TRACEPOINT && format)
            attr->trace_format = &catalog->trace_formats.items[*format];
    }
    sc_map_deinit(&format_of_id);
}

void sc_event_names_assign(sc_catalog *catalog)
{
    tie_trace_formats(catalog);
    bool is_hybrid = has_hybrid_events(&catalog->info);
    name_list list = {0};
    const char *listed = sc_recording_meta(&catalog->info, "event_type_info");
    for (sc_span rest = sc_span_of(listed ? listed : ""); rest.size;)
        add_listed_name(catalog, &list, sc_span_next_field(&rest, '\n'));
    for (size_t i = 0; i < catalog->info.attrs.count; i++) {
        sc_attr *attr = &catalog->info.attrs.items[i];
        if (!attr->name || !*attr->name)
            attr->name = make_name(catalog, &list, attr, is_hybrid);
    }
    sc_keys_deinit(&list.keys);
    SC_ARRAY_DEINIT(&list.names);
}
