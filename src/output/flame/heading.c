#include "output/flame/heading.h"

#include <inttypes.h>
#include <time.h>

#include "base/map.h"
#include "output/flame/markup.h"
#include "output/screen/cells.h"
#include "output/summary/advice.h"
#include "output/summary/wording.h"
#include "platform/clock.h"
#include "recording/date.h"

sc_buffer *sc_flame_heading_add(sc_flame_heading *heading, const char *label)
{
    SC_PUSH(&heading->facts, (sc_flame_fact){.label = label});
    return &heading->facts.items[heading->facts.count - 1].value;
}

sc_buffer *sc_flame_heading_add_notice(sc_flame_heading *heading, const char *kind)
{
    SC_PUSH(&heading->notices, (sc_flame_fact){.label = kind});
    return &heading->notices.items[heading->notices.count - 1].value;
}

static void deinit_facts(sc_flame_facts *facts)
{
    for (size_t i = 0; i < facts->count; i++) {
        sc_buffer_deinit(&facts->items[i].value);
        sc_buffer_deinit(&facts->items[i].remedy);
    }
    SC_ARRAY_DEINIT(facts);
}

void sc_flame_heading_deinit(sc_flame_heading *heading)
{
    deinit_facts(&heading->facts);
    deinit_facts(&heading->notices);
}

static void add_count(sc_flame_heading *heading, const char *label, uint64_t count)
{
    sc_buffer_add_text(sc_flame_heading_add(heading, label), sc_figure_of_count(count).text);
}

// The heaviest process, and how many others there are.
static void add_process(sc_flame_heading *heading, const sc_flame *flame)
{
    sc_map numbers = {0};
    sc_u64_list weights = {0};
    uint64_t most = 0;
    const sc_thread *named = NULL;
    for (size_t i = 0; i < flame->profile->stacks.count; i++) {
        const sc_stack *stack = &flame->profile->stacks.items[i];
        if (stack->event != flame->first_event)
            continue;
        uint32_t number = sc_map_number(&numbers, stack->thread->pid);
        SC_EXTEND(&weights, number + 1);
        if ((weights.items[number] += stack->weight) > most) {
            most = weights.items[number];
            named = stack->thread;
        }
    }
    for (size_t i = 0; named && i < flame->threads.count; i++)
        if (flame->threads.items[i].tid == named->pid)
            named = &flame->threads.items[i];
    if (named) {
        sc_buffer *value = sc_flame_heading_add(heading, "Process");
        sc_buffer_printf(value, "%s (%" PRId32 ")", named->name->text, (int32_t)named->pid);
        if (numbers.count > 1)
            sc_buffer_printf(value, " and %zu more", numbers.count - 1);
    }
    SC_ARRAY_DEINIT(&weights);
    sc_map_deinit(&numbers);
}

// Only the recorder's own stamp: a file's time may be that of a copy.
static void add_date(sc_flame_heading *heading, const sc_recording_info *info)
{
    int64_t seconds = sc_recording_date_s(info);
    struct tm local;
    char text[64];
    if (sc_recording_meta(info, "timestamp") && seconds > 0 && sc_os_local_time(seconds, &local) &&
        strftime(text, sizeof text, "%Y-%m-%d (%A) %H:%M:%S", &local))
        sc_buffer_add_text(sc_flame_heading_add(heading, "Date"), text);
}

static void add_totals(sc_flame_heading *heading, const sc_flame *flame)
{
    const sc_event *event = flame->summary->event;
    if (!flame->has_real_samples) {
        add_count(heading, "Total weight", event->weight);
        return;
    }
    add_process(heading, flame);
    add_count(heading, "Threads", flame->threads.count);
    add_count(heading, "Samples", event->samples);
    if (!event->samples)
        return;

    sc_flame_unit unit = sc_flame_unit_of(flame, flame->first_event);
    sc_buffer_add_text(sc_flame_heading_add(heading, "Event"), event->name->text);
    if (unit == SC_FLAME_NANOSECONDS)
        sc_markup_add_weight(sc_flame_heading_add(heading, "Total time"), event->weight, unit);
    else if (unit == SC_FLAME_EVENTS)
        add_count(heading, "Event count", event->weight);
    uint64_t waited = flame->summary->off_cpu.all.weight;
    if (waited && !flame->counts_samples)
        sc_markup_add_weight(sc_flame_heading_add(heading, "Off-CPU"), waited, unit);
}

static void add_duration(sc_flame_heading *heading, const sc_flame *flame)
{
    size_t inputs = flame->profile->inputs.count;
    if (inputs > 1)
        add_count(heading, "Recordings", inputs);
    if (!flame->duration_ns)
        return;
    sc_buffer *value = sc_flame_heading_add(heading, "Duration");
    sc_markup_add_weight(value, flame->duration_ns, SC_FLAME_NANOSECONDS);
    sc_buffer_add_text(value, inputs > 1 ? ", the longest" : "");
}

void sc_flame_heading_add_filters(sc_flame_heading *heading, const sc_spelled_options *options)
{
    sc_buffer *value = NULL;
    for (size_t i = 0; i < options->count; i++) {
        const sc_spelled_option *option = &options->items[i];
        if (option->only_names)
            continue;
        if (!value)
            value = sc_flame_heading_add(heading, "Filters");
        sc_buffer_printf(value, "%s%s", value->count ? " " : "", option->flag);
        if (option->value)
            sc_buffer_printf(value, " %s", option->value);
    }
}

static void add_caveats(sc_flame_heading *heading, const sc_summary *summary)
{
    uint64_t lost = 0;
    for (size_t i = 0; i < summary->profile->inputs.count; i++)
        lost += summary->profile->inputs.items[i].totals.lost_records;
    if (lost)
        add_count(heading, "Lost records", lost);
    if (summary->runtime.with_hidden_frames)
        sc_wording_add_hidden(sc_flame_heading_add(heading, "Hidden"), &summary->runtime,
                              summary->work->all.weight);
    for (size_t i = 0; i < summary->caveats.count; i++) {
        sc_caveat caveat = summary->caveats.items[i];
        sc_wording_add_problem(sc_flame_heading_add_notice(heading, "caveat"), caveat);
        sc_advice_add(&heading->notices.items[heading->notices.count - 1].remedy, summary->profile,
                      caveat);
    }
}

static void add_machine(sc_flame_heading *heading, const sc_recording_info *info)
{
    const char *product = sc_recording_meta(info, "product_props");
    sc_span maker;
    sc_span model;
    sc_span name;
    if (product && sc_span_split(sc_span_of(product), ":", &maker, &model) &&
        sc_span_split_last(model, ':', &model, &name) && model.size) {
        sc_buffer_printf(sc_flame_heading_add(heading, "Machine"), "%.*s (%.*s) by %.*s",
                         SC_SPAN_ARGS(model), SC_SPAN_ARGS(name), SC_SPAN_ARGS(maker));
    } else if (*info->cpu_description || *info->machine) {
        sc_buffer_add_text(sc_flame_heading_add(heading, "Machine"),
                           *info->cpu_description ? info->cpu_description : info->machine);
    }
}

static void add_capture(sc_flame_heading *heading, const sc_text_list *words)
{
    if (!words->count)
        return;
    sc_buffer *value = sc_flame_heading_add(heading, "Capture");
    for (size_t i = 0; i < words->count; i++) {
        const char *quote = strchr(words->items[i], ' ') ? "\"" : "";
        sc_buffer_printf(value, "%s%s%s%s", i ? " " : "", quote, words->items[i], quote);
    }
}

void sc_flame_heading_describe(sc_flame_heading *heading, const sc_flame *flame)
{
    const sc_recording_info *info = &flame->profile->inputs.items[0].info;
    add_totals(heading, flame);
    heading->live_count = heading->facts.count;
    sc_flame_heading_add_filters(heading, &flame->command.options);
    add_duration(heading, flame);
    add_caveats(heading, flame->summary);
    add_date(heading, info);
    add_machine(heading, info);
    add_capture(heading, &info->command_line);
}
