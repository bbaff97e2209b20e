// Writes speedscope's own format: a sampled profile per event and thread.
#include <inttypes.h>

#include "analysis/events.h"
#include "analysis/model/functions.h"
#include "base/map.h"
#include "output/export/formats.h"
#include "output/export/tracks.h"
#include "output/json.h"

typedef struct {
    const sc_profile *profile;
    sc_sink *sink;
    sc_json json;
    sc_functions functions;
    sc_u32_list used; // The functions' numbers, in the order of first use.
    sc_map places;
} exporter;

// speedscope opens the first: the heaviest thread of the default event.
static int compare_tracks(const void *left, const void *right, void *context)
{
    const sc_track *a = left;
    const sc_track *b = right;
    uint32_t first_event = *(const uint32_t *)context;
    int order = SC_COMPARE(a->latest->event != first_event, b->latest->event != first_event);
    if (!order)
        order = SC_COMPARE(a->latest->event, b->latest->event);
    if (!order)
        order = SC_COMPARE(b->weight, a->weight);
    return order ? order : SC_COMPARE(a->entries.items[0], b->entries.items[0]);
}

static void write_title(exporter *self, const sc_thread *thread, const sc_event *event)
{
    sc_buffer title = {0};
    if (thread->name->size)
        sc_buffer_printf(&title, "%s (%" PRIu32 "/%" PRIu32 ") ", thread->name->text, thread->pid,
                         thread->tid);
    sc_buffer_add(&title, sc_name_span(event->name));
    sc_json_string(&self->json, sc_buffer_span(&title));
    sc_buffer_deinit(&title);
}

static void write_stack(exporter *self, const sc_stack *stack)
{
    sc_json_open(&self->json, '[');
    for (size_t level = stack->depth; level--;) {
        uint32_t function = sc_function_number(&self->functions, stack->frames[level]);
        uint32_t place = sc_map_number(&self->places, function);
        if (place == self->used.count)
            SC_PUSH(&self->used, function);
        sc_json_unsigned(&self->json, place);
    }
    sc_json_close(&self->json, ']');
}

static void write_track(exporter *self, const sc_track *track)
{
    const sc_profile *profile = self->profile;
    const sc_event *event = &profile->events.items[track->latest->event];
    sc_json *json = &self->json;
    sc_json_open(json, '{');
    sc_json_text(sc_json_key(json, "type"), "sampled");
    sc_json_key(json, "name");
    write_title(self, track->latest->thread, event);
    sc_json_text(sc_json_key(json, "unit"), event->is_time ? "nanoseconds" : "none");
    sc_json_unsigned(sc_json_key(json, "startValue"), 0);
    sc_json_unsigned(sc_json_key(json, "endValue"), track->weight);

    sc_json_open(sc_json_key(json, "samples"), '[');
    for (size_t i = 0; i < track->entries.count && sc_sink_drain(self->sink); i++)
        write_stack(self, &profile->stacks.items[sc_track_moment(profile, track, i).stack]);
    sc_json_close(json, ']');

    sc_json_open(sc_json_key(json, "weights"), '[');
    for (size_t i = 0; i < track->entries.count && sc_sink_drain(self->sink); i++)
        sc_json_unsigned(json, sc_track_moment(profile, track, i).weight);
    sc_json_close(json, ']');
    sc_json_close(json, '}');
}

static void write_functions(exporter *self)
{
    sc_json *json = &self->json;
    sc_json_open(json, '[');
    for (size_t i = 0; i < self->used.count && sc_sink_drain(self->sink); i++) {
        const sc_function *function = &self->functions.list.items[self->used.items[i]];
        sc_json_open(json, '{');
        sc_json_string(sc_json_key(json, "name"), sc_name_span(function->name));
        sc_json_string(sc_json_key(json, "file"), sc_name_span(function->path));
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
}

void sc_export_speedscope(const sc_profile *profile, sc_sink *sink)
{
    sc_track_list tracks = sc_tracks_of(profile, true);
    uint32_t first_event = sc_events_default(profile);
    sc_sort_with(tracks.items, tracks.count, sizeof *tracks.items, compare_tracks, &first_event);

    exporter self = {.profile = profile, .sink = sink, .json = {&sink->buffer}};
    sc_functions_init(&self.functions, profile->session, NULL);
    sc_json *json = &self.json;
    sc_json_open(json, '{');
    sc_json_text(sc_json_key(json, "$schema"),
                 "https://www.speedscope.app/file-format-schema.json");
    sc_json_text(sc_json_key(json, "exporter"), "scorch@" SC_VERSION);
    sc_json_string(sc_json_key(json, "name"),
                   sc_span_base_name(sc_span_of(profile->inputs.items[0].info.path)));
    sc_json_open(sc_json_key(json, "profiles"), '[');
    for (size_t i = 0; i < tracks.count; i++)
        write_track(&self, &tracks.items[i]);
    sc_json_close(json, ']');

    sc_json_open(sc_json_key(json, "shared"), '{');
    sc_json_key(json, "frames");
    write_functions(&self);
    sc_json_close(json, '}');
    sc_json_close(json, '}');
    sc_json_end_line(json);

    sc_functions_deinit(&self.functions);
    SC_ARRAY_DEINIT(&self.used);
    sc_map_deinit(&self.places);
    sc_tracks_deinit(&tracks);
}
