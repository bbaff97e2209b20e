#include "output/cost_json.h"

void sc_json_event_members(sc_json *json, const sc_event *event)
{
    sc_json_string(sc_json_key(json, "event"), sc_name_span(event->name));
    sc_json_text(sc_json_key(json, "unit"), event->is_time ? "ns" : "events");
}

void sc_json_function_members(sc_json *json, const sc_function *function)
{
    sc_json_string(sc_json_key(json, "name"), sc_name_span(function->name));
    sc_json_string(sc_json_key(json, "library"), sc_name_span(function->library));
}

void sc_json_tally_members(sc_json *json, sc_tally tally)
{
    sc_json_unsigned(sc_json_key(json, "weight"), tally.weight);
    sc_json_unsigned(sc_json_key(json, "samples"), tally.samples);
}

void sc_json_cost_members(sc_json *json, const sc_function_cost *cost)
{
    sc_json_function_members(json, cost->function);
    sc_json_unsigned(sc_json_key(json, "self"), cost->self.weight);
    sc_json_unsigned(sc_json_key(json, "total"), cost->total.weight);
    sc_json_unsigned(sc_json_key(json, "samples"), cost->self.samples);
}

void sc_json_files_member(sc_json *json, const sc_profile *profile)
{
    sc_json_open(sc_json_key(json, "files"), '[');
    for (size_t i = 0; i < profile->inputs.count; i++)
        sc_json_text(json, profile->inputs.items[i].info.path);
    sc_json_close(json, ']');
}
