// A diff for people: the two sides, the functions that changed, and one line for the noise.
#include <math.h>

#include "output/diff/diff.h"
#include "output/diff/verdict.h"
#include "output/screen/cells.h"

enum { LEAST_WIDTH_FOR_ALL = 110 }; // A narrower table shows only the cost that changed.

typedef enum { OWN_CHANGES, TOTAL_CHANGES, MOVES } section;

typedef struct {
    const sc_diff *diff;
    sc_diff_layout layout;
    const sc_event *event;
    sc_unit weight_unit;
    sc_unit row_unit;
    const char *plus_minus;
    sc_buffer *out;
} page;

static void add_name(const page *p, sc_buffer *line, const char *name)
{
    if (p->layout.is_markdown)
        sc_markdown_add_code(line, sc_span_of(name));
    else
        sc_buffer_add_text(line, name);
}

static void add_fact(const page *p, const char *label, sc_buffer *fact)
{
    char *line =
        sc_format(p->layout.is_markdown ? "- **%s:** %s" : "%-6s  %s", label, sc_buffer_text(fact));
    sc_screen_add_line(p->out, sc_span_of(line), p->layout.width);
    free(line);
    sc_buffer_deinit(fact);
}

static void add_side(const page *p, const char *label, const sc_diff_side *side, double mean)
{
    sc_buffer fact = {0};
    sc_buffer_printf(&fact, "%s%s ", sc_figure_of(p->weight_unit, mean).text,
                     p->weight_unit.suffix);
    add_name(p, &fact, p->event->name->text);
    sc_buffer_printf(&fact, "%s, from %s sample%s in ",
                     side->profile->inputs.count > 1 ? " a run" : "",
                     sc_figure_of_count(side->all.samples).text, sc_plural(side->all.samples));
    char *name = sc_files_label(side->profile);
    add_name(p, &fact, name);
    free(name);
    add_fact(p, label, &fact);
}

static void add_heading(const page *p)
{
    sc_change whole = p->diff->whole;
    add_side(p, "Before", &p->diff->before, whole.before);
    add_side(p, "After", &p->diff->after, whole.after);
    sc_buffer fact = {0};
    sc_buffer_printf(&fact, "%s %s%s",
                     sc_figure_of_change(p->weight_unit, sc_change_amount(whole)).text,
                     p->plus_minus, sc_figure_of(p->weight_unit, whole.margin).text);
    if (whole.before > 0)
        sc_buffer_printf(&fact, " (%+.1f%%)", 100 * sc_change_amount(whole) / whole.before);
    static const char *const words[] = {"faster", "within noise", "slower"};
    sc_buffer_printf(&fact, ", %s", words[1 + sc_verdict_direction(whole.verdict)]);
    add_fact(p, "Change", &fact);
}

static void add_paragraph(const page *p, sc_buffer *text)
{
    sc_buffer_add_char(p->out, '\n');
    sc_screen_add_paragraph(p->out, sc_buffer_span(text), p->layout.width);
    sc_buffer_deinit(text);
}

static void add_change(const page *p, sc_table *table, sc_change change, bool is_shown)
{
    sc_unit unit = p->row_unit;
    sc_table_add(table, "%s", is_shown ? sc_figure_of(unit, change.before).text : "");
    sc_table_add(table, "%s", is_shown ? sc_figure_of(unit, change.after).text : "");
    sc_table_add(table, "%s",
                 is_shown ? sc_figure_of_change(unit, sc_change_amount(change)).text : "");
    sc_table_add(table, "%s", is_shown ? sc_figure_of(unit, change.margin).text : "");
}

// A second verdict is given where it says something else.
static void add_verdicts(sc_table *table, const sc_diff_row *row)
{
    sc_verdict self = row->self.verdict;
    sc_verdict total = row->total.verdict;
    if (self == total || self == SC_VERDICT_NOISE || total == SC_VERDICT_NOISE)
        sc_table_add(table, "%s", sc_verdict_word(row->verdict));
    else
        sc_table_add(table, "%s, total %s", sc_verdict_word(self), sc_verdict_word(total));
}

// Returns the number of rows that did not fit.
static size_t add_rows(const page *p, const sc_diff_row *rows, size_t count, section kind)
{
    const sc_table_column columns[] = {
        {"", SC_CELLS_WORDS},
        {"Self"},
        {"after"},
        {"change"},
        {p->plus_minus},
        {"Total"},
        {"after"},
        {"change"},
        {p->plus_minus},
        {"Function", SC_CELLS_NAMES},
        {"Library", SC_CELLS_MINOR_NAMES},
    };
    sc_table table = SC_TABLE_OF(columns);
    bool has_room = p->layout.width >= LEAST_WIDTH_FOR_ALL;
    size_t shown = SC_MIN(count, p->layout.most_rows);
    for (size_t i = 0; i < shown; i++) {
        bool by_self =
            kind == MOVES ? rows[i].self.verdict == SC_VERDICT_MOVED : kind == OWN_CHANGES;
        sc_links_add_row(p->layout.links, &table, p->out, (sc_link){rows[i].function});
        add_verdicts(&table, &rows[i]);
        add_change(p, &table, rows[i].self, by_self || has_room);
        add_change(p, &table, rows[i].total, !by_self || has_room);
        sc_table_add_function(&table, 0, rows[i].function);
    }
    if (p->layout.is_markdown)
        sc_table_finish_markdown(&table, p->out);
    else
        sc_table_finish(&table, p->layout.width, p->out);
    return count - shown;
}

static void add_section(const page *p, size_t first, size_t count, section kind)
{
    if (!count)
        return;
    static const char *const titles[] = {
        [OWN_CHANGES] = "Changed in their own code",
        [TOTAL_CHANGES] = "Changed through what they call",
        [MOVES] = "Only moved, by inlining, cut-off stacks or lost names",
    };
    sc_buffer title = {0};
    sc_buffer_printf(&title, "%s, before and after (%s):", titles[kind], p->row_unit.title);
    add_paragraph(p, &title);
    size_t left_out = add_rows(p, &p->diff->rows.items[first], count, kind);
    if (left_out)
        sc_buffer_printf(p->out, "%s%zu more; --limit 0 shows all.\n",
                         p->layout.is_markdown ? "\n" : "", left_out);
}

static void add_noise(const page *p)
{
    const sc_diff *diff = p->diff;
    size_t changed = diff->self_changes + diff->total_changes;
    size_t quiet = diff->rows.count - changed - diff->moves;
    sc_buffer text = {0};
    sc_buffer_printf(&text, "%s%s %sfunction%s within noise.",
                     changed ? "" : "No change found: ", sc_figure_of_count(quiet).text,
                     changed + diff->moves ? "other " : "", quiet == 1 ? " is" : "s are");
    sc_diff_add_limits(diff, &text);
    add_paragraph(p, &text);
}

static void add_verdict(const page *p)
{
    sc_buffer line = {0};
    sc_buffer_printf(&line, p->layout.is_markdown ? "**%s:** " : "%s: ", sc_diff_headline(p->diff));
    sc_diff_add_reason(p->diff, p->layout.is_markdown, &line);
    sc_buffer_add_char(&line, '.');
    sc_screen_add_paragraph(p->out, sc_buffer_span(&line), p->layout.width);
    sc_buffer_add_char(p->out, '\n');
    sc_buffer_deinit(&line);
}

void sc_diff_add_text(const sc_diff *diff, sc_diff_layout layout, sc_buffer *out)
{
    page p = {diff, layout, &diff->before.profile->events.items[diff->before.event], .out = out};
    p.weight_unit = sc_unit_for(p.event, fmax(diff->whole.before, diff->whole.after));
    p.row_unit = diff->is_normalized ? (sc_unit){"% of each run", "", 0.01, 2} : p.weight_unit;
    p.plus_minus = layout.is_markdown ? "\xc2\xb1" : "+/-";
    if (layout.is_markdown)
        p.layout.width = SIZE_MAX / 2;
    if (layout.is_markdown || diff->result.gate.limit >= 0)
        add_verdict(&p);
    add_heading(&p);
    add_section(&p, 0, diff->self_changes, OWN_CHANGES);
    add_section(&p, diff->self_changes, diff->total_changes, TOTAL_CHANGES);
    add_section(&p, diff->self_changes + diff->total_changes, diff->moves, MOVES);
    add_noise(&p);
}
