// Writes a profile as a table for SQL, in JSON Lines or CSV. Both have the same rows and columns.
#include "base/hash.h"
#include "base/keys.h"
#include "base/utf8.h"
#include "output/csv.h"
#include "output/export/formats.h"
#include "output/json.h"

// What a row tells of each frame: once for the sampled one, then as a list from the outermost.
typedef enum { NAME, BINARY, ADDRESS, FACET_COUNT } facet;
static const char *const leaf_columns[] = {"function", "binary", "address"};
static const char *const list_columns[] = {"stack", "binaries", "addresses"};

// A frame as the table shows it, each facet ready to be copied.
typedef struct {
    sc_span facets[FACET_COUNT];
    uint32_t number; // The same for frames that look the same; from 1.
} shown_frame;

typedef struct {
    const sc_stack *stack;
    uint64_t samples;
    uint64_t weight;
    const sc_moment *moment; // NULL in a row that sums samples.
} row;

typedef struct {
    const sc_profile *profile;
    sc_sink *sink;
    bool is_csv;
    sc_json json;
    shown_frame *frames; // By id.
    sc_keys looks;
    sc_buffer scratch;
} table;

// As in folded stacks, a name can hold neither the separator nor a line break.
static void add_csv_item(sc_buffer *out, sc_span text)
{
    size_t start = out->count;
    sc_utf8_add(out, text);
    for (size_t i = start; i < out->count; i++) {
        if (out->items[i] == ';')
            out->items[i] = ':';
        else if (out->items[i] == '\n')
            out->items[i] = ' ';
    }
}

// Addresses are text: many readers take a JSON or CSV number for a double, which loses bits.
static const shown_frame *show_frame(table *self, sc_frame_id id)
{
    shown_frame *shown = &self->frames[id.index];
    if (shown->number)
        return shown;
    const sc_session *session = self->profile->session;
    const sc_frame *frame = sc_frame_at(session->frames, id);
    sc_buffer address = {0};
    sc_buffer_add_text(&address, "0x");
    sc_buffer_add_hex(&address, session->rules.frames.detail == SC_DETAIL_FUNCTION
                                    ? frame->symbol_vaddr
                                    : frame->vaddr);
    sc_span texts[] = {sc_name_span(frame->name), sc_name_span(frame->binary->shown),
                       sc_buffer_span(&address)};

    sc_buffer look = {0};
    size_t starts[FACET_COUNT + 1] = {0};
    for (facet i = 0; i < FACET_COUNT; i++) {
        if (self->is_csv)
            add_csv_item(&look, texts[i]);
        else
            sc_json_string(&(sc_json){&look}, texts[i]);
        sc_buffer_add_char(&look, ';');
        starts[i + 1] = look.count;
    }
    shown->number = sc_keys_number(&self->looks, look.items, look.count) + 1;
    const char *kept = self->looks.list.items[shown->number - 1].data;
    for (facet i = 0; i < FACET_COUNT; i++)
        shown->facets[i] = (sc_span){kept + starts[i], starts[i + 1] - starts[i] - 1};
    sc_buffer_deinit(&look);
    sc_buffer_deinit(&address);
    return shown;
}

// CSV has the same commas between values as JSON, and spells numbers and truth the same way, so the
// JSON writer serves both: only the keys are left out.
static sc_json *column(table *self, const char *name)
{
    return self->is_csv ? &self->json : sc_json_key(&self->json, name);
}

// `value` is JSON, or for CSV valid UTF-8.
static void write_encoded(table *self, const char *name, sc_span value)
{
    sc_json_raw(column(self, name), self->is_csv ? sc_span_of("") : value);
    if (self->is_csv)
        sc_csv_add_text(self->json.out, value, true);
}

static void write_text(table *self, const char *name, sc_span text)
{
    self->scratch.count = 0;
    if (self->is_csv)
        sc_utf8_add(&self->scratch, text);
    else
        sc_json_string(&(sc_json){&self->scratch}, text);
    write_encoded(self, name, sc_buffer_span(&self->scratch));
}

static void write_list(table *self, const sc_stack *stack, facet wanted)
{
    sc_buffer *list = &self->scratch;
    list->count = 0;
    sc_buffer_add_text(list, self->is_csv ? "" : "[");
    for (size_t level = stack->depth; level--;) {
        sc_buffer_add(list, show_frame(self, stack->frames[level])->facets[wanted]);
        if (level)
            sc_buffer_add_char(list, self->is_csv ? ';' : ',');
    }
    sc_buffer_add_text(list, self->is_csv ? "" : "]");
    write_encoded(self, list_columns[wanted], sc_buffer_span(list));
}

static void write_row(table *self, row entry)
{
    const sc_stack *stack = entry.stack;
    if (!self->is_csv)
        sc_json_open(&self->json, '{');
    write_text(self, "recording", sc_span_of(self->profile->inputs.items[stack->input].info.path));
    write_text(self, "event", sc_name_span(self->profile->events.items[stack->event].name));
    sc_json_unsigned(column(self, "pid"), stack->thread->pid);
    sc_json_unsigned(column(self, "tid"), stack->thread->tid);
    write_text(self, "thread", sc_name_span(stack->thread->name));
    if (entry.moment) {
        sc_json_unsigned(column(self, "time_ns"), entry.moment->time_ns);
        sc_json_unsigned(column(self, "cpu"), entry.moment->cpu);
    }
    sc_json_bool(column(self, "off_cpu"), stack->flags & SC_SAMPLE_OFF_CPU);
    sc_json_unsigned(column(self, "samples"), entry.samples);
    sc_json_unsigned(column(self, "weight"), entry.weight);
    for (facet i = 0; i < FACET_COUNT; i++)
        write_encoded(self, leaf_columns[i], show_frame(self, stack->frames[0])->facets[i]);
    for (facet i = 0; i < FACET_COUNT; i++)
        write_list(self, stack, i);
    if (!self->is_csv)
        sc_json_close(&self->json, '}');
    sc_json_end_line(&self->json);
}

static void write_samples(table *self)
{
    const sc_profile *profile = self->profile;
    for (size_t i = 0; i < profile->timeline.count && sc_sink_drain(self->sink); i++) {
        const sc_moment *moment = &profile->timeline.items[i];
        write_row(self, (row){&profile->stacks.items[moment->stack], 1, moment->weight, moment});
    }
}

static sc_digest identify_row(table *self, const sc_stack *stack, sc_u32_list *key)
{
    uint32_t head[] = {stack->input,
                       stack->event,
                       stack->thread->pid,
                       stack->thread->tid,
                       stack->thread->name->index,
                       stack->flags & SC_SAMPLE_OFF_CPU};
    key->count = 0;
    for (size_t i = 0; i < SC_COUNT(head); i++)
        SC_PUSH(key, head[i]);
    for (size_t level = 0; level < stack->depth; level++)
        SC_PUSH(key, show_frame(self, stack->frames[level])->number);
    return sc_digest_bytes(key->items, key->count * sizeof *key->items);
}

// The profile also tells stacks apart by things that no column shows.
static void write_sums(table *self)
{
    SC_ARRAY(row) rows = {0};
    sc_keys numbers = {0};
    sc_u32_list key = {0};
    for (size_t i = 0; i < self->profile->stacks.count; i++) {
        const sc_stack *stack = &self->profile->stacks.items[i];
        sc_digest identity = identify_row(self, stack, &key);
        uint32_t number = sc_keys_number(&numbers, &identity, sizeof identity);
        if (number == rows.count)
            SC_PUSH(&rows, (row){.stack = stack});
        rows.items[number].samples += stack->samples;
        rows.items[number].weight += stack->weight;
    }
    for (size_t i = 0; i < rows.count && sc_sink_drain(self->sink); i++)
        write_row(self, rows.items[i]);
    SC_ARRAY_DEINIT(&key);
    SC_ARRAY_DEINIT(&rows);
    sc_keys_deinit(&numbers);
}

static void write_table(const sc_profile *profile, bool is_csv, bool per_sample, sc_sink *sink)
{
    table self = {.profile = profile, .sink = sink, .is_csv = is_csv, .json = {&sink->buffer}};
    self.frames = sc_alloc_zeroed(sc_frames_count(profile->session->frames), sizeof *self.frames);
    if (per_sample)
        write_samples(&self);
    else
        write_sums(&self);
    free(self.frames);
    sc_keys_deinit(&self.looks);
    sc_buffer_deinit(&self.scratch);
}

void sc_export_json_lines(const sc_profile *profile, bool per_sample, sc_sink *sink)
{
    write_table(profile, false, per_sample, sink);
}

void sc_export_csv(const sc_profile *profile, bool per_sample, sc_sink *sink)
{
    sc_buffer_printf(&sink->buffer,
                     "recording,event,pid,tid,thread,%soff_cpu,samples,weight,"
                     "function,binary,address,stack,binaries,addresses\n",
                     per_sample ? "time_ns,cpu," : "");
    write_table(profile, true, per_sample, sink);
}
