#include "output/flame/data.h"

#include <libdeflate.h>

#include "binary/short_name.h"
#include "output/json.h"

// A small block is worth some effort; on a large one, effort costs more time than it saves bytes.
enum { SMALL_BLOCK_SIZE = 1 << 20, SMALL_BLOCK_LEVEL = 6, LARGE_BLOCK_LEVEL = 1 };

static void describe_style(sc_json *json, const sc_flame_style *style)
{
    sc_json_open(sc_json_key(json, "style"), '{');
    sc_json_unsigned(sc_json_key(json, "colors"), style->colors);
    sc_json_unsigned(sc_json_key(json, "width"), style->width);
    sc_json_unsigned(sc_json_key(json, "maxDepth"), style->max_depth);
    sc_json_double(sc_json_key(json, "minPercent"), style->min_percent);
    sc_json_bool(sc_json_key(json, "oneGraph"), style->one_graph);
    sc_json_bool(sc_json_key(json, "mainThreadFirst"), style->main_thread_first);
    sc_json_close(json, '}');
}

static void describe_events(sc_json *json, const sc_flame *flame)
{
    static const char *const units[] = {"event", "sample", "ns"};
    sc_json_open(sc_json_key(json, "events"), '[');
    for (size_t i = 0; i < flame->events.count; i++) {
        sc_json_open(json, '{');
        sc_json_text(sc_json_key(json, "name"), flame->events.items[i].name);
        sc_json_text(sc_json_key(json, "unit"), units[flame->events.items[i].unit]);
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
    sc_json_unsigned(sc_json_key(json, "firstEvent"), flame->first_event);
}

static void describe_threads(sc_json *json, const sc_flame *flame)
{
    sc_json_open(sc_json_key(json, "threads"), '[');
    for (size_t i = 0; i < flame->threads.count; i++) {
        const sc_thread *thread = &flame->threads.items[i];
        sc_json_open(json, '{');
        sc_json_string(sc_json_key(json, "name"), sc_name_span(thread->name));
        sc_json_signed(sc_json_key(json, "pid"), (int32_t)thread->pid);
        sc_json_signed(sc_json_key(json, "tid"), (int32_t)thread->tid);
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
}

// Each function is [name, label or "" if that is the same, library, verdict].
static void describe_functions(sc_json *json, const sc_flame *flame)
{
    sc_keys libraries = {0};
    sc_buffer label = {0};
    sc_json_open(sc_json_key(json, "functions"), '[');
    for (size_t i = 0; i < flame->functions.count; i++) {
        const sc_flame_function *function = &flame->functions.items[i];
        sc_span name = sc_name_span(function->name);
        label.count = 0;
        sc_short_name(name, &label);
        if (sc_span_equal(sc_buffer_span(&label), name))
            label.count = 0;
        sc_json_open(json, '[');
        sc_json_string(json, name);
        sc_json_string(json, sc_buffer_span(&label));
        sc_json_unsigned(
            json, sc_keys_number(&libraries, function->library->text, function->library->size));
        sc_json_unsigned(json, function->verdict);
        sc_json_close(json, ']');
    }
    sc_json_close(json, ']');

    sc_json_open(sc_json_key(json, "libraries"), '[');
    for (size_t i = 0; i < libraries.list.count; i++)
        sc_json_string(json, libraries.list.items[i]);
    sc_json_close(json, ']');
    sc_buffer_deinit(&label);
    sc_keys_deinit(&libraries);
}

static void add_description(sc_buffer *block, const sc_flame *flame, const sc_flame_style *style,
                            sc_span sources)
{
    sc_buffer text = {0};
    sc_json json = {&text};
    sc_json_open(&json, '{');
    describe_style(&json, style);
    describe_events(&json, flame);
    describe_threads(&json, flame);
    describe_functions(&json, flame);
    sc_json_unsigned(sc_json_key(&json, "nodeCount"), flame->tree.nodes.count);
    sc_json_unsigned(sc_json_key(&json, "sampleCount"), flame->samples.count);
    sc_json_bool(sc_json_key(&json, "hasRealSamples"), flame->has_real_samples);
    if (flame->is_comparison) {
        sc_json_open(sc_json_key(&json, "scales"), '[');
        sc_json_double(&json, flame->scales[0]);
        sc_json_double(&json, flame->scales[1]);
        sc_json_close(&json, ']');
    }
    if (sources.size)
        sc_json_raw(sc_json_key(&json, "sources"), sources);
    sc_json_close(&json, '}');

    sc_buffer_add_uleb(block, text.count);
    sc_buffer_add(block, sc_buffer_span(&text));
    sc_buffer_deinit(&text);
}

static void add_tree(sc_buffer *block, const sc_stack_tree *tree)
{
    for (size_t i = 1; i < tree->nodes.count; i++)
        sc_buffer_add_uleb(block, i - 1 - tree->nodes.items[i].parent);
    for (size_t i = 1; i < tree->nodes.count; i++)
        sc_buffer_add_uleb(block, tree->nodes.items[i].label);
}

static void add_difference(sc_buffer *block, uint64_t value, uint64_t base)
{
    sc_buffer_add_uleb(block, value >= base ? (value - base) * 2 : (base - value) * 2 - 1);
}

static void add_times(sc_buffer *block, const sc_flame_sample *samples, size_t count)
{
    uint64_t earliest_ns = UINT64_MAX;
    for (size_t i = 0; i < count; i++)
        earliest_ns = SC_MIN(earliest_ns, samples[i].time_ns);
    uint64_t previous_us = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t time_us = (samples[i].time_ns - earliest_ns) / 1000;
        add_difference(block, time_us, previous_us);
        previous_us = time_us;
    }
}

static void add_samples(sc_buffer *block, const sc_flame_sample *samples, size_t count)
{
    uint32_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        add_difference(block, samples[i].node, highest);
        highest = SC_MAX(highest, samples[i].node);
    }
    for (size_t i = 0; i < count; i++)
        sc_buffer_add_uleb(block, (uint64_t)samples[i].event * 2 + samples[i].part);
    for (size_t i = 0; i < count; i++) {
        bool repeats = i && samples[i].weight == samples[i - 1].weight;
        sc_buffer_add_uleb(block, repeats ? 0 : SC_MIN(samples[i].weight, UINT64_MAX - 1) + 1);
    }
    add_times(block, samples, count);
}

static sc_buffer compress(sc_span block)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(
        block.size <= SMALL_BLOCK_SIZE ? SMALL_BLOCK_LEVEL : LARGE_BLOCK_LEVEL);
    if (!compressor)
        sc_out_of_memory();
    sc_buffer packed = {0};
    SC_RESERVE(&packed, libdeflate_zlib_compress_bound(compressor, block.size));
    packed.count =
        libdeflate_zlib_compress(compressor, block.data, block.size, packed.items, packed.capacity);
    libdeflate_free_compressor(compressor);
    return packed;
}

static void add_base64(sc_buffer *out, sc_span bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    SC_RESERVE(out, bytes.size / 3 * 4 + 4);
    char *at = out->items + out->count;
    for (size_t i = 0; i < bytes.size; i += 3) {
        size_t size = SC_MIN(bytes.size - i, 3);
        uint32_t group = 0;
        for (size_t byte = 0; byte < 3; byte++)
            group = group << 8 | (byte < size ? (uint8_t)bytes.data[i + byte] : 0U);
        for (size_t digit = 0; digit < 4; digit++)
            *at++ = (char)(digit <= size ? digits[group >> (18 - 6 * digit) & 63] : '=');
    }
    out->count = (size_t)(at - out->items);
}

void sc_flame_data_add(const sc_flame *flame, const sc_flame_style *style, sc_span sources,
                       sc_buffer *out)
{
    sc_buffer block = {0};
    add_description(&block, flame, style, sources);
    add_tree(&block, &flame->tree);
    add_samples(&block, flame->samples.items, flame->samples.count);
    sc_buffer packed = compress(sc_buffer_span(&block));
    sc_buffer_deinit(&block);
    add_base64(out, sc_buffer_span(&packed));
    sc_buffer_deinit(&packed);
}
