#include "samples/filters/event_choice.h"

// ARM's are named by the architecture and the core, as armv8_cortex_a55. Those that count for a
// cluster or the memory, such as arm_dsu_0, have no version.
static bool is_unit_of_cores(sc_span unit)
{
    return sc_span_is(unit, "cpu_core") || sc_span_is(unit, "cpu_atom") ||
           sc_span_is(unit, "cpu_lowpower") || sc_span_starts_with(unit, "armv") ||
           (sc_span_starts_with(unit, "apple_") && sc_span_ends_with(unit, "_pmu"));
}

static void add_with_modifiers(sc_buffer *out, sc_span event, sc_span modifiers)
{
    sc_buffer_add(out, event);
    if (modifiers.size && modifiers.data[0] != ':')
        sc_buffer_add_char(out, ':');
    sc_buffer_add(out, modifiers);
}

bool sc_event_hybrid_name(const char *name, sc_buffer *out)
{
    sc_span rest = sc_span_of(name);
    sc_span unit = sc_span_next_field(&rest, '/');
    sc_span event;
    sc_span modifiers;
    if (!is_unit_of_cores(unit) || !sc_span_split_last(rest, '/', &event, &modifiers))
        return false;
    add_with_modifiers(out, event, modifiers);
    return true;
}

void sc_event_add_name_without_rate(const char *name, sc_buffer *out)
{
    sc_span modifiers = sc_span_of(name);
    sc_span event = sc_span_next_field(&modifiers, '/');
    sc_span terms = sc_span_next_field(&modifiers, '/');
    bool is_rate = (sc_span_starts_with(terms, "freq=") || sc_span_starts_with(terms, "period=")) &&
                   !sc_span_contains(terms, ",");
    if (is_rate)
        add_with_modifiers(out, event, modifiers);
    else
        sc_buffer_add_text(out, name);
}

static bool is_loosely_named(const char *name, const char *wanted)
{
    sc_buffer plain = {0};
    if (!sc_event_hybrid_name(name, &plain))
        sc_buffer_add_text(&plain, name);
    sc_span event = sc_buffer_span(&plain);
    sc_span terms = event;
    sc_span modifiers;
    bool matches =
        sc_span_is(event, wanted) || sc_span_is(sc_span_next_field(&terms, '/'), wanted) ||
        (sc_span_split_last(event, ':', &event, &modifiers) &&
         strspn(sc_buffer_text(&plain) + event.size + 1, "ukhpPGHSDIWe") == modifiers.size &&
         sc_span_is(sc_span_head(sc_buffer_span(&plain), event.size), wanted));
    sc_buffer_deinit(&plain);
    return matches;
}

static bool mark(const sc_recording_info *info, const char *wanted, bool loosely, const bool *shown,
                 bool *chosen)
{
    bool found = false;
    for (size_t i = 0; i < info->attrs.count; i++) {
        const char *name = info->attrs.items[i].name;
        if (shown[i] && (loosely ? is_loosely_named(name, wanted) : strcmp(name, wanted) == 0))
            found = chosen[i] = true;
    }
    return found;
}

static void warn_of_absence(const sc_recording_info *info, const char *wanted, const bool *shown,
                            const sc_log *log)
{
    sc_buffer present = {0};
    for (size_t i = 0; i < info->attrs.count; i++)
        if (shown[i] && !info->attrs.items[i].is_dummy)
            sc_buffer_printf(&present, "%s%s", present.count ? ", " : "",
                             info->attrs.items[i].name);
    sc_log_message(log, SC_LOG_WARNING, "%s: no event is called '%s'; it has %s%s", info->path,
                   wanted, sc_buffer_text(&present),
                   info->traces_off_cpu ? "; --trace-offcpu chooses between on and off CPU" : "");
    sc_buffer_deinit(&present);
}

void sc_event_choice_apply(const sc_text_list *wanted, const sc_recording_info *info,
                           const sc_log *log, bool *shown)
{
    if (!wanted->count)
        return;
    bool *chosen = sc_alloc_zeroed(info->attrs.count, sizeof *chosen);
    for (size_t i = 0; i < wanted->count; i++)
        if (!mark(info, wanted->items[i], false, shown, chosen) &&
            !mark(info, wanted->items[i], true, shown, chosen))
            warn_of_absence(info, wanted->items[i], shown, log);
    memcpy(shown, chosen, info->attrs.count * sizeof *shown);
    free(chosen);
}
