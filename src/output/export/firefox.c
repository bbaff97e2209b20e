// Writes the Gecko profile format, which the Firefox Profiler imports. Frames and categories have
// the names that gecko_profile_generator.py gives them.
//
// That importer counts samples and takes no weights, so each wait is also an interval marker.
#include "analysis/model/functions.h"
#include "analysis/model/stack_tree.h"
#include "base/workers.h"
#include "output/export/formats.h"
#include "output/export/gaps.h"
#include "output/export/tracks.h"
#include "output/json.h"
#include "recording/date.h"

enum { FORMAT_VERSION = 24, INTERVAL_MARKER = 1, NS_PER_MS = 1000000, ROWS_PER_PIECE = 8192 };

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
    const sc_track *track;
    sc_stack_tree tree; // Labelled with places in `used`.
    SC_ARRAY(const sc_function *) used;
    sc_u32_list waits; // Positions in the track.
} thread_tables;

typedef enum { SAMPLES, STACKS, MARKERS, FRAMES, STRINGS, TABLE_COUNT } table;

// Some rows of one table.
typedef struct {
    const thread_tables *thread;
    table table;
    size_t first;
    size_t end;
} part;

typedef struct {
    const sc_profile *profile;
    sc_functions functions;
    uint32_t *node_of_stack; // Shared by the threads, since no two have a stack in common.
    thread_tables *threads;
    SC_ARRAY(thread_tables *) largest_first;
    SC_ARRAY(part) parts;
    SC_ARRAY(size_t) piece_starts; // Among the parts.
} exporter;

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
static void open_sample(const exporter *self, sc_moment moment, sc_json *json)
{
    sc_json_open(json, '[');
    write_node(json, self->node_of_stack[moment.stack]);
    write_ms(json, moment.time_ns);
}

static void write_sample(const exporter *self, const thread_tables *thread, size_t row,
                         sc_json *json)
{
    sc_moment moment = sc_track_moment(self->profile, thread->track, row);
    open_sample(self, moment, json);
    sc_json_unsigned(json, 0);
    sc_json_unsigned(json, moment.weight);
    sc_json_unsigned(json, self->profile->stacks.items[moment.stack].event);
    sc_json_close(json, ']');
}

static void write_stack(const exporter *self SC_UNUSED, const thread_tables *thread, size_t row,
                        sc_json *json)
{
    sc_json_open(json, '[');
    write_node(json, thread->tree.nodes.items[row + 1].parent);
    sc_json_unsigned(json, thread->tree.nodes.items[row + 1].label);
    sc_json_close(json, ']');
}

static void write_wait(const exporter *self, const thread_tables *thread, size_t row, sc_json *json)
{
    sc_moment moment = sc_track_moment(self->profile, thread->track, thread->waits.items[row]);
    sc_json_open(json, '[');
    sc_json_unsigned(json, thread->used.count); // The string after the functions'.
    write_ms(json, moment.time_ns);
    write_ms(json, moment.time_ns + moment.weight);
    sc_json_unsigned(json, INTERVAL_MARKER);
    sc_json_unsigned(json, OFF_CPU);

    sc_json_open(json, '{');
    sc_json_text(sc_json_key(json, "type"), categories[OFF_CPU].name);
    sc_json_open(sc_json_key(json, "stack"), '{');
    sc_json_unsigned(sc_json_key(json, "tid"), thread->track->latest->thread->tid);
    open_table(json, "samples", cause_columns);
    open_sample(self, moment, json);
    sc_json_close(json, ']');
    close_table(json);
    sc_json_close(json, '}');
    sc_json_close(json, '}');
    sc_json_close(json, ']');
}

static void write_frame(const exporter *self SC_UNUSED, const thread_tables *thread, size_t row,
                        sc_json *json)
{
    sc_json_open(json, '[');
    sc_json_unsigned(json, row);
    sc_json_raw(json, sc_span_of("false,0,null,null,null,null"));
    sc_json_unsigned(json, category_of(thread->used.items[row]));
    sc_json_unsigned(json, 0);
    sc_json_close(json, ']');
}

static void write_string(const exporter *self SC_UNUSED, const thread_tables *thread, size_t row,
                         sc_json *json)
{
    const sc_function *function = thread->used.items[row];
    sc_buffer label = {0};
    sc_buffer_printf(&label, "%s (in %s)", function->name->text, function->path->text);
    sc_json_string(json, sc_buffer_span(&label));
    sc_buffer_deinit(&label);
}

static const struct {
    const char *name;
    const char *const *columns; // NULL for a plain array.
    void (*write_row)(const exporter *self, const thread_tables *thread, size_t row, sc_json *json);
    size_t row_cost; // In rows of ordinary length.
} tables[TABLE_COUNT] = {
    [SAMPLES] = {"samples", sample_columns, write_sample, 1},
    [STACKS] = {"stackTable", stack_columns, write_stack, 1},
    [MARKERS] = {"markers", marker_columns, write_wait, 4},
    [FRAMES] = {"frameTable", frame_columns, write_frame, 1},
    [STRINGS] = {"stringTable", NULL, write_string, 4},
};

static size_t row_count(const thread_tables *thread, table which)
{
    if (which == SAMPLES)
        return thread->track->entries.count;
    if (which == STACKS)
        return thread->tree.nodes.count - 1;
    return which == MARKERS ? thread->waits.count : thread->used.count;
}

static void open_thread(const sc_thread *thread, sc_json *json)
{
    sc_json_open(json, '{');
    sc_json_string(sc_json_key(json, "name"), sc_name_span(thread->name));
    sc_json_unsigned(sc_json_key(json, "pid"), thread->pid);
    sc_json_unsigned(sc_json_key(json, "tid"), thread->tid);
    sc_json_text(sc_json_key(json, "processType"), "default");
    sc_json_unsigned(sc_json_key(json, "registerTime"), 0);
    sc_json_text(sc_json_key(json, "unregisterTime"), NULL);
}

static void write_part(const exporter *self, const part *rows, sc_buffer *out)
{
    sc_json json = {out, .after_value = rows != self->parts.items};
    if (!rows->first && rows->table == SAMPLES)
        open_thread(rows->thread->track->latest->thread, &json);
    if (!rows->first && rows->table == STRINGS)
        sc_json_open(sc_json_key(&json, tables[STRINGS].name), '[');
    else if (!rows->first)
        open_table(&json, tables[rows->table].name, tables[rows->table].columns);
    for (size_t row = rows->first; row < rows->end; row++)
        tables[rows->table].write_row(self, rows->thread, row, &json);
    if (rows->end < row_count(rows->thread, rows->table))
        return;
    if (rows->table == STRINGS)
        sc_json_text(&json, categories[OFF_CPU].name);
    close_table(&json); // The brace after the strings is their thread's.
}

static void write_piece(void *context, size_t index, sc_buffer *out)
{
    const exporter *self = context;
    for (size_t i = self->piece_starts.items[index]; i < self->piece_starts.items[index + 1]; i++)
        write_part(self, &self->parts.items[i], out);
}

static void divide_into_pieces(exporter *self, size_t thread_count)
{
    size_t cost = ROWS_PER_PIECE;
    for (size_t i = 0; i < thread_count * TABLE_COUNT; i++) {
        part rows = {&self->threads[i / TABLE_COUNT], (table)(i % TABLE_COUNT)};
        size_t count = row_count(rows.thread, rows.table);
        do {
            if (cost >= ROWS_PER_PIECE) {
                SC_PUSH(&self->piece_starts, self->parts.count);
                cost = 0;
            }
            rows.first = rows.end;
            rows.end = SC_MIN(rows.first + ROWS_PER_PIECE / tables[rows.table].row_cost, count);
            cost += 1 + (rows.end - rows.first) * tables[rows.table].row_cost;
            SC_PUSH(&self->parts, rows);
        } while (rows.end < count);
    }
    SC_PUSH(&self->piece_starts, self->parts.count);
}

static void fill_tables(void *context, size_t index, unsigned worker SC_UNUSED)
{
    const exporter *self = context;
    thread_tables thread = *self->largest_first.items[index];
    sc_stack_tree_init(&thread.tree);
    for (uint32_t i = 0; i < thread.track->entries.count; i++) {
        uint32_t number = sc_track_moment(self->profile, thread.track, i).stack;
        const sc_stack *stack = &self->profile->stacks.items[number];
        if (self->node_of_stack[number] == SC_STACK_TREE_ROOT)
            self->node_of_stack[number] = sc_stack_tree_add(&thread.tree, SC_STACK_TREE_ROOT, stack,
                                                            self->functions.of_frame);
        if (stack->flags & SC_SAMPLE_OFF_CPU)
            SC_PUSH(&thread.waits, i);
    }
    sc_stack_tree_close(&thread.tree);
    sc_map places = {0};
    for (size_t i = 1; i < thread.tree.nodes.count; i++) {
        uint32_t *label = &thread.tree.nodes.items[i].label;
        uint32_t place = sc_map_number(&places, *label);
        if (place == thread.used.count)
            SC_PUSH(&thread.used, &self->functions.list.items[*label]);
        *label = place;
    }
    sc_map_deinit(&places);
    *self->largest_first.items[index] = thread;
}

static int by_falling_size(const void *a, const void *b)
{
    return SC_COMPARE((*(thread_tables *const *)b)->track->entries.count,
                      (*(thread_tables *const *)a)->track->entries.count);
}

static void write_threads(const sc_profile *profile, const sc_track_list *tracks, sc_sink *sink)
{
    exporter self = {
        .profile = profile,
        .node_of_stack = sc_alloc_zeroed(profile->stacks.count, sizeof *self.node_of_stack),
        .threads = sc_alloc_zeroed(tracks->count, sizeof *self.threads),
    };
    sc_functions_init(&self.functions, profile->session, NULL);
    for (size_t i = 0; i < tracks->count; i++) {
        self.threads[i].track = &tracks->items[i];
        SC_PUSH(&self.largest_first, &self.threads[i]);
    }
    SC_SORT(&self.largest_first, by_falling_size);
    sc_parallel_for(profile->session->jobs, tracks->count, fill_tables, &self);
    divide_into_pieces(&self, tracks->count);
    sc_sink_add_pieces(sink, self.piece_starts.count - 1, write_piece, &self);

    for (size_t i = 0; i < tracks->count; i++) {
        sc_stack_tree_deinit(&self.threads[i].tree);
        SC_ARRAY_DEINIT(&self.threads[i].used);
        SC_ARRAY_DEINIT(&self.threads[i].waits);
    }
    SC_ARRAY_DEINIT(&self.largest_first);
    SC_ARRAY_DEINIT(&self.parts);
    SC_ARRAY_DEINIT(&self.piece_starts);
    free(self.threads);
    free(self.node_of_stack);
    sc_functions_deinit(&self.functions);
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

    sc_track_list tracks = sc_tracks_of(profile, false);
    sc_gaps_remove_from_tracks(profile, &tracks, longest_gap);
    sc_json_open(sc_json_key(&json, "threads"), '[');
    write_threads(profile, &tracks, sink);
    sc_json_close(&json, ']');
    sc_json_close(&json, '}');
    sc_json_end_line(&json);
    sc_tracks_deinit(&tracks);
}
