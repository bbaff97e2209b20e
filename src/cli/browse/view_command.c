#include "cli/browse/view_command.h"

#include <inttypes.h>

#include "base/words.h"
#include "cli/browse/view_options.h"
#include "cli/options/shared.h"

static sc_span choice_of(const char *choices, unsigned index)
{
    sc_span rest = sc_span_of(choices);
    while (index--)
        sc_span_next_field(&rest, '|');
    return sc_span_next_field(&rest, '|');
}

// A value that looks like a flag has to be joined to its own.
static void add_value(sc_words *words, const char *names, sc_span value)
{
    sc_span rest = sc_span_of(names);
    sc_span flag = sc_span_next_word(&rest);
    flag = !sc_span_starts_with(flag, "--") && rest.size ? sc_span_next_word(&rest) : flag;
    if (sc_span_starts_with(value, "-")) {
        sc_words_printf(words, "%.*s=%.*s", SC_SPAN_ARGS(flag), SC_SPAN_ARGS(value));
        return;
    }
    sc_words_printf(words, "%.*s", SC_SPAN_ARGS(flag));
    if (value.data)
        sc_words_printf(words, "%.*s", SC_SPAN_ARGS(value));
}

SC_PRINTF(3, 4) static void add_printed(sc_words *words, const char *names, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *value = sc_vformat(format, arguments);
    va_end(arguments);
    add_value(words, names, sc_span_of(value));
    free(value);
}

static void add_given(sc_words *words, const sc_option *option, const void *field)
{
    sc_option_kind kind = option->field.kind;
    const sc_text_list *list = field;
    if (kind == SC_OPTION_SWITCH && *(const sc_switch *)field == SC_SWITCH_OFF)
        sc_words_printf(words, "--no-%.*s", (int)strcspn(option->names + 2, " "),
                        option->names + 2);
    else if (kind == SC_OPTION_FLAG || kind == SC_OPTION_SWITCH)
        add_value(words, option->names, (sc_span){0});
    else if (kind == SC_OPTION_TEXT)
        add_value(words, option->names, sc_span_of(*(const char *const *)field));
    else if (kind == SC_OPTION_NUMBER)
        add_printed(words, option->names, "%u", *(const unsigned *)field);
    else if (kind == SC_OPTION_REPEATED || kind == SC_OPTION_LIST || kind == SC_OPTION_INPUTS)
        for (size_t i = 0; i < list->count; i++)
            add_value(words, option->names, sc_span_of(list->items[i]));
}

// Given twice, these would widen; and what was chosen since lies within what was given.
static bool is_replaced(const sc_option *option, const sc_slice_request *narrowing, bool has_event)
{
    return sc_option_has_name(option, sc_span_of("-i")) ||
           (has_event && sc_option_has_name(option, sc_span_of("--event"))) ||
           (narrowing->process && sc_option_has_name(option, sc_span_of("--pid"))) ||
           (narrowing->thread && sc_option_has_name(option, sc_span_of("--tid"))) ||
           (narrowing->times && sc_option_has_name(option, sc_span_of("--time")));
}

static void add_call(sc_words *words, const sc_call *call, const sc_slice_request *narrowing,
                     bool has_event)
{
    const sc_option_group *const tables[] = {call->command->groups, sc_sample_option_groups};
    const char *const holders[] = {call->settings, (const char *)call};
    for (size_t i = 0; call->names_input && i < call->inputs.count; i++)
        sc_words_printf(words, "%s%s",
                        *call->inputs.items[i] == '-' && call->inputs.items[i][1] ? "./" : "",
                        call->inputs.items[i]);
    for (size_t i = 0; i < SC_COUNT(tables); i++)
        for (const sc_option_group *group = tables[i]; group->title; group++)
            for (const sc_option *option = group->options; option->names; option++)
                if (group->options != sc_view_option_table && sc_call_given_option(call, option) &&
                    !is_replaced(option, narrowing, has_event))
                    add_given(words, option, holders[i] + group->offset + option->field.offset);
    sc_steps_add_words(&call->options.steps, &words->arena, &words->list);
}

// The shared options work with every command, but they cannot say every order.
static void add_steps(sc_words *words, const sc_call *call, const sc_lens *lens)
{
    const sc_options *given = &call->options;
    sc_step_list steps = {0};
    sc_lens_add_steps(lens, &steps);
    size_t count = words->list.count;
    if (given->focus.count || given->ignore.count || given->steps.count ||
        !sc_steps_add_words(&steps, &words->arena, &words->list)) {
        words->list.count = count;
        for (const sc_stack_step *step = steps.items; step && step < steps.items + steps.count;
             step++)
            add_printed(words, "--step", "%s%s%s", sc_step_option(step->kind) + strlen("--"),
                        step->pattern ? "=" : "", step->pattern ? step->pattern : "");
    }
    SC_ARRAY_DEINIT(&steps);
}

static void add_narrowing(sc_words *words, const sc_slice_request *narrowing)
{
    if (narrowing->process)
        add_printed(words, "--pid", "%" PRIu32, narrowing->process->pid);
    if (narrowing->thread)
        add_printed(words, "--tid", "%" PRIu32, narrowing->thread->tid);
    if (narrowing->times)
        add_printed(words, "--time", "%" PRIu64 "ns,%" PRIu64 "ns", narrowing->times->first,
                    narrowing->times->last);
    if (narrowing->thread_name)
        add_value(words, "--thread-name", sc_span_of(narrowing->thread_name));
    if (narrowing->library)
        add_value(words, "--library", sc_span_of(narrowing->library));
}

static void add_view(sc_words *words, const sc_browser *browser)
{
    const sc_place *place = &browser->place;
    const sc_function *selected = sc_browser_selected(browser);
    if (place->view == SC_VIEW_SOURCE)
        selected = place->annotated.name ? &place->annotated : NULL;
    if (place->view)
        add_value(words, "--view",
                  choice_of(SC_VIEW_WORDS, place->view + (place->view == SC_VIEW_SOURCE &&
                                                          place->wants_instructions)));
    if (place->view == SC_VIEW_FUNCTIONS && place->order)
        add_value(words, "--sort", choice_of(SC_ORDER_WORDS, place->order));
    if (place->view == SC_VIEW_FLAME && place->flame_direction == SC_INVERTED)
        add_value(words, "--invert", (sc_span){0});
    if (*place->search)
        add_value(words, "--search", sc_span_of(place->search));
    if (selected && place->view != SC_VIEW_SUMMARY && place->view != SC_VIEW_WAITS)
        add_value(words, "--select", sc_name_span(selected->name));
}

void sc_view_command_add(const sc_browser *browser, const sc_call *call, sc_buffer *out)
{
    const sc_lens *lens = browser->place.lens;
    const sc_slice_request *narrowing = &lens->narrowing;
    sc_slice_request usual = sc_subject_default(browser->subject);
    bool has_event = narrowing->event != usual.event;
    sc_words words = {0};
    sc_words_add(&words, SC_ARGV("scorch", "browse"));
    add_call(&words, call, narrowing, has_event);
    if (has_event)
        add_value(
            &words, "--event",
            sc_name_span(browser->subject->profiles[SC_NOW]->events.items[narrowing->event].name));
    if (narrowing->state != usual.state)
        add_value(&words, "--state", choice_of(SC_STATE_WORDS, narrowing->state));
    add_narrowing(&words, narrowing);
    add_steps(&words, call, lens);
    add_view(&words, browser);
    sc_words_quote(out, sc_words_argv(&words));
    sc_buffer_add_char(out, '\n');
    sc_words_deinit(&words);
}
