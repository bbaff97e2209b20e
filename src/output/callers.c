#include "output/callers.h"

#include "output/cost_json.h"
#include "output/screen/cells.h"

enum {
    MOST_MATCHES = 3,
    LINES_FOR_MATCHES = 45,
    FIXED_LINES = 4, // Of each match: a blank one, the titles, its total and its self cost.
    INDENT = 2,
};

typedef struct {
    sc_table table;
    sc_unit unit;
    uint64_t whole;
    uint64_t total; // Of the function in the middle.
} match_table;

static void start_row(match_table *t, uint64_t weight, const char *role)
{
    sc_table_add_cost(&t->table, t->unit, weight, t->whole);
    sc_table_add(&t->table, "%.1f%%", 100 * sc_share(weight, t->total));
    sc_table_add(&t->table, "%s", role);
}

static void add_neighbors(match_table *t, const sc_cost_list *list, size_t rows, const char *role)
{
    size_t shown = list->count <= rows ? list->count : rows - 1;
    uint64_t others = 0;
    for (size_t i = shown; i < list->count; i++)
        others += list->items[i].total.weight;
    for (size_t i = 0; i < shown; i++) {
        start_row(t, list->items[i].total.weight, role);
        sc_table_add_function(&t->table, INDENT, list->items[i].function);
    }
    if (shown < list->count) {
        start_row(t, others, role);
        sc_table_add(&t->table, "%*s(%zu more)", INDENT, "", list->count - shown);
        sc_table_add_blank(&t->table);
    }
}

static void add_match(match_table *t, const sc_neighborhood *match, size_t rows)
{
    // Either list may have the rows that the other does not need.
    size_t caller_rows = rows - SC_MIN(match->callees.count, rows / 2);
    t->total = match->cost.total.weight;
    add_neighbors(t, &match->callers, caller_rows, "caller");
    start_row(t, t->total, "TOTAL");
    sc_table_add_function(&t->table, 0, match->cost.function);
    start_row(t, match->cost.self.weight, "self");
    sc_table_add_blank(&t->table);
    sc_table_add_blank(&t->table);
    add_neighbors(t, &match->callees, rows - SC_MIN(match->callers.count, caller_rows), "callee");
}

void sc_callers_add_text(const sc_callers *callers, size_t width, sc_buffer *out)
{
    sc_tally all = callers->all;
    sc_unit unit = sc_unit_for(callers->event, (double)all.weight);
    size_t count = callers->matches.count;
    size_t shown = SC_MIN(count, MOST_MATCHES);
    sc_buffer heading = {0};
    sc_amount_add(&heading, unit, callers->event, all.weight);
    sc_sample_count_add(&heading, callers->event, all);
    sc_buffer_add_char(&heading, '.');
    if (shown < count)
        sc_buffer_printf(&heading, " These are the heaviest of %zu matches; --json has them all.",
                         count);
    sc_screen_add_paragraph(out, sc_buffer_span(&heading), width);
    sc_buffer_deinit(&heading);

    const sc_table_column columns[] = {
        {"Share"},
        {unit.title},
        {"Of it"},
        {"", SC_CELLS_WORDS},
        {"Function", SC_CELLS_NAMES},
        {"Library", SC_CELLS_MINOR_NAMES},
    };
    for (size_t i = 0; i < shown; i++) {
        match_table t = {SC_TABLE_OF(columns), unit, all.weight};
        add_match(&t, &callers->matches.items[i], LINES_FOR_MATCHES / shown - FIXED_LINES);
        sc_table_finish(&t.table, width, out);
    }
}

static void add_json_neighbors(sc_json *json, const char *key, const sc_cost_list *list)
{
    sc_json_open(sc_json_key(json, key), '[');
    for (size_t i = 0; i < list->count; i++) {
        sc_json_open(json, '{');
        sc_json_function_members(json, list->items[i].function);
        sc_json_tally_members(json, list->items[i].total);
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
}

void sc_callers_add_json(const sc_callers *callers, sc_buffer *out)
{
    sc_json json = {out};
    sc_json_open(&json, '{');
    sc_json_event_members(&json, callers->event);
    sc_json_tally_members(&json, callers->all);
    sc_json_open(sc_json_key(&json, "functions"), '[');
    for (size_t i = 0; i < callers->matches.count; i++) {
        const sc_neighborhood *match = &callers->matches.items[i];
        sc_json_open(&json, '{');
        sc_json_cost_members(&json, &match->cost);
        add_json_neighbors(&json, "callers", &match->callers);
        add_json_neighbors(&json, "callees", &match->callees);
        sc_json_close(&json, '}');
    }
    sc_json_close(&json, ']');
    sc_json_close(&json, '}');
    sc_json_end_line(&json);
}
