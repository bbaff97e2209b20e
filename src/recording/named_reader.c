#include "recording/named_reader.h"

sc_named_frame sc_named_frame_in(sc_span path)
{
    sc_span name = sc_span_base_name(path);
    bool is_dex = sc_span_ends_with(path, ".dex") || sc_span_ends_with(path, ".vdex") ||
                  sc_span_ends_with(path, ".jar");
    bool is_from_map = sc_span_starts_with(name, "perf-") && sc_span_ends_with(name, ".map");
    return (sc_named_frame){
        .path = path,
        .name = {"", 0},
        .raw_name = {"", 0},
        .in_kernel =
            sc_span_starts_with(path, "[kernel.kallsyms]") || sc_span_ends_with(path, ".ko"),
        .is_jit = is_from_map || sc_span_starts_with(path, "[JIT ") ||
                  sc_span_starts_with(name, "TemporaryFile"),
        .is_interpreted = is_dex,
    };
}

sc_attr *sc_named_event_add(sc_named_input *input, sc_span name)
{
    sc_attr attr = {
        .name = sc_arena_copy_span(&input->texts, name).data,
        .is_clock =
            sc_span_starts_with(name, "cpu-clock") || sc_span_starts_with(name, "task-clock"),
    };
    SC_PUSH(&input->info.attrs, attr);
    return &input->info.attrs.items[input->info.attrs.count - 1];
}

bool sc_head_as_lines(sc_span head, sc_span *out)
{
    *out = head = sc_span_head(head, SC_INPUT_HEAD_SIZE);
    sc_span unfinished_line;
    if (head.size == SC_INPUT_HEAD_SIZE && !sc_span_split_last(head, '\n', out, &unfinished_line))
        out->size = 0;
    return sc_span_until_nul(head).size == head.size;
}

void sc_stray_lines_add(sc_stray_lines *strays, size_t number)
{
    if (!strays->count++)
        strays->first = number;
}

void sc_stray_lines_report(sc_stray_lines *strays, sc_named_input *input, const char *expected)
{
    if (strays->count == 1)
        sc_log_message(input->log, SC_LOG_DAMAGE, "%s: line %zu is left out, as it is not %s",
                       input->info.path, strays->first, expected);
    else if (strays->count)
        sc_log_message(input->log, SC_LOG_DAMAGE,
                       "%s: line %zu and %zu more are left out, as each is not %s",
                       input->info.path, strays->first, strays->count - 1, expected);
    input->losses.damaged |= strays->count > 0;
    strays->count = 0;
}
