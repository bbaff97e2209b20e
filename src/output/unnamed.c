#include "output/unnamed.h"

#include "base/utf8.h"
#include "output/percent.h"
#include "symbols/binary.h"

typedef SC_ARRAY(sc_attempt) attempt_list;

static const char *const outcome_words[] = {
    [SC_TRIED_MISSING] = "not there",
    [SC_TRIED_NO_BUILD_ID] = "no build id was recorded to know it by",
    [SC_TRIED_UNREADABLE] = "unreadable",
    [SC_TRIED_OTHER_BUILD] = "build id ",
    [SC_TRIED_OTHER_FILE] = "not known to be what was recorded",
    [SC_TRIED_HIDDEN] = "addresses hidden",
    [SC_TRIED_MATCHES] = "matches, but has no more symbols",
    [SC_TRIED_SERVES_STRIPPED] = "matches, stripped",
    [SC_TRIED_SERVES] = "matches",
};

// The most telling first.
static int compare_attempts(const void *first, const void *second)
{
    const sc_attempt *a = first;
    const sc_attempt *b = second;
    return a->outcome == b->outcome ? sc_name_compare(a->path, b->path)
                                    : SC_COMPARE(b->outcome, a->outcome);
}

static attempt_list sorted_attempts(const sc_binary *binary)
{
    size_t count;
    const sc_attempt *attempts = sc_binary_attempts(binary, &count);
    attempt_list sorted = {0};
    for (size_t i = 0; i < count; i++)
        SC_PUSH(&sorted, attempts[i]);
    SC_SORT(&sorted, compare_attempts);
    return sorted;
}

static void add_build_id(sc_buffer *out, const sc_build_id *id)
{
    sc_buffer_add_text(out, sc_build_id_is_set(id) ? sc_build_id_format_unpadded(id).hex : "none");
}

static void add_label(sc_buffer *out, const char *label)
{
    sc_buffer_printf(out, "  %-10s", label);
}

// Takes over `path`.
static void add_path(sc_buffer *out, const char *label, char *path)
{
    add_label(out, label);
    sc_utf8_add_printable(out, sc_span_of(path));
    free(path);
}

static void add_sources(sc_buffer *out, const sc_binary *binary, const attempt_list *attempts)
{
    if (sc_binary_named_by_recording(binary)) {
        add_label(out, "from");
        sc_buffer_add_text(out, "the recording\n");
    }
    for (size_t i = 0; i < attempts->count; i++) {
        if (attempts->items[i].outcome < SC_TRIED_SERVES_STRIPPED)
            break;
        add_label(out, "from");
        sc_utf8_add_printable(out, sc_name_span(attempts->items[i].path));
        sc_buffer_add_char(out, '\n');
    }
}

static void add_attempts(sc_buffer *out, const attempt_list *attempts)
{
    for (size_t i = 0; i < attempts->count; i++) {
        const sc_attempt *attempt = &attempts->items[i];
        add_label(out, i ? "" : "tried");
        sc_utf8_add_printable(out, sc_name_span(attempt->path));
        sc_buffer_printf(out, ": %s", outcome_words[attempt->outcome]);
        if (attempt->outcome == SC_TRIED_OTHER_BUILD)
            add_build_id(out, &attempt->build_id);
        sc_buffer_add_char(out, '\n');
    }
}

static void add_diagnosis(sc_buffer *out, const sc_unnamed *unnamed, const sc_unnamed_row *row,
                          const attempt_list *attempts)
{
    add_label(out, "unnamed");
    sc_buffer_printf(out, "%.2f%% anywhere in the stack, %.2f%% as the sampled function\n",
                     sc_percent(row->affected_weight, unnamed->weight),
                     sc_percent(row->self_weight, unnamed->weight));
    add_label(out, "cause");
    sc_buffer_printf(out, "%s\n", sc_cause_text(row->cause));
    if (row->binary->kind != SC_BINARY_UNKNOWN && row->binary->kind != SC_BINARY_SYMBOL_MAP) {
        add_label(out, "wanted");
        sc_buffer_add_text(out, "build id ");
        add_build_id(out, &row->binary->build_id);
        sc_buffer_add_char(out, '\n');
    }
    add_attempts(out, attempts);
    add_label(out, "fix");
    sc_buffer_printf(out, "%s\n", sc_cause_fix(row->cause, row->binary));
    if (sc_cause_needs_place(row->cause, row->binary)) {
        add_path(out, "place", sc_binary_vouched_path(row->binary));
        sc_buffer_add_char(out, '\n');
    }
}

static void add_missing_companion(sc_buffer *out, const sc_unnamed *unnamed,
                                  const sc_unnamed_row *row)
{
    const sc_companion *missing = &row->missing;
    add_label(out, "inlining");
    sc_buffer_printf(out, "may be missing from %.2f%% of the weight\n",
                     sc_percent(row->incomplete_weight, unnamed->weight));
    add_label(out, "cause");
    sc_buffer_printf(out, "%s\n", sc_companion_cause_text(missing->kind));
    add_path(out, "wanted", sc_companion_path(missing));
    if (missing->kind == SC_COMPANION_SHARED) {
        sc_buffer_add_text(out, ", build id ");
        add_build_id(out, &missing->build_id);
    }
    sc_buffer_add_text(out, row->lacks_others ? ", and others\n" : "\n");
    add_label(out, "fix");
    sc_buffer_printf(out, "%s\n", sc_companion_cause_fix(missing->kind));
}

static void add_damage(sc_buffer *out, const sc_unnamed *unnamed, const sc_unnamed_row *row)
{
    add_label(out, "lines");
    sc_buffer_printf(out, "or inlining may be missing from %.2f%% of the weight\n",
                     sc_percent(row->damaged_weight, unnamed->weight));
    add_label(out, "cause");
    sc_buffer_printf(out, "damaged debug information\n");
    add_path(out, "in", sc_format("%s: %s", row->damaged_path, row->damaged_section));
    sc_buffer_add_char(out, '\n');
    add_label(out, "fix");
    sc_buffer_printf(out,
                     "replace the file with a sound copy, and any .dwo, .dwp or dwz file of it\n");
}

static void add_binary(sc_buffer *out, const sc_unnamed *unnamed, const sc_unnamed_row *row,
                       bool with_sources)
{
    sc_buffer_add_char(out, '\n');
    sc_utf8_add_printable(out, sc_name_span(row->binary->shown));
    sc_buffer_add_char(out, '\n');
    attempt_list attempts = sorted_attempts(row->binary);
    if (with_sources) {
        add_label(out, "share");
        sc_buffer_printf(out, "%.2f%% anywhere in the stack\n",
                         sc_percent(row->weight, unnamed->weight));
        add_sources(out, row->binary, &attempts);
    }
    if (row->cause != SC_CAUSE_NONE)
        add_diagnosis(out, unnamed, row, &attempts);
    if (row->missing.path)
        add_missing_companion(out, unnamed, row);
    if (row->damaged_section)
        add_damage(out, unnamed, row);
    SC_ARRAY_DEINIT(&attempts);
}

static void add_verdict(sc_buffer *out, const sc_unnamed *unnamed)
{
    bool lacks_names = false;
    for (size_t i = 0; i < unnamed->binaries.count; i++)
        lacks_names |= unnamed->binaries.items[i].cause != SC_CAUSE_NONE;
    if (!unnamed->binaries.count)
        sc_buffer_add_text(out, "There are no samples.\n");
    else if (!lacks_names)
        sc_buffer_add_text(out, "Every frame has a name.\n");
    else
        sc_buffer_printf(out,
                         "%.2f%% of the weight has an unnamed frame; in %.2f%% it is the sampled "
                         "function.\n",
                         sc_percent(unnamed->affected_weight, unnamed->weight),
                         sc_percent(unnamed->self_weight, unnamed->weight));
}

void sc_unnamed_write(const sc_unnamed *unnamed, bool lists_all, sc_writer *out)
{
    add_verdict(&out->buffer, unnamed);
    for (size_t i = 0; i < unnamed->binaries.count; i++) {
        const sc_unnamed_row *row = &unnamed->binaries.items[i];
        if (lists_all || row->cause != SC_CAUSE_NONE || row->missing.path || row->damaged_section)
            add_binary(&out->buffer, unnamed, row, lists_all);
        sc_writer_drain(out);
    }
}
