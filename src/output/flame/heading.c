#include "output/flame/heading.h"

#include <inttypes.h>
#include <time.h>

#include "base/map.h"
#include "output/flame/markup.h"
#include "output/screen/cells.h"
#include "recording/date.h"

sc_buffer *sc_flame_heading_add(sc_flame_heading *heading, const char *label)
{
    SC_PUSH(heading, (sc_flame_fact){.label = label});
    return &heading->items[heading->count - 1].value;
}

void sc_flame_heading_deinit(sc_flame_heading *heading)
{
    for (size_t i = 0; i < heading->count; i++)
        sc_buffer_deinit(&heading->items[i].value);
    SC_ARRAY_DEINIT(heading);
}

static void add_count(sc_flame_heading *heading, const char *label, uint64_t count)
{
    sc_buffer_add_text(sc_flame_heading_add(heading, label), sc_figure_of_count(count).text);
}

// The first process whose main thread was sampled, and how many others there are.
static void add_process(sc_flame_heading *heading, const sc_flame *flame,
                        const sc_recording_info *info)
{
    const char *whole_system = sc_recording_meta(info, "system_wide_collection");
    if (whole_system && strcmp(whole_system, "true") == 0) {
        sc_buffer_add_text(sc_flame_heading_add(heading, "Process"), "system wide");
        return;
    }
    const sc_thread *main_thread = NULL;
    sc_map processes = {0};
    for (size_t i = 0; i < flame->threads.count; i++) {
        const sc_thread *thread = &flame->threads.items[i];
        sc_map_number(&processes, thread->pid);
        if (!main_thread && thread->tid && thread->tid == thread->pid)
            main_thread = thread;
    }
    if (main_thread) {
        sc_buffer *value = sc_flame_heading_add(heading, "Process");
        sc_buffer_printf(value, "%s (%" PRIu32 ")", main_thread->name->text, main_thread->pid);
        if (processes.count > 1)
            sc_buffer_printf(value, " and %zu more", processes.count - 1);
    }
    sc_map_deinit(&processes);
}

static void add_date(sc_flame_heading *heading, const sc_recording_info *info)
{
    time_t seconds = (time_t)sc_recording_date_s(info);
    struct tm local;
    char text[64];
    if (seconds > 0 && localtime_r(&seconds, &local) &&
        strftime(text, sizeof text, "%Y-%m-%d (%A) %H:%M:%S", &local))
        sc_buffer_add_text(sc_flame_heading_add(heading, "Date"), text);
}

static void add_totals(sc_flame_heading *heading, const sc_flame *flame)
{
    const sc_event *event = &flame->profile->events.items[flame->first_event];
    if (flame->has_real_samples)
        add_count(heading, "Threads", flame->threads.count);
    if (!event->lacks_sample_counts)
        add_count(heading, "Samples", event->samples);
    if (!event->samples || !flame->has_real_samples)
        return;

    sc_flame_unit unit = sc_flame_unit_of(flame, flame->first_event);
    sc_buffer_add_text(sc_flame_heading_add(heading, "Event"), event->name->text);
    if (unit == SC_FLAME_NANOSECONDS)
        sc_markup_add_weight(sc_flame_heading_add(heading, "Total time"), event->weight, unit);
    else if (unit == SC_FLAME_EVENTS)
        add_count(heading, "Event count", event->weight);
}

static void add_duration_and_losses(sc_flame_heading *heading, const sc_profile *profile)
{
    uint64_t duration_ns = sc_profile_duration_ns(profile);
    uint64_t lost = 0;
    bool damaged = false;
    for (size_t i = 0; i < profile->inputs.count; i++) {
        const sc_stream_totals *totals = &profile->inputs.items[i].totals;
        lost += totals->lost_records;
        damaged |= totals->damaged;
    }
    if (duration_ns)
        sc_markup_add_weight(sc_flame_heading_add(heading, "Duration"), duration_ns,
                             SC_FLAME_NANOSECONDS);
    if (lost)
        add_count(heading, "Lost records", lost);
    if (damaged)
        sc_buffer_add_text(sc_flame_heading_add(heading, "Damaged"),
                           "part of the input could not be read");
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

void sc_flame_heading_describe(sc_flame_heading *heading, const sc_flame *flame,
                               const sc_profile *profile)
{
    const sc_recording_info *info = &profile->inputs.items[0].info;
    add_process(heading, flame, info);
    add_date(heading, info);
    if (profile->inputs.count > 1)
        add_count(heading, "Recordings", profile->inputs.count);
    add_totals(heading, flame);
    add_duration_and_losses(heading, profile);
    add_machine(heading, info);
    add_capture(heading, &info->command_line);
}
