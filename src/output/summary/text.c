// The summary as text. Its tables give up rows until it fits one screen.
#include "base/text_width.h"
#include "output/screen/cells.h"
#include "output/summary/advice.h"
#include "output/summary/summary.h"
#include "output/summary/waits.h"
#include "output/summary/wording.h"

enum { MOST_LINES = 50, LEAST_WIDTH_FOR_VIA = 100, INDENT = 2, NANOSECONDS = 1000000000 };

typedef enum { THREADS, SUBTREES, APP, WAITS, HOTTEST, LIBRARIES, SECTION_COUNT } section;

static const size_t most_rows[SECTION_COUNT] = {
    [THREADS] = SC_SUMMARY_BUSY_THREADS,
    [SUBTREES] = SC_SUMMARY_SUBTREES,
    [APP] = 6,
    [WAITS] = 6,
    [HOTTEST] = 10,
    [LIBRARIES] = 5,
};

typedef struct {
    const sc_summary *summary;
    const sc_recording_info *info; // Of the first input.
    sc_unit unit;
    size_t width;
    size_t rows[SECTION_COUNT];
    sc_buffer *out;
    sc_links *links;
} screen;

static void add_fact(const screen *s, const char *label, sc_buffer *fact)
{
    char *line = sc_format("%-9s %s", label, sc_buffer_text(fact));
    if (fact->count)
        sc_screen_add_line(s->out, sc_span_of(line), s->width);
    free(line);
    fact->count = 0;
}

static void describe_cost(const screen *s, sc_buffer *out)
{
    const sc_summary *summary = s->summary;
    uint64_t samples = summary->on_cpu.all.samples + summary->off_cpu.all.samples;
    uint64_t weight = summary->on_cpu.all.weight + summary->off_cpu.all.weight;
    sc_amount_add(out, s->unit, summary->event, weight);
    if (summary->off_cpu.all.samples)
        sc_buffer_printf(out, " (%s on the CPU, %s off)",
                         sc_figure_of(s->unit, (double)summary->on_cpu.all.weight).text,
                         sc_figure_of(s->unit, (double)summary->off_cpu.all.weight).text);
    sc_sample_count_add(out, summary->event, (sc_tally){weight, samples});
    if (samples < summary->recorded_samples)
        sc_buffer_printf(out, ", of %s recorded",
                         sc_figure_of_count(summary->recorded_samples).text);
}

static void add_heading(const screen *s)
{
    const sc_summary *summary = s->summary;
    sc_buffer fact = {0};
    double seconds = (double)summary->duration_ns / NANOSECONDS;
    if (summary->duration_ns)
        sc_buffer_printf(&fact, "%.*f s in ", seconds < 1 ? 3 : 1, seconds);
    char *files = sc_files_label(summary->profile);
    sc_buffer_add_text(&fact, files);
    free(files);
    add_fact(s, "Recorded", &fact);
    sc_wording_add_program_first(&fact, s->info);
    add_fact(s, "Of", &fact);
    sc_wording_add_machine(&fact, s->info);
    add_fact(s, "On", &fact);
    describe_cost(s, &fact);
    add_fact(s, "Cost", &fact);
    sc_wording_add_runtime_work(&fact, &summary->runtime, summary->work->all.weight);
    add_fact(s, "Runtime", &fact);
    sc_wording_add_hidden(&fact, &summary->runtime, summary->work->all.weight);
    add_fact(s, "Hidden", &fact);
    sc_buffer_deinit(&fact);
}

// Folded stacks have no threads.
static bool has_threads(const screen *s)
{
    const sc_thread_groups *threads = &s->summary->threads;
    return threads->count > 1 || !s->info->recorder->sums_samples;
}

static void add_threads(const screen *s)
{
    const sc_summary *summary = s->summary;
    bool has_both = summary->on_cpu.all.samples && summary->off_cpu.all.samples;
    char *title = s->rows[THREADS] < summary->threads.count
                      ? sc_format("Busiest threads, of %zu", summary->threads.count)
                      : sc_format("Threads");
    const sc_table_column columns[] = {{"Share"},
                                       {has_both ? "On ms" : s->unit.title},
                                       {"Off ms"},
                                       {"Preempted"},
                                       {title, SC_CELLS_NAMES}};
    sc_table table = SC_TABLE_OF(columns);
    for (size_t i = 0; i < s->rows[THREADS]; i++) {
        const sc_thread_group *thread = &summary->threads.items[i];
        sc_links_add_row(s->links, &table, s->out, sc_link_to_threads(thread));
        sc_table_add_cost(&table, s->unit, sc_summary_work_of(summary, thread)->all.weight,
                          summary->work->all.weight);
        sc_table_add(&table, "%s",
                     has_both ? sc_figure_of(s->unit, (double)thread->off_cpu.all.weight).text
                              : "");
        sc_table_add_preempted(&table, s->unit,
                               sc_slice_weight_with(&thread->off_cpu, SC_SAMPLE_PREEMPTED));
        sc_table_add_thread(&table, thread);
    }
    sc_table_finish(&table, s->width, s->out);
    free(title);
}

// A function deep in another library means little without the call that led there.
static const sc_function *way_into(const sc_subtree *subtree)
{
    const sc_function *entry = subtree->entry;
    if (subtree->caller)
        return subtree->caller;
    return entry && entry->library != subtree->function->library ? entry : NULL;
}

static void add_subtrees(const screen *s)
{
    const sc_summary *summary = s->summary;
    const sc_table_column columns[] = {{"Share"},
                                       {s->unit.title},
                                       {"Where it goes, callees included", SC_CELLS_NAMES},
                                       {"Library", SC_CELLS_MINOR_NAMES},
                                       {"Via", SC_CELLS_NAMES}};
    sc_table table = SC_TABLE_OF(columns);
    bool names_threads = summary->threads.count > 1;
    bool is_wide = s->width >= LEAST_WIDTH_FOR_VIA;
    bool has_callers = false; // On a narrow screen they take the place of the libraries.
    for (size_t i = 0; i < summary->subtrees.count; i++)
        has_callers |= summary->subtrees.items[i].caller &&
                       summary->subtrees.items[i].rank < s->rows[SUBTREES];
    const sc_thread_group *named = NULL;
    for (size_t i = 0; i < summary->subtrees.count; i++) {
        const sc_subtree *subtree = &summary->subtrees.items[i];
        const sc_thread_group *thread = &summary->threads.items[subtree->thread];
        if (subtree->rank >= s->rows[SUBTREES])
            continue;
        if (names_threads && thread != named) {
            sc_links_add_row(s->links, &table, s->out, sc_link_to_threads(thread));
            sc_table_add_blank(&table);
            sc_table_add_blank(&table);
            sc_table_add_thread(&table, thread);
            sc_table_add_blank(&table);
            sc_table_add_blank(&table);
            named = thread;
        }
        sc_links_add_row(s->links, &table, s->out, (sc_link){subtree->function});
        sc_table_add_cost(&table, s->unit, subtree->weight, summary->work->all.weight);
        sc_table_add_short_name(&table, INDENT * (int)(subtree->level + names_threads),
                                subtree->function);
        sc_table_add(&table, "%s", is_wide || !has_callers ? subtree->function->library->text : "");
        sc_table_add_short_name(&table, 0, is_wide ? way_into(subtree) : subtree->caller);
    }
    sc_table_finish(&table, s->width, s->out);
}

static void add_app_functions(const screen *s)
{
    const sc_summary *summary = s->summary;
    const sc_table_column columns[] = {
        {"Share"},
        {s->unit.title},
        {"The app's own functions, callees included", SC_CELLS_NAMES},
        {"Library", SC_CELLS_MINOR_NAMES}};
    sc_table table = SC_TABLE_OF(columns);
    for (size_t i = 0; i < s->rows[APP]; i++) {
        const sc_function_cost *cost = &summary->app_functions.items[i].cost;
        sc_links_add_row(s->links, &table, s->out, (sc_link){cost->function});
        sc_table_add_cost(&table, s->unit, cost->total.weight, summary->work->all.weight);
        sc_table_add_function(&table, 0, cost->function);
    }
    sc_table_finish(&table, s->width, s->out);
}

static void add_hottest(const screen *s)
{
    const sc_table_column columns[] = {{"Share"},
                                       {s->unit.title},
                                       {"Hottest functions, by self cost", SC_CELLS_NAMES},
                                       {"Library", SC_CELLS_MINOR_NAMES}};
    sc_table table = SC_TABLE_OF(columns);
    for (size_t i = 0; i < s->rows[HOTTEST]; i++) {
        const sc_function_cost *cost = &s->summary->hottest.items[i];
        sc_links_add_row(s->links, &table, s->out, (sc_link){cost->function});
        sc_table_add_cost(&table, s->unit, cost->self.weight, s->summary->work->all.weight);
        sc_table_add_function(&table, 0, cost->function);
    }
    sc_table_finish(&table, s->width, s->out);
}

static void add_libraries(const screen *s)
{
    const sc_table_column columns[] = {{"Share"}, {s->unit.title}, {"Libraries", SC_CELLS_NAMES}};
    sc_table table = SC_TABLE_OF(columns);
    for (size_t i = 0; i < s->rows[LIBRARIES]; i++) {
        const sc_library_cost *library = &s->summary->libraries.items[i];
        sc_links_add_row(s->links, &table, s->out, (sc_link){.library = library->name});
        sc_table_add_cost(&table, s->unit, library->weight, s->summary->work->all.weight);
        sc_table_add(&table, "%s", library->name->text);
    }
    sc_table_finish(&table, s->width, s->out);
}

// A command that does not fit beside its caveat gets lines of its own, which a shell would join.
static void add_caveat(const screen *s, sc_span text)
{
    sc_span prose;
    sc_span command;
    if (sc_text_width(text) <= s->width || !sc_span_split(text, " `", &prose, &command)) {
        sc_screen_add_paragraph(s->out, text, s->width);
        return;
    }
    sc_screen_add_paragraph(s->out, prose, s->width);
    sc_buffer line = {0};
    sc_buffer_add_text(&line, "  `");
    for (bool is_first = true; command.size; is_first = false) {
        sc_span word = sc_span_next_field(&command, ' ');
        size_t width = sc_text_width(sc_buffer_span(&line)) + sc_text_width(word);
        if (!is_first && width + strlen(command.size ? " \\" : "") > s->width) {
            sc_buffer_add_char(&line, '\\');
            sc_screen_add_line(s->out, sc_buffer_span(&line), s->width);
            line.count = 0;
            sc_buffer_repeat(&line, ' ', INDENT + 1);
        }
        sc_buffer_add(&line, word);
        sc_buffer_repeat(&line, ' ', command.size > 0);
    }
    sc_screen_add_line(s->out, sc_buffer_span(&line), s->width);
    sc_buffer_deinit(&line);
}

static void add_caveats(const screen *s)
{
    const sc_summary *summary = s->summary;
    const char *title =
        summary->caveats.count
            ? "How far to trust this:"
            : "No reason to doubt this: enough samples, none lost, few unnamed or cut off.";
    sc_buffer_add_char(s->out, '\n');
    sc_screen_add_paragraph(s->out, sc_span_of(title), s->width);
    for (size_t i = 0; i < summary->caveats.count; i++) {
        sc_caveat caveat = summary->caveats.items[i];
        sc_buffer text = {0};
        sc_buffer_add_text(&text, "- ");
        sc_wording_add_problem(&text, caveat);
        sc_buffer_add_char(&text, ' ');
        sc_advice_add(&text, summary->profile, caveat);
        add_caveat(s, sc_buffer_span(&text));
        sc_buffer_deinit(&text);
    }
}

// Takes a row from the table that has kept most of its allowance. False if none is left.
static bool give_up_a_row(screen *s)
{
    section fullest = LIBRARIES;
    for (section i = LIBRARIES; i-- > 0;)
        if (s->rows[i] * most_rows[fullest] > s->rows[fullest] * most_rows[i])
            fullest = i;
    if (!s->rows[fullest])
        return false;
    s->rows[fullest]--;
    return true;
}

// The size of the text's first MOST_LINES lines.
static size_t size_of_screen(sc_span text)
{
    sc_span rest = text;
    for (int line = 0; line < MOST_LINES; line++)
        sc_span_next_field(&rest, '\n');
    return text.size - rest.size;
}

void sc_summary_add_text(const sc_summary *summary, size_t width, sc_buffer *out)
{
    sc_summary_add_linked_text(summary, width, out, NULL);
}

void sc_summary_add_linked_text(const sc_summary *summary, size_t width, sc_buffer *out,
                                sc_links *links)
{
    sc_buffer text = {0};
    screen s = {
        .summary = summary,
        .info = &summary->profile->inputs.items[0].info,
        .unit = sc_unit_for(summary->event, (double)summary->work->all.weight),
        .width = width,
        .out = &text,
        .links = links,
    };
    bool has_libraries = summary->libraries.count > 1 ||
                         (summary->libraries.count && summary->libraries.items[0].name->size);
    const size_t available[SECTION_COUNT] = {
        [THREADS] = has_threads(&s) ? summary->threads.count : 0,
        [SUBTREES] = summary->subtrees.count,
        [APP] = summary->app_functions.count,
        [WAITS] = summary->waits.list.count,
        [HOTTEST] = summary->hottest.count,
        [LIBRARIES] = has_libraries ? summary->libraries.count : 0,
    };
    for (section i = 0; i < SECTION_COUNT; i++)
        s.rows[i] = SC_MIN(available[i], most_rows[i]);

    do {
        text.count = 0;
        if (links)
            links->count = 0;
        add_heading(&s);
        add_threads(&s);
        add_subtrees(&s);
        add_app_functions(&s);
        sc_summary_add_waits_text(summary, s.rows[WAITS], s.unit, width, &text, links);
        add_hottest(&s);
        add_libraries(&s);
        add_caveats(&s);
    } while (size_of_screen(sc_buffer_span(&text)) < text.count && give_up_a_row(&s));
    sc_buffer_add_bytes(out, text.items, size_of_screen(sc_buffer_span(&text)));
    sc_buffer_deinit(&text);
}
