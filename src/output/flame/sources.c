#include "output/flame/sources.h"

#include "binary/short_name.h"

enum { HOT_ONE_IN = 1000 }; // A function is hot if this part of the weight passes through it.

static void add_passage(sc_json *json, const sc_passage *passage)
{
    sc_json_open(json, '{');
    sc_json_text(sc_json_key(json, "file"), passage->file->path);
    if (passage->is_inlined) {
        sc_buffer label = {0};
        sc_short_name(sc_name_span(passage->function), &label);
        sc_json_string(sc_json_key(json, "inlined"), sc_buffer_span(&label));
        sc_buffer_deinit(&label);
    }
    sc_json_open(sc_json_key(json, "lines"), '[');
    for (size_t i = 0; i < passage->lines.count; i++) {
        const sc_listed_line *line = &passage->lines.items[i];
        sc_json_open(json, '[');
        sc_json_unsigned(json, line->number);
        sc_json_string(json, line->text);
        sc_json_unsigned(json, line->cost.self);
        sc_json_unsigned(json, line->cost.total);
        sc_json_close(json, ']');
    }
    sc_json_close(json, ']');
    sc_json_close(json, '}');
}

static void add_unplaced(sc_json *json, const sc_cost *by_outcome)
{
    sc_json_open(json, '[');
    for (sc_line_outcome why = SC_LINE_NOT_LOGGED; why < SC_LINE_OUTCOMES; why++) {
        if (!by_outcome[why].total)
            continue;
        sc_json_open(json, '[');
        sc_json_text(json, sc_line_outcome_text(why));
        sc_json_unsigned(json, by_outcome[why].self);
        sc_json_unsigned(json, by_outcome[why].total);
        sc_json_close(json, ']');
    }
    sc_json_close(json, ']');
}

static void add_listing(sc_json *json, uint32_t function, const sc_listing *listing)
{
    sc_json_open(json, '{');
    sc_json_unsigned(sc_json_key(json, "routine"), function);
    add_unplaced(sc_json_key(json, "unplaced"), listing->unplaced);
    sc_json_open(sc_json_key(json, "passages"), '[');
    for (size_t i = 0; i < listing->passages.count; i++)
        if (listing->passages.items[i].file->is_readable)
            add_passage(json, &listing->passages.items[i]);
    sc_json_close(json, ']');
    sc_json_close(json, '}');
}

void sc_flame_sources_add(sc_json *json, const sc_flame *flame, const sc_map *places,
                          const sc_listings *listings)
{
    bool has_source = false;
    sc_json_open(json, '{');
    sc_json_unsigned(sc_json_key(json, "weight"), listings->weight);
    sc_json_open(sc_json_key(json, "listings"), '[');
    for (size_t i = 0; i < listings->list.count; i++) {
        const sc_listing *listing = &listings->list.items[i];
        const uint32_t *number =
            sc_functions_find(flame->functions, listing->name, listing->binary);
        const uint32_t *place = number ? sc_map_find(places, *number) : NULL;
        if (place && listing->cost.total >= listings->weight / HOT_ONE_IN) {
            add_listing(json, *place, listing);
            has_source = true;
        }
    }
    sc_json_close(json, ']');
    sc_json_close(json, '}');
    if (!has_source)
        sc_log_message(
            flame->profile->session->log, SC_LOG_WARNING,
            "--source: no hot function's source was found; "
            "name binaries with debug information with --symdir, and their sources with -s");
}
