#include "analysis/report/sort_keys.h"

static const struct {
    const char *word;
    const char *title;
} kinds[SC_KEY_COUNT] = {
    [SC_KEY_COMMAND] = {"comm", "Command"},
    [SC_KEY_PID] = {"pid", "Pid"},
    [SC_KEY_TID] = {"tid", "Tid"},
    [SC_KEY_CPU] = {"cpu", "CPU"},
    [SC_KEY_BINARY] = {"dso", "Shared Object"},
    [SC_KEY_SYMBOL] = {"symbol", "Symbol"},
    [SC_KEY_VADDR] = {"vaddr_in_file", "VaddrInFile"},
    [SC_KEY_SOURCE_FILE] = {"srcfile", "Source File"},
    [SC_KEY_SOURCE_LINE] = {"srcline", "Source:Line"},
    [SC_KEY_SOURCE_BINARY] = {"dso_from", "Source Shared Object"},
    [SC_KEY_SOURCE_SYMBOL] = {"symbol_from", "Source Symbol"},
    [SC_KEY_TARGET_BINARY] = {"dso_to", "Target Shared Object"},
    [SC_KEY_TARGET_SYMBOL] = {"symbol_to", "Target Symbol"},
};

sc_error *sc_sort_keys_add(sc_span word, bool has_branches, sc_sort_keys *out)
{
    size_t key = 0;
    while (key < SC_KEY_COUNT && !sc_span_is(word, kinds[key].word))
        key++;
    if (key == SC_KEY_COUNT)
        return sc_error_create(
            SC_ERROR_USAGE,
            "--sort: '%.*s' is not a key; use comm, pid, tid, cpu, dso, symbol, "
            "vaddr_in_file, srcfile or srcline, and with -b dso_from, dso_to, symbol_from "
            "or symbol_to",
            SC_SPAN_ARGS(word));
    if (key >= SC_KEY_SOURCE_BINARY && !has_branches)
        return sc_error_create(SC_ERROR_USAGE, "--sort: %s is about branches; add -b",
                               kinds[key].word);
    SC_PUSH(out, (sc_sort_key)key);
    return NULL;
}

bool sc_sort_keys_contain(const sc_sort_keys *keys, sc_sort_key key)
{
    for (size_t i = 0; i < keys->count; i++)
        if (keys->items[i] == key)
            return true;
    return false;
}

const char *sc_sort_key_word(sc_sort_key key)
{
    return kinds[key].word;
}

const char *sc_sort_key_title(sc_sort_key key)
{
    return kinds[key].title;
}

bool sc_sort_key_is_of_frame(sc_sort_key key)
{
    return key >= SC_KEY_BINARY && key != SC_KEY_SOURCE_BINARY && key != SC_KEY_SOURCE_SYMBOL;
}

// Ids are shown as signed, and this makes them sort that way.
#define SIGN_BIT (UINT32_C(1) << 31)

sc_key_value sc_sort_key_value(sc_sort_key key, const sc_row_subject *subject)
{
    switch (key) {
    case SC_KEY_COMMAND:
        return (sc_key_value){subject->thread->name};
    case SC_KEY_PID:
        return (sc_key_value){NULL, subject->thread->pid ^ SIGN_BIT};
    case SC_KEY_TID:
        return (sc_key_value){NULL, subject->thread->tid ^ SIGN_BIT};
    case SC_KEY_CPU:
        return (sc_key_value){NULL, subject->cpu};
    case SC_KEY_SOURCE_FILE:
        return (sc_key_value){subject->frame->source_file};
    case SC_KEY_BINARY:
    case SC_KEY_TARGET_BINARY:
        return (sc_key_value){subject->frame->binary->shown};
    case SC_KEY_VADDR:
        return (sc_key_value){NULL, subject->frame->vaddr};
    case SC_KEY_SOURCE_LINE:
        return (sc_key_value){subject->frame->source_file,
                              subject->frame->source_file ? subject->frame->source_line : 0};
    case SC_KEY_SOURCE_BINARY:
        return (sc_key_value){subject->branch_source->binary->shown};
    case SC_KEY_SOURCE_SYMBOL:
        return (sc_key_value){subject->branch_source->name};
    default:
        return (sc_key_value){subject->frame->name};
    }
}

void sc_sort_key_format(sc_sort_key key, const sc_row_subject *subject, sc_buffer *out)
{
    sc_key_value value = sc_sort_key_value(key, subject);
    if (value.name)
        sc_buffer_add(out, sc_name_span(value.name));
    if (key == SC_KEY_PID || key == SC_KEY_TID) {
        sc_buffer_add_signed(out, (int32_t)(value.number ^ SIGN_BIT));
    } else if (key == SC_KEY_CPU) {
        sc_buffer_add_decimal(out, value.number);
    } else if (key == SC_KEY_SOURCE_FILE && !value.name) {
        sc_buffer_add_text(out, "??");
    } else if (key == SC_KEY_VADDR) {
        sc_buffer_add_text(out, "0x");
        sc_buffer_add_hex(out, value.number);
    } else if (key == SC_KEY_SOURCE_LINE) {
        sc_buffer_add_text(out, value.name ? ":" : "??:");
        sc_buffer_add_decimal(out, value.number);
    }
}

int sc_key_values_compare(const sc_key_value *a, const sc_key_value *b, size_t count)
{
    int order = 0;
    for (size_t i = 0; i < count && !order; i++) {
        order = a[i].name && b[i].name ? sc_name_compare(a[i].name, b[i].name)
                                       : SC_COMPARE(!a[i].name, !b[i].name);
        if (!order)
            order = SC_COMPARE(a[i].number, b[i].number);
    }
    return order;
}
