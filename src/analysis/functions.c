#include "analysis/functions.h"

#include "base/map.h"
#include "binary/dex.h"

static bool holds_java(const sc_binary *binary)
{
    return binary->kind == SC_BINARY_DEX || binary->kind == SC_BINARY_JIT_CACHE ||
           sc_is_oat_path(sc_name_span(binary->shown));
}

static sc_span library_of(const sc_binary *binary, sc_java_grouping java)
{
    if (java == SC_JAVA_AS_ONE_LIBRARY && holds_java(binary))
        return sc_span_of("[Java]");
    sc_span path = sc_name_span(binary->shown);
    if (sc_span_starts_with(path, "["))
        return path;
    // A perf map, and each file that `perf inject --jit` writes, has the pid in its name.
    sc_span file = sc_span_base_name(path);
    if (binary->kind == SC_BINARY_SYMBOL_MAP || sc_span_starts_with(file, "jitted-"))
        return sc_span_of("[generated code]");
    return file;
}

void sc_functions_init(sc_functions *functions, const sc_session *session, sc_java_grouping java)
{
    uint32_t frame_count = sc_frames_count(session->frames);
    *functions = (sc_functions){.of_frame = sc_alloc(frame_count, sizeof(uint32_t))};
    const sc_name *unnamed = sc_name_of_text(session->names, "[unnamed]");
    sc_map numbers = {0};
    for (uint32_t i = 0; i < frame_count; i++) {
        const sc_frame *frame = sc_frame_at(session->frames, (sc_frame_id){i});
        sc_function function = {
            .name = frame->raw_name ? frame->name : unnamed,
            .library = sc_name_of(session->names, library_of(frame->binary, java)),
        };
        uint32_t number =
            sc_map_number(&numbers, sc_map_key(function.name->index, function.library->index));
        if (number == functions->list.count)
            SC_PUSH(&functions->list, function);
        functions->list.items[number].is_named |= frame->raw_name != NULL;
        functions->list.items[number].in_kernel |= (frame->flags & SC_FRAME_KERNEL) != 0;
        functions->of_frame[i] = number;
    }
    sc_map_deinit(&numbers);
}

void sc_functions_deinit(sc_functions *functions)
{
    SC_ARRAY_DEINIT(&functions->list);
    free(functions->of_frame);
}

int sc_function_compare(const sc_function *a, const sc_function *b)
{
    int order = sc_name_compare(a->name, b->name);
    return order ? order : sc_name_compare(a->library, b->library);
}

sc_function_cost *sc_functions_costs(const sc_functions *functions, const sc_stack_list *stacks)
{
    sc_function_cost *costs = sc_alloc(functions->list.count, sizeof *costs);
    for (size_t i = 0; i < functions->list.count; i++)
        costs[i] = (sc_function_cost){.function = &functions->list.items[i]};

    size_t *last_seen_in = sc_alloc_zeroed(functions->list.count, sizeof *last_seen_in);
    for (size_t position = 1; position <= stacks->count; position++) {
        const sc_stack *later =
            stacks->items[SC_MIN(position + SC_STACKS_AHEAD, stacks->count) - 1];
        sc_frames_prefetch(later->frames, later->depth);
        const sc_stack *stack = stacks->items[position - 1];
        sc_tally_add(&costs[sc_function_number(functions, stack->frames[0])].self, stack);
        for (uint32_t level = 0; level < stack->depth; level++) {
            uint32_t number = sc_function_number(functions, stack->frames[level]);
            if (last_seen_in[number] != position)
                sc_tally_add(&costs[number].total, stack);
            last_seen_in[number] = position;
        }
    }
    free(last_seen_in);
    return costs;
}
