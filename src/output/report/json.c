// The report as JSON.
#include "output/json.h"
#include "output/percent.h"
#include "output/report/report.h"

typedef struct {
    const sc_report *report;
    sc_writer *writer;
    sc_json json;
    sc_buffer cell;
    sc_call_graphs graphs;
    sc_graph_walk walk;
} printer;

static void add_keys(printer *out, const sc_row *row)
{
    for (sc_sort_key key = 0; key < SC_KEY_COUNT; key++) {
        if (!sc_sort_keys_contain(&out->report->request->keys, key))
            continue;
        out->cell.count = 0;
        sc_sort_key_format(key, &row->subject, &out->cell);
        sc_json_key(&out->json, sc_sort_key_word(key));
        if (key == SC_KEY_PID || key == SC_KEY_TID || key == SC_KEY_CPU)
            sc_json_raw(&out->json, sc_buffer_span(&out->cell));
        else
            sc_json_string(&out->json, sc_buffer_span(&out->cell));
    }
}

static void add_counters(printer *out, const sc_rows *rows, uint32_t row)
{
    const sc_profile *profile = out->report->profile;
    sc_json *json = &out->json;
    sc_json_open(sc_json_key(json, "counters"), '[');
    for (size_t i = 0; i < profile->counter_count; i++) {
        const uint64_t *counts = &rows->counters.items[2 * (row * profile->counter_count + i)];
        sc_json_open(json, '{');
        sc_json_text(sc_json_key(json, "event"), profile->events.items[i].name->text);
        sc_json_unsigned(sc_json_key(json, "self"), counts[1]);
        if (out->report->request->adds_callers)
            sc_json_unsigned(sc_json_key(json, "total"), counts[0]);
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
}

// A flat list, because parsers limit how deep a document may nest.
static void add_graph(printer *out, const sc_rows *rows, uint32_t row)
{
    sc_json *json = &out->json;
    sc_json_open(sc_json_key(json, "graph"), '[');
    sc_graph_walk_start(&out->walk, &out->graphs, row, out->report->style.limits);
    for (sc_graph_node node; sc_graph_walk_next(&out->walk, &node);) {
        sc_json_open(json, '{');
        sc_json_unsigned(sc_json_key(json, "depth"), node.depth);
        sc_json_unsigned(sc_json_key(json, "weight"), node.weight);
        sc_json_unsigned(sc_json_key(json, "hits"), node.hits);
        sc_json_open(sc_json_key(json, "symbols"), '[');
        for (uint32_t i = 0; i < node.length; i++)
            sc_json_string(json,
                           sc_name_span(rows->rows.items[node.steps[i] / 2].subject.frame->name));
        sc_json_close(json, ']');
        sc_json_close(json, '}');
        sc_writer_drain(out->writer);
    }
    sc_json_close(json, ']');
}

static void add_row(printer *out, const sc_rows *rows, uint32_t index)
{
    const sc_report *report = out->report;
    const sc_row *row = &rows->rows.items[index];
    sc_json *json = &out->json;
    sc_json_open(json, '{');
    add_keys(out, row);
    sc_json_unsigned(sc_json_key(json, "samples"), row->samples);
    sc_json_unsigned(sc_json_key(json, "self"), row->self);
    sc_json_double(sc_json_key(json, "self_percent"), sc_percent(row->self, rows->whole));
    if (report->request->adds_callers) {
        sc_json_unsigned(sc_json_key(json, "total"), row->total);
        sc_json_double(sc_json_key(json, "total_percent"), sc_percent(row->total, rows->whole));
    }
    if (report->profile->counter_count)
        add_counters(out, rows, index);
    if (sc_report_has_graphs(report) && sc_report_shows_graph_of(report, row))
        add_graph(out, rows, index);
    sc_json_close(json, '}');
    sc_writer_drain(out->writer);
}

static void add_event(printer *out, const sc_event *event, const sc_rows *rows)
{
    sc_json *json = &out->json;
    sc_json_open(json, '{');
    sc_json_text(sc_json_key(json, "name"), event->name->text);
    sc_json_unsigned(sc_json_key(json, "type"), event->type);
    sc_json_unsigned(sc_json_key(json, "config"), event->config);
    sc_json_text(sc_json_key(json, "unit"), event->is_time ? "ns" : "events");
    sc_json_unsigned(sc_json_key(json, "samples"), rows->samples);
    sc_json_unsigned(sc_json_key(json, "weight"), rows->weight);
    sc_json_unsigned(sc_json_key(json, "error_callchains"), rows->cut_chains);
    sc_json_open(sc_json_key(json, "rows"), '[');
    sc_report_find_graphs(out->report, rows, &out->graphs);
    size_t count = sc_report_row_count(out->report, rows);
    for (size_t i = 0; i < count && !out->writer->failure; i++)
        add_row(out, rows, rows->order.items[i]);
    sc_call_graphs_deinit(&out->graphs);
    sc_json_close(json, ']');
    sc_json_close(json, '}');
}

sc_error *sc_report_write_json(const sc_report *report, sc_writer *writer)
{
    const sc_profile *profile = report->profile;
    printer out = {report, writer, {&writer->buffer}};
    sc_json *json = &out.json;
    sc_json_open(json, '{');
    sc_report_add_command_line(report, &out.cell);
    sc_json_string(sc_json_key(json, "cmdline"), sc_buffer_span(&out.cell));
    sc_json_text(sc_json_key(json, "arch"), sc_arch_name(profile->inputs.items[0].info.arch));
    sc_json_open(sc_json_key(json, "events"), '[');
    for (size_t i = 0; i < profile->events.count; i++)
        if (!profile->events.items[i].is_hidden)
            add_event(&out, &profile->events.items[i], &report->rows[i]);
    sc_json_close(json, ']');
    sc_json_close(json, '}');
    sc_json_end_line(json);
    sc_buffer_deinit(&out.cell);
    sc_graph_walk_deinit(&out.walk);
    return sc_writer_check(writer);
}
