#include "output/flame/data.h"

#include <libdeflate.h>

#include "analysis/model/stack_tree.h"
#include "base/base64.h"
#include "base/workers.h"

// A small block is worth some effort; on a large one, effort costs more time than it saves bytes.
enum { PIECE_SIZE = 1 << 20, SMALL_BLOCK_LEVEL = 6, LARGE_BLOCK_LEVEL = 1 };

// A wait can begin before the first sample. web/src/decode.js takes this off again.
static const uint64_t LEAD_NS = 100000000000000;

// All but the first are off-CPU time. The later side of a comparison is BLOCKED.
typedef enum { RUNNING, BLOCKED, PREEMPTED, UNTIMED, STATES } page_state;

typedef struct {
    uint64_t time_ns; // From LEAD_NS before the start of its recording.
    uint64_t weight;
    uint32_t node; // Of its innermost frame.
    uint32_t event;
    page_state state;
} page_sample;

typedef struct {
    // The root's children are threads. Below them, a label is function * SC_FLAME_KINDS + kind: one
    // function may run interpreted here and compiled there.
    sc_stack_tree tree;
    SC_ARRAY(page_sample) samples;
    sc_flame_contents contents;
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

static page_state state_of(const sc_stack *stack)
{
    if (!(stack->flags & SC_SAMPLE_OFF_CPU))
        return RUNNING;
    if (stack->flags & SC_SAMPLE_UNTIMED)
        return UNTIMED;
    return stack->flags & SC_SAMPLE_PREEMPTED ? PREEMPTED : BLOCKED;
}

static page_sample add_stack(page_data *data, uint32_t thread, const sc_stack *stack,
                             const uint32_t *labels)
{
    uint32_t root = sc_stack_tree_child(&data->tree, SC_STACK_TREE_ROOT, thread);
    return (page_sample){0, stack->weight, sc_stack_tree_add(&data->tree, root, stack, labels),
                         stack->event, state_of(stack)};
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
        uint32_t input = profile->inputs.count > 1 ? profile->stacks.items[moment->stack].input : 0;
        uint64_t origin_ns = profile->inputs.items[input].totals.origin_ns;
        sample.time_ns = SC_MAX(moment->time_ns + LEAD_NS, origin_ns) - origin_ns;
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
                SC_PUSH(&data->samples,
                        (page_sample){LEAD_NS, stack->weight,
                                      add_stack(data, *thread, stack, labels).node,
                                      flame->first_event, part ? BLOCKED : RUNNING});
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
        uint32_t place = sc_map_number(&data->contents.places, node->label / SC_FLAME_KINDS);
        if (place == data->contents.functions.count)
            SC_PUSH(&data->contents.functions, node->label / SC_FLAME_KINDS);
        node->label = place * SC_FLAME_KINDS + node->label % SC_FLAME_KINDS;
    }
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

// A range cuts a wait, so only a wait needs its time to the nanosecond.
static void add_times(sc_buffer *block, const page_sample *samples, size_t count)
{
    uint64_t previous_us = 0;
    for (size_t i = 0; i < count; i++) {
        add_difference(block, samples[i].time_ns / 1000, previous_us);
        previous_us = samples[i].time_ns / 1000;
    }
    for (size_t i = 0; i < count; i++)
        if (samples[i].state)
            sc_buffer_add_uleb(block, samples[i].time_ns % 1000);
}

static void add_samples(sc_buffer *block, const page_sample *samples, size_t count)
{
    uint32_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        add_difference(block, samples[i].node, highest);
        highest = SC_MAX(highest, samples[i].node);
    }
    for (size_t i = 0; i < count; i++)
        sc_buffer_add_uleb(block, (uint64_t)samples[i].event * STATES + samples[i].state);
    for (size_t i = 0; i < count; i++) {
        bool repeats = i && samples[i].weight == samples[i - 1].weight;
        sc_buffer_add_uleb(block, repeats ? 0 : SC_MIN(samples[i].weight, UINT64_MAX - 1) + 1);
    }
    add_times(block, samples, count);
}

typedef struct {
    sc_span block;
    sc_buffer *texts; // By piece.
} packing;

static void pack_piece(void *context, size_t index, unsigned thread SC_UNUSED)
{
    const packing *work = context;
    sc_span piece = sc_span_head(sc_span_skip(work->block, index * PIECE_SIZE), PIECE_SIZE);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(
        work->block.size <= PIECE_SIZE ? SMALL_BLOCK_LEVEL : LARGE_BLOCK_LEVEL);
    if (!compressor)
        sc_out_of_memory();
    sc_buffer packed = {0};
    SC_RESERVE(&packed, libdeflate_zlib_compress_bound(compressor, piece.size));
    packed.count =
        libdeflate_zlib_compress(compressor, piece.data, piece.size, packed.items, packed.capacity);
    libdeflate_free_compressor(compressor);
    sc_base64_add(&work->texts[index], sc_buffer_span(&packed));
    sc_buffer_deinit(&packed);
}

static void add_packed(sc_buffer *out, sc_span block, unsigned jobs)
{
    size_t count = (block.size + PIECE_SIZE - 1) / PIECE_SIZE;
    packing work = {block, sc_alloc_zeroed(count, sizeof(sc_buffer))};
    sc_parallel_for(jobs, count, pack_piece, &work);
    for (size_t i = 0; i < count; i++) {
        sc_buffer_add_text(out, i ? " " : "");
        sc_buffer_add(out, sc_buffer_span(&work.texts[i]));
        sc_buffer_deinit(&work.texts[i]);
    }
    free(work.texts);
}

sc_flame_data sc_flame_data_of(const sc_flame *flame)
{
    page_data data = {0};
    sc_stack_tree_init(&data.tree);
    uint32_t *labels = labels_of(flame);
    (flame->diff ? add_sides : add_timeline)(&data, flame, labels);
    free(labels);
    sc_stack_tree_close(&data.tree);
    number_functions(&data);
    data.contents.node_count = data.tree.nodes.count;
    data.contents.sample_count = data.samples.count;

    sc_buffer columns = {0};
    add_tree(&columns, &data.tree);
    sc_stack_tree_deinit(&data.tree);
    add_samples(&columns, data.samples.items, data.samples.count);
    SC_ARRAY_DEINIT(&data.samples);
    return (sc_flame_data){columns, data.contents};
}

void sc_flame_data_deinit(sc_flame_data *data)
{
    sc_buffer_deinit(&data->columns);
    SC_ARRAY_DEINIT(&data->contents.functions);
    sc_map_deinit(&data->contents.places);
}

void sc_flame_data_add(const sc_flame_data *data, const sc_flame *flame,
                       const sc_flame_style *style, const sc_listings *sources, sc_buffer *out)
{
    sc_buffer description = {0};
    sc_flame_describe(flame, style, &data->contents, sources, &description);
    sc_buffer block = {0};
    sc_buffer_add_uleb(&block, description.count);
    sc_buffer_add(&block, sc_buffer_span(&description));
    sc_buffer_deinit(&description);
    sc_buffer_add(&block, sc_buffer_span(&data->columns));
    add_packed(out, sc_buffer_span(&block), flame->profile->session->jobs);
    sc_buffer_deinit(&block);
}
