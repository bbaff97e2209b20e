#include "output/flame/data.h"

#include <libdeflate.h>

#include "analysis/model/stack_tree.h"
#include "output/flame/sources.h"
#include "output/json.h"

// A small block is worth some effort; on a large one, effort costs more time than it saves bytes.
enum { SMALL_BLOCK_SIZE = 1 << 20, SMALL_BLOCK_LEVEL = 6, LARGE_BLOCK_LEVEL = 1 };

typedef struct {
    uint64_t time_ns;
    uint64_t weight;
    uint32_t node; // Of its innermost frame.
    uint32_t event;
    uint32_t part; // 1 for off-CPU time, and for the later side of a comparison.
} page_sample;

typedef struct {
    // The root's children are threads. Below them, a label is function * SC_FLAME_KINDS + kind: one
    // function may run interpreted here and compiled there.
    sc_stack_tree tree;
    SC_ARRAY(page_sample) samples;
    sc_u32_list functions; // The numbers of those in the tree, in first-seen order.
    sc_map places;         // In that list.
} page_data;

static uint32_t *labels_of(const sc_flame *flame)
{
    const sc_frames *frames = flame->profile->session->frames;
    uint32_t *labels = sc_alloc(sc_frames_count(frames), sizeof *labels);
    for (uint32_t i = 0; i < sc_frames_count(frames); i++) {
        const sc_frame *frame = sc_frame_at(frames, (sc_frame_id){i});
        sc_code_kind kind =
            frame->flags & SC_FRAME_JIT ? SC_CODE_GENERATED : sc_code_kind_of(frame);
        labels[i] = flame->functions->of_frame[i] * SC_FLAME_KINDS +
                    sc_flame_kind_of(kind, frame->flags & SC_FRAME_INLINED);
    }
    return labels;
}

static page_sample add_stack(page_data *data, uint32_t thread, const sc_stack *stack,
                             const uint32_t *labels)
{
    uint32_t root = sc_stack_tree_child(&data->tree, SC_STACK_TREE_ROOT, thread);
    return (page_sample){0, stack->weight, sc_stack_tree_add(&data->tree, root, stack, labels),
                         stack->event, (stack->flags & SC_SAMPLE_OFF_CPU) != 0};
}

static void add_timeline(page_data *data, const sc_flame *flame, const uint32_t *labels)
{
    const sc_profile *profile = flame->profile;
    page_sample *placed = sc_alloc(profile->stacks.count, sizeof *placed);
    for (size_t i = 0; i < profile->stacks.count; i++)
        placed[i] =
            add_stack(data, flame->thread_of_stack.items[i], &profile->stacks.items[i], labels);
    for (size_t i = 0; i < profile->timeline.count; i++) {
        const sc_moment *moment = &profile->timeline.items[i];
        page_sample sample = placed[moment->stack];
        sample.time_ns = moment->time_ns;
        sample.weight = flame->counts_samples ? 1 : moment->weight;
        SC_PUSH(&data->samples, sample);
    }
    free(placed);
}

static void add_sides(page_data *data, const sc_flame *flame, const uint32_t *labels)
{
    const uint32_t *thread = flame->thread_of_stack.items;
    for (uint32_t part = 0; part < 2; part++) {
        const sc_diff_side *side = part ? &flame->diff->after : &flame->diff->before;
        for (size_t i = 0; i < side->profile->stacks.count; i++, thread++) {
            const sc_stack *stack = &side->profile->stacks.items[i];
            if (stack->event == side->event)
                SC_PUSH(&data->samples, (page_sample){0, stack->weight,
                                                      add_stack(data, *thread, stack, labels).node,
                                                      flame->first_event, part});
        }
    }
}

// The model's numbers depend on scheduling, so the page gets its own.
static void number_functions(page_data *data)
{
    for (size_t i = 1; i < data->tree.nodes.count; i++) {
        sc_stack_node *node = &data->tree.nodes.items[i];
        if (node->parent == SC_STACK_TREE_ROOT)
            continue;
        uint32_t place = sc_map_number(&data->places, node->label / SC_FLAME_KINDS);
        if (place == data->functions.count)
            SC_PUSH(&data->functions, node->label / SC_FLAME_KINDS);
        node->label = place * SC_FLAME_KINDS + node->label % SC_FLAME_KINDS;
    }
}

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
    for (uint32_t i = 0; i < flame->profile->events.count; i++) {
        sc_json_open(json, '{');
        sc_json_text(sc_json_key(json, "name"), flame->profile->events.items[i].name->text);
        sc_json_text(sc_json_key(json, "unit"), units[sc_flame_unit_of(flame, i)]);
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

// By function: 1 for slower and 2 for faster. A box includes its callees, so the total speaks
// first.
static uint8_t *verdicts_of(const sc_flame *flame)
{
    uint8_t *verdicts = sc_alloc_zeroed(flame->functions->list.count, 1);
    for (size_t i = 0; flame->diff && i < flame->diff->rows.count; i++) {
        const sc_diff_row *row = &flame->diff->rows.items[i];
        int direction =
            sc_change_direction(sc_change_direction(row->total) ? row->total : row->self);
        verdicts[row->function - flame->functions->list.items] =
            direction < 0 ? 2 : (uint8_t)direction;
    }
    return verdicts;
}

// Each function is [name, label or "" if that is the same, library, verdict].
static void describe_functions(sc_json *json, const sc_flame *flame, const sc_u32_list *numbers)
{
    sc_keys libraries = {0};
    uint8_t *verdicts = verdicts_of(flame);
    sc_json_open(sc_json_key(json, "functions"), '[');
    for (size_t i = 0; i < numbers->count; i++) {
        const sc_function *function = &flame->functions->list.items[numbers->items[i]];
        const sc_name *library = flame->diff ? function->library : function->path;
        sc_json_open(json, '[');
        sc_json_string(json, sc_name_span(function->name));
        sc_json_text(json,
                     function->short_name == function->name ? "" : function->short_name->text);
        sc_json_unsigned(json, sc_keys_number(&libraries, library->text, library->size));
        sc_json_unsigned(json, verdicts[numbers->items[i]]);
        sc_json_close(json, ']');
    }
    sc_json_close(json, ']');

    sc_json_open(sc_json_key(json, "libraries"), '[');
    for (size_t i = 0; i < libraries.list.count; i++)
        sc_json_string(json, libraries.list.items[i]);
    sc_json_close(json, ']');
    free(verdicts);
    sc_keys_deinit(&libraries);
}

static void add_description(sc_buffer *block, const sc_flame *flame, const page_data *data,
                            const sc_flame_style *style, const sc_listings *sources)
{
    sc_buffer text = {0};
    sc_json json = {&text};
    sc_json_open(&json, '{');
    describe_style(&json, style);
    describe_events(&json, flame);
    describe_threads(&json, flame);
    describe_functions(&json, flame, &data->functions);
    sc_json_unsigned(sc_json_key(&json, "nodeCount"), data->tree.nodes.count);
    sc_json_unsigned(sc_json_key(&json, "sampleCount"), data->samples.count);
    sc_json_bool(sc_json_key(&json, "hasRealSamples"), flame->has_real_samples);
    if (flame->diff) {
        const sc_diff *diff = flame->diff;
        double growth = diff->is_normalized ? diff->whole.after / diff->whole.before : 1;
        sc_json_open(sc_json_key(&json, "scales"), '[');
        sc_json_double(&json, 1 / (double)diff->before.profile->inputs.count);
        sc_json_double(&json, 1 / (double)diff->after.profile->inputs.count / growth);
        sc_json_close(&json, ']');
    }
    if (sources)
        sc_flame_sources_add(sc_json_key(&json, "sources"), flame, &data->places, sources);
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

static void add_times(sc_buffer *block, const page_sample *samples, size_t count)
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

static void add_samples(sc_buffer *block, const page_sample *samples, size_t count)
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

void sc_flame_data_add(const sc_flame *flame, const sc_flame_style *style,
                       const sc_listings *sources, sc_buffer *out)
{
    page_data data = {0};
    sc_stack_tree_init(&data.tree);
    uint32_t *labels = labels_of(flame);
    (flame->diff ? add_sides : add_timeline)(&data, flame, labels);
    free(labels);
    number_functions(&data);

    sc_buffer block = {0};
    add_description(&block, flame, &data, style, sources);
    add_tree(&block, &data.tree);
    add_samples(&block, data.samples.items, data.samples.count);
    sc_stack_tree_deinit(&data.tree);
    SC_ARRAY_DEINIT(&data.samples);
    SC_ARRAY_DEINIT(&data.functions);
    sc_map_deinit(&data.places);
    sc_buffer packed = compress(sc_buffer_span(&block));
    sc_buffer_deinit(&block);
    add_base64(out, sc_buffer_span(&packed));
    sc_buffer_deinit(&packed);
}
