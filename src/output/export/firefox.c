// Writes the Gecko profile format, which the Firefox Profiler imports. Frames and categories have
// the names that gecko_profile_generator.py gives them.
//
// That importer counts samples and takes no weights, so each wait is also an interval marker.
#include "analysis/model/functions.h"
#include "analysis/model/stack_tree.h"
#include "output/export/formats.h"
#include "output/export/gaps.h"
#include "output/export/tracks.h"
#include "output/json.h"
#include "recording/date.h"

enum { FORMAT_VERSION = 24, INTERVAL_MARKER = 1, NS_PER_MS = 1000000 };

typedef enum { USER, KERNEL, NATIVE, DEX, OAT, OFF_CPU, OTHER, JIT } category;

// The profiler needs one of them to be grey.
static const struct {
    const char *name;
    const char *color;
} categories[] = {
    [USER] = {"User", "yellow"}, [KERNEL] = {"Kernel", "orange"}, [NATIVE] = {"Native", "yellow"},
    [DEX] = {"DEX", "green"},    [OAT] = {"OAT", "green"},        [OFF_CPU] = {"Off-CPU", "blue"},
    [OTHER] = {"Other", "grey"}, [JIT] = {"JIT", "green"},
};

static const char *const sample_columns[] = {"stack",  "time",  "responsiveness",
                                             "weight", "event", NULL};
static const char *const cause_columns[] = {"stack", "time", NULL};
static const char *const marker_columns[] = {"name",     "startTime", "endTime", "phase",
                                             "category", "data",      NULL};
static const char *const stack_columns[] = {"prefix", "frame", NULL};
static const char *const frame_columns[] = {
    "location", "relevantForJS", "innerWindowID", "implementation", "optimizations",
    "line",     "column",        "category",      "subcategory",    NULL};

// Each thread has tables of its own. A function's place in `used` is that of its frame and its
// string.
typedef struct {
    const sc_profile *profile;
    const sc_track *track;
    sc_sink *sink;
    sc_json *json;
    const sc_functions *functions;
    uint32_t *node_of_stack; // Shared by the threads, since no two have a stack in common.
    sc_stack_tree tree;
    SC_ARRAY(const sc_function *) used;
} thread_exporter;

static category category_of(const sc_function *function)
{
    static const category plain[] = {[SC_CODE_GENERATED] = JIT,
                                     [SC_CODE_DEX] = DEX,
                                     [SC_CODE_OAT] = OAT,
                                     [SC_CODE_ART_JIT] = JIT};
    sc_span path = sc_name_span(function->path);
    if (function->kind == SC_CODE_KERNEL)
        return sc_span_is(sc_name_span(function->name), "__schedule") ? OFF_CPU : KERNEL;
    if (function->kind == SC_CODE_NATIVE)
        return sc_span_ends_with(path, ".so") || sc_span_contains(path, ".so.") ? NATIVE : USER;
    return plain[function->kind];
}

static void write_ms(sc_json *json, uint64_t time_ns)
{
    sc_json_unsigned(json, time_ns / NS_PER_MS);
    sc_buffer_add_char(json->out, '.');
    sc_buffer_add_padded(json->out, time_ns % NS_PER_MS, 6);
}

static void open_table(sc_json *json, const char *name, const char *const *columns)
{
    sc_json_open(sc_json_key(json, name), '{');
    sc_json_open(sc_json_key(json, "schema"), '{');
    for (size_t i = 0; columns[i]; i++)
        sc_json_unsigned(sc_json_key(json, columns[i]), i);
    sc_json_close(json, '}');
    sc_json_open(sc_json_key(json, "data"), '[');
}

static void close_table(sc_json *json)
{
    sc_json_close(json, ']');
    sc_json_close(json, '}');
}

// The tree's root has no row.
static void write_node(sc_json *json, uint32_t node)
{
    if (node == SC_STACK_TREE_ROOT)
        sc_json_text(json, NULL);
    else
        sc_json_unsigned(json, node - 1);
}

// Opens the row of a sample, with its stack and its time.
static void open_sample(thread_exporter *self, sc_moment moment)
{
    uint32_t *node = &self->node_of_stack[moment.stack];
    if (*node == SC_STACK_TREE_ROOT)
        *node = sc_stack_tree_add(&self->tree, SC_STACK_TREE_ROOT,
                                  &self->profile->stacks.items[moment.stack],
                                  self->functions->of_frame);
    sc_json_open(self->json, '[');
    write_node(self->json, *node);
    write_ms(self->json, moment.time_ns);
}

static void write_samples(thread_exporter *self)
{
    open_table(self->json, "samples", sample_columns);
    for (size_t i = 0; i < self->track->entries.count && sc_sink_drain(self->sink); i++) {
        sc_moment moment = sc_track_moment(self->profile, self->track, i);
        open_sample(self, moment);
        sc_json_unsigned(self->json, 0);
        sc_json_unsigned(self->json, moment.weight);
        sc_json_unsigned(self->json, self->profile->stacks.items[moment.stack].event);
        sc_json_close(self->json, ']');
    }
    close_table(self->json);
}

static void write_wait(thread_exporter *self, sc_moment moment)
{
    sc_json *json = self->json;
    sc_json_open(json, '[');
    sc_json_unsigned(json, self->used.count); // The string after the functions'.
    write_ms(json, moment.time_ns);
    write_ms(json, moment.time_ns + moment.weight);
    sc_json_unsigned(json, INTERVAL_MARKER);
    sc_json_unsigned(json, OFF_CPU);

    sc_json_open(json, '{');
    sc_json_text(sc_json_key(json, "type"), categories[OFF_CPU].name);
    sc_json_open(sc_json_key(json, "stack"), '{');
    sc_json_unsigned(sc_json_key(json, "tid"), self->track->latest->thread->tid);
    open_table(json, "samples", cause_columns);
    open_sample(self, moment);
    sc_json_close(json, ']');
    close_table(json);
    sc_json_close(json, '}');
    sc_json_close(json, '}');
    sc_json_close(json, ']');
}

static void write_markers(thread_exporter *self)
{
    open_table(self->json, "markers", marker_columns);
    for (size_t i = 0; i < self->track->entries.count && sc_sink_drain(self->sink); i++) {
        sc_moment moment = sc_track_moment(self->profile, self->track, i);
        if (self->profile->stacks.items[moment.stack].flags & SC_SAMPLE_OFF_CPU)
            write_wait(self, moment);
    }
    close_table(self->json);
}

static void write_stacks(thread_exporter *self)
{
    sc_map places = {0};
    open_table(self->json, "stackTable", stack_columns);
    for (size_t i = 1; i < self->tree.nodes.count && sc_sink_drain(self->sink); i++) {
        uint32_t function = self->tree.nodes.items[i].label;
        uint32_t place = sc_map_number(&places, function);
        if (place == self->used.count)
            SC_PUSH(&self->used, &self->functions->list.items[function]);
        sc_json_open(self->json, '[');
        write_node(self->json, self->tree.nodes.items[i].parent);
        sc_json_unsigned(self->json, place);
        sc_json_close(self->json, ']');
    }
    close_table(self->json);
    sc_map_deinit(&places);
}

static void write_frames(thread_exporter *self)
{
    open_table(self->json, "frameTable", frame_columns);
    for (size_t i = 0; i < self->used.count && sc_sink_drain(self->sink); i++) {
        sc_json_open(self->json, '[');
        sc_json_unsigned(self->json, i);
        sc_json_raw(self->json, sc_span_of("false,0,null,null,null,null"));
        sc_json_unsigned(self->json, category_of(self->used.items[i]));
        sc_json_unsigned(self->json, 0);
        sc_json_close(self->json, ']');
    }
    close_table(self->json);
}

static void write_strings(thread_exporter *self)
{
    sc_buffer label = {0};
    sc_json_open(sc_json_key(self->json, "stringTable"), '[');
    for (size_t i = 0; i < self->used.count && sc_sink_drain(self->sink); i++) {
        const sc_function *function = self->used.items[i];
        label.count = 0;
        sc_buffer_printf(&label, "%s (in %s)", function->name->text, function->path->text);
        sc_json_string(self->json, sc_buffer_span(&label));
    }
    sc_json_text(self->json, categories[OFF_CPU].name);
    sc_json_close(self->json, ']');
    sc_buffer_deinit(&label);
}

static void write_thread(thread_exporter self)
{
    sc_json *json = self.json;
    sc_stack_tree_init(&self.tree);
    const sc_thread *thread = self.track->latest->thread;
    sc_json_open(json, '{');
    sc_json_string(sc_json_key(json, "name"), sc_name_span(thread->name));
    sc_json_unsigned(sc_json_key(json, "pid"), thread->pid);
    sc_json_unsigned(sc_json_key(json, "tid"), thread->tid);
    sc_json_text(sc_json_key(json, "processType"), "default");
    sc_json_unsigned(sc_json_key(json, "registerTime"), 0);
    sc_json_text(sc_json_key(json, "unregisterTime"), NULL);
    write_samples(&self); // Fills the tables that follow.
    write_stacks(&self);
    write_markers(&self);
    write_frames(&self);
    write_strings(&self);
    sc_json_close(json, '}');
    SC_ARRAY_DEINIT(&self.used);
    sc_stack_tree_deinit(&self.tree);
}

// The mean period of the clock samples, by which the profiler turns counts into time.
static uint64_t sampling_interval_ns(const sc_profile *profile)
{
    uint64_t weight = 0;
    uint64_t samples = 0;
    for (size_t i = 0; i < profile->stacks.count; i++) {
        const sc_stack *stack = &profile->stacks.items[i];
        if (profile->events.items[stack->event].is_time && !(stack->flags & SC_SAMPLE_OFF_CPU)) {
            weight += stack->weight;
            samples += stack->samples;
        }
    }
    return samples && weight >= samples ? weight / samples : NS_PER_MS;
}

static void write_categories(sc_json *json)
{
    sc_json_open(sc_json_key(json, "categories"), '[');
    for (size_t i = 0; i < SC_COUNT(categories); i++) {
        sc_json_open(json, '{');
        sc_json_text(sc_json_key(json, "name"), categories[i].name);
        sc_json_text(sc_json_key(json, "color"), categories[i].color);
        sc_json_raw(sc_json_key(json, "subcategories"), sc_span_of("[\"Other\"]"));
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
}

static void write_origin(const sc_recording_info *info, sc_json *json)
{
    const char *app = sc_recording_meta(info, "app_package_name");
    const char *system = sc_recording_meta(info, "android_build_fingerprint");
    sc_json_string(sc_json_key(json, "product"),
                   sc_span_base_name(sc_span_of(app ? app : info->path)));
    sc_json_text(sc_json_key(json, "appBuildID"), sc_recording_meta(info, "app_versioncode"));
    sc_json_text(sc_json_key(json, "device"), sc_recording_meta(info, "product_props"));
    sc_json_text(sc_json_key(json, "oscpu"), system ? system : info->os_release);
    sc_json_text(sc_json_key(json, "abi"), info->machine);
    sc_json_unsigned(sc_json_key(json, "startTime"), (uint64_t)sc_recording_date_s(info) * 1000);
    sc_json_text(sc_json_key(json, "shutdownTime"), NULL);
}

static void write_meta(const sc_profile *profile, sc_json *json)
{
    sc_json_open(sc_json_key(json, "meta"), '{');
    sc_json_unsigned(sc_json_key(json, "version"), FORMAT_VERSION);
    sc_json_text(sc_json_key(json, "importedFrom"), "scorch");
    write_ms(sc_json_key(json, "interval"), sampling_interval_ns(profile));
    sc_json_unsigned(sc_json_key(json, "processType"), 0);
    sc_json_unsigned(sc_json_key(json, "stackwalk"), 1);
    sc_json_bool(sc_json_key(json, "presymbolicated"), true);
    write_origin(&profile->inputs.items[0].info, json);
    write_categories(json);
    sc_json_raw(sc_json_key(json, "markerSchema"),
                sc_span_of("[{\"name\":\"Off-CPU\",\"data\":[],\"display\":"
                           "[\"marker-chart\",\"marker-table\",\"timeline-overview\"]}]"));
    sc_json_open(sc_json_key(json, "events"), '[');
    for (size_t i = 0; i < profile->events.count; i++)
        sc_json_string(json, sc_name_span(profile->events.items[i].name));
    sc_json_close(json, ']');
    sc_json_close(json, '}');
}

static void warn_of_mixed_events(const sc_profile *profile)
{
    size_t sampled_events = 0;
    for (size_t i = 0; i < profile->events.count; i++)
        sampled_events += profile->events.items[i].samples > 0;
    if (sampled_events > 1)
        sc_log_message(profile->session->log, SC_LOG_WARNING,
                       "the Firefox Profiler counts the samples of all %zu events together; "
                       "choose one with --event",
                       sampled_events);
}

void sc_export_firefox(const sc_profile *profile, unsigned longest_gap, sc_sink *sink)
{
    warn_of_mixed_events(profile);
    sc_json json = {&sink->buffer};
    sc_json_open(&json, '{');
    write_meta(profile, &json);
    sc_json_raw(sc_json_key(&json, "libs"), sc_span_of("[]"));
    sc_json_raw(sc_json_key(&json, "processes"), sc_span_of("[]"));
    sc_json_raw(sc_json_key(&json, "pausedRanges"), sc_span_of("[]"));

    sc_functions functions;
    sc_functions_init(&functions, profile->session, NULL);
    uint32_t *node_of_stack = sc_alloc_zeroed(profile->stacks.count, sizeof *node_of_stack);
    sc_track_list tracks = sc_tracks_of(profile, false);
    sc_gaps_remove_from_tracks(profile, &tracks, longest_gap);
    sc_json_open(sc_json_key(&json, "threads"), '[');
    for (size_t i = 0; i < tracks.count; i++)
        write_thread(
            (thread_exporter){profile, &tracks.items[i], sink, &json, &functions, node_of_stack});
    sc_json_close(&json, ']');
    sc_json_close(&json, '}');
    sc_json_end_line(&json);
    sc_tracks_deinit(&tracks);
    free(node_of_stack);
    sc_functions_deinit(&functions);
}
