// The report as `simpleperf report` prints it.
#include <inttypes.h>

#include "output/csv.h"
#include "output/percent.h"
#include "output/pieces.h"
#include "output/report/columns.h"

enum {
    ROW_MARGIN = 7,
    NODE_MARGIN = 10,
    MARGIN_PER_LEVEL = 5,
    WORK_PER_PIECE = 1024, // Rows, and paths in their graphs.
};

// A worker's memory for drawing graphs.
typedef struct {
    sc_graph_walk walk;
    sc_buffer margin;
} pen;

// One event's part of the report.
typedef struct {
    const sc_report *report;
    const sc_report_columns *columns;
    uint32_t event;
    bool has_graphs;
    bool names_addresses;
    sc_call_graphs graphs;
    sc_buffer name_lines;
    SC_ARRAY(size_t) name_starts; // By row, and one more.
    sc_u32_list piece_starts;
    pen *pens;
} section;

// For what a recording says, outside of the table.
static void add_recorded(const sc_report *report, sc_span text, sc_buffer *out)
{
    if (report->style.csv_separator && !sc_span_is(text, "@plt"))
        sc_csv_add_prose(out, text, report->style.csv_separator);
    else
        sc_buffer_add(out, text);
}

// Graphs name the same rows over and over.
static void format_name_lines(section *part)
{
    const sc_rows *rows = part->graphs.rows;
    sc_buffer *out = &part->name_lines;
    for (size_t row = 0; row < rows->rows.count; row++) {
        const sc_frame *frame = rows->rows.items[row].subject.frame;
        SC_PUSH(&part->name_starts, out->count);
        add_recorded(part->report, sc_name_span(frame->name), out);
        if (part->names_addresses)
            sc_buffer_printf(out, " [+0x%" PRIx64 "]", frame->vaddr);
        sc_buffer_add_char(out, '\n');
    }
    SC_PUSH(&part->name_starts, out->count);
}

static inline void add_name_line(const section *part, uint32_t row, sc_buffer *out)
{
    const size_t *bounds = &part->name_starts.items[row];
    sc_buffer_add_bytes(out, part->name_lines.items + bounds[0], bounds[1] - bounds[0]);
}

static void add_share_label(const section *part, uint64_t weight, uint64_t parent_weight,
                            sc_buffer *out)
{
    uint64_t whole =
        part->report->style.shows_shares_of_whole ? part->graphs.rows->whole : parent_weight;
    sc_buffer_add_text(out, "--");
    sc_percent_add(out, sc_percent(weight, whole));
    sc_buffer_add_text(out, "-- ");
}

static void add_node(const section *part, const sc_graph_node *node, sc_buffer *margin,
                     sc_buffer *out)
{
    margin->count = NODE_MARGIN + (size_t)(node->depth - 1) * MARGIN_PER_LEVEL;
    sc_buffer_add(out, sc_buffer_span(margin));
    sc_buffer_add_text(out, "|\n");
    sc_buffer_add_char(margin, node->is_last ? ' ' : '|');

    sc_buffer_add(out, sc_buffer_span(margin));
    size_t label_start = out->count;
    if (node->weight == node->parent_weight)
        sc_buffer_add_text(out, "-- ");
    else
        add_share_label(part, node->weight, node->parent_weight, out);
    size_t label_size = out->count - label_start;
    add_name_line(part, node->steps[0] / 2, out);
    sc_buffer_repeat(margin, ' ', label_size);
    for (uint32_t i = 1; i < node->length; i++) {
        sc_buffer_add(out, sc_buffer_span(margin));
        add_name_line(part, node->steps[i] / 2, out);
    }

    margin->count -= label_size;
    sc_buffer_repeat(margin, ' ', MARGIN_PER_LEVEL - 1);
    if (node->has_children && node->hits) {
        sc_buffer_add(out, sc_buffer_span(margin));
        sc_buffer_add_char(out, '|');
        add_share_label(part, node->hits, node->weight, out);
        sc_buffer_add_text(out, "[hit in function]\n");
    }
}

static void add_graph(const section *part, uint32_t row, pen *own, sc_piece *piece)
{
    sc_buffer *out = &piece->text;
    if (!sc_report_shows_graph_of(part->report, &part->graphs.rows->rows.items[row])) {
        sc_buffer_repeat(out, ' ', ROW_MARGIN);
        sc_buffer_add_text(out, "[skipped in brief callgraph mode]\n");
    }
    if (sc_call_graph_is_empty(&part->graphs, row))
        return;
    // Otherwise the graph leads from the outermost callers down to the row.
    if (part->graphs.rows->adds_callers || part->graphs.rows->starts_at_leaf) {
        sc_buffer_printf(out, "%*s|\n%*s-- ", ROW_MARGIN, "", ROW_MARGIN, "");
        add_name_line(part, row, out);
    }
    own->margin.count = 0;
    sc_buffer_repeat(&own->margin, ' ', NODE_MARGIN);
    sc_graph_walk_start(&own->walk, &part->graphs, row, part->report->style.limits);
    for (sc_graph_node node; sc_piece_drain(piece) && sc_graph_walk_next(&own->walk, &node);)
        add_node(part, &node, &own->margin, out);
}

static void format_rows(void *context, sc_piece *piece)
{
    const section *part = context;
    const uint32_t *bounds = &part->piece_starts.items[piece->index];
    pen own = part->pens[piece->thread];
    for (size_t i = bounds[0]; i < bounds[1]; i++) {
        uint32_t row = part->graphs.rows->order.items[i];
        sc_report_columns_add_row(part->columns, part->event, row, &piece->text);
        if (part->has_graphs)
            add_graph(part, row, &own, piece);
    }
    part->pens[piece->thread] = own;
}

static void divide_into_pieces(section *part, size_t row_count)
{
    size_t work = WORK_PER_PIECE;
    for (uint32_t i = 0; i < row_count; i++) {
        if (work >= WORK_PER_PIECE) {
            SC_PUSH(&part->piece_starts, i);
            work = 0;
        }
        uint32_t row = part->graphs.rows->order.items[i];
        work += 1 + part->graphs.starts[row + 1] - part->graphs.starts[row];
    }
    SC_PUSH(&part->piece_starts, (uint32_t)row_count);
}

static void add_event_heading(const sc_report *report, uint32_t index, sc_buffer *out)
{
    const sc_event *event = &report->profile->events.items[index];
    const sc_rows *rows = &report->rows[index];
    bool is_off_cpu = event->is_time && report->profile->inputs.items[0].info.traces_off_cpu;
    sc_buffer_add_text(out, "Event: ");
    add_recorded(report, sc_name_span(event->name), out);
    sc_buffer_printf(out, " (type %" PRIu32 ", config %" PRIu64 ")\nSamples: %" PRIu64 "\n",
                     event->type, event->config, rows->samples);
    if (rows->cut_chains)
        sc_buffer_printf(out, "Error Callchains: %" PRIu64 ", %f%%\n", rows->cut_chains,
                         sc_percent(rows->cut_chains, rows->samples));
    sc_buffer_printf(out, "%s: %" PRIu64 "\n\n", is_off_cpu ? "Time in ns" : "Event count",
                     rows->weight);
}

static sc_error *write_section(section part, sc_report_columns *columns, sc_writer *writer)
{
    const sc_report *report = part.report;
    size_t row_count = sc_report_row_count(report, &report->rows[part.event]);
    sc_report_columns_fit(columns, part.event, row_count);
    add_event_heading(report, part.event, &writer->buffer);
    sc_report_columns_add_titles(columns, &writer->buffer);
    sc_report_find_graphs(report, &report->rows[part.event], &part.graphs);
    if (part.has_graphs)
        format_name_lines(&part);
    divide_into_pieces(&part, row_count);
    sc_error *error = sc_write_pieces(writer, report->profile->session->jobs,
                                      part.piece_starts.count - 1, format_rows, &part);
    sc_call_graphs_deinit(&part.graphs);
    sc_buffer_deinit(&part.name_lines);
    SC_ARRAY_DEINIT(&part.name_starts);
    SC_ARRAY_DEINIT(&part.piece_starts);
    return error;
}

static void add_heading(const sc_report *report, sc_buffer *out)
{
    const sc_recording_info *info = &report->profile->inputs.items[0].info;
    if (info->command_line.count) {
        sc_buffer line = {0};
        sc_report_add_command_line(report, &line);
        sc_buffer_add_text(out, "Cmdline: ");
        add_recorded(report, sc_buffer_span(&line), out);
        sc_buffer_add_char(out, '\n');
        sc_buffer_deinit(&line);
    }
    bool is_foreign = info->arch == SC_ARCH_UNKNOWN && *info->machine;
    sc_buffer_add_text(out, "Arch: ");
    add_recorded(report, sc_span_of(is_foreign ? info->machine : sc_arch_name(info->arch)), out);
    sc_buffer_add_char(out, '\n');
}

sc_error *sc_report_write_text(const sc_report *report, sc_writer *writer)
{
    unsigned jobs = report->profile->session->jobs;
    sc_report_columns columns;
    sc_report_columns_init(&columns, report);
    section part = {
        .report = report,
        .columns = &columns,
        .has_graphs = sc_report_has_graphs(report),
        .names_addresses = sc_sort_keys_contain(&report->request->keys, SC_KEY_VADDR),
        .pens = sc_alloc_zeroed(jobs, sizeof *part.pens),
    };
    add_heading(report, &writer->buffer);
    sc_error *error = NULL;
    for (bool is_first = true; part.event < report->profile->events.count && !error; part.event++) {
        if (report->profile->events.items[part.event].is_hidden)
            continue;
        sc_buffer_repeat(&writer->buffer, '\n', !is_first);
        is_first = false;
        error = write_section(part, &columns, writer);
    }
    for (unsigned i = 0; i < jobs; i++) {
        sc_graph_walk_deinit(&part.pens[i].walk);
        sc_buffer_deinit(&part.pens[i].margin);
    }
    free(part.pens);
    sc_report_columns_deinit(&columns);
    return error;
}
