// A diff as JSON, with every function: those within noise too.
#include "output/cost_json.h"
#include "output/diff/diff.h"

static void add_side(sc_json *json, const char *key, const sc_diff_side *side, double cut_off)
{
    sc_json_open(sc_json_key(json, key), '{');
    sc_json_files_member(json, side->profile);
    sc_json_tally_members(json, side->all);
    sc_json_double(sc_json_key(json, "cut_off"), cut_off);
    sc_json_close(json, '}');
}

static void add_change(sc_json *json, const char *key, sc_change change)
{
    sc_json_open(sc_json_key(json, key), '{');
    sc_json_double(sc_json_key(json, "before"), change.before);
    sc_json_double(sc_json_key(json, "after"), change.after);
    sc_json_double(sc_json_key(json, "change"), change.after - change.before);
    sc_json_double(sc_json_key(json, "margin"), change.margin);
    sc_json_bool(sc_json_key(json, "significant"), sc_change_direction(change) != 0);
    sc_json_double(sc_json_key(json, "moved"), change.moved);
    sc_json_double(sc_json_key(json, "drift"), change.drift);
    sc_json_text(sc_json_key(json, "verdict"), sc_verdict_word(change.verdict));
    sc_json_close(json, '}');
}

void sc_diff_add_json(const sc_diff *diff, sc_buffer *out)
{
    sc_json json = {out};
    sc_json_open(&json, '{');
    sc_json_event_members(&json, &diff->before.profile->events.items[diff->before.event]);
    sc_json_bool(sc_json_key(&json, "normalized"), diff->is_normalized);
    add_side(&json, "before", &diff->before, diff->cut_off[0]);
    add_side(&json, "after", &diff->after, diff->cut_off[1]);
    add_change(&json, "whole", diff->whole);
    sc_json_double(sc_json_key(&json, "could_miss"), diff->could_miss);
    if (diff->result.gate.limit >= 0)
        sc_json_bool(sc_json_key(&json, "fails"), diff->result.fails);
    sc_json_open(sc_json_key(&json, "functions"), '[');
    for (size_t i = 0; i < diff->rows.count; i++) {
        const sc_diff_row *row = &diff->rows.items[i];
        sc_json_open(&json, '{');
        sc_json_function_members(&json, row->function);
        sc_json_text(sc_json_key(&json, "verdict"), sc_verdict_word(row->verdict));
        add_change(&json, "self", row->self);
        add_change(&json, "total", row->total);
        sc_json_close(&json, '}');
    }
    sc_json_close(&json, ']');
    sc_json_close(&json, '}');
    sc_json_end_line(&json);
}
