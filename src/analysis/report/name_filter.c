#include "analysis/report/name_filter.h"

#include "binary/short_name.h"

static sc_span full_name(const sc_name_filter *filter, const sc_frame *frame)
{
    return sc_name_span(filter->kind == SC_FILTER_BINARIES ? frame->binary->shown : frame->name);
}

// Commas inside brackets belong to a name.
static void add_loose_names(sc_name_filter *filter, sc_span list)
{
    size_t start = 0;
    size_t depth = 0;
    for (size_t at = 0; at <= list.size; at++) {
        char c = (char)(at < list.size ? list.data[at] : '\0');
        depth += c == '(' || c == '<';
        depth -= depth && (c == ')' || c == '>');
        if (at == list.size || (c == ',' && !depth)) {
            sc_keys_number(&filter->loose_names, list.data + start, at - start);
            start = at + 1;
        }
    }
}

sc_name_filter sc_name_filter_of(sc_name_filter_kind kind, const sc_keys *names,
                                 const sc_frames *frames)
{
    sc_name_filter filter = {kind, names};
    bool *is_full = sc_alloc_zeroed(names->list.count, sizeof *is_full);
    for (uint32_t i = 0; names->list.count && i < sc_frames_count(frames); i++) {
        sc_span name = full_name(&filter, sc_frame_at(frames, (sc_frame_id){i}));
        uint32_t number;
        if (sc_keys_find(names, name.data, name.size, &number))
            is_full[number] = true;
    }
    for (size_t i = 0; i < names->list.count; i++)
        if (!is_full[i])
            add_loose_names(&filter, names->list.items[i]);
    free(is_full);
    return filter;
}

void sc_name_filter_deinit(sc_name_filter *filter)
{
    sc_keys_deinit(&filter->loose_names);
    sc_buffer_deinit(&filter->scratch);
}

bool sc_name_filter_passes(sc_name_filter *filter, const sc_frame *frame)
{
    sc_span name = full_name(filter, frame);
    if (!filter->full_names->list.count || sc_keys_contain(filter->full_names, name))
        return true;
    if (!filter->loose_names.list.count)
        return false;
    if (filter->kind == SC_FILTER_BINARIES)
        return sc_keys_contain(&filter->loose_names, sc_span_base_name(name));
    filter->scratch.count = 0;
    sc_short_name(name, &filter->scratch);
    return sc_keys_contain(&filter->loose_names, name) ||
           sc_keys_contain(&filter->loose_names, sc_buffer_span(&filter->scratch));
}
