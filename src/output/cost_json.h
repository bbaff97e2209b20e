// The members that the JSON of summaries, diffs and callers has in common.
#ifndef SC_OUTPUT_COST_JSON_H
#define SC_OUTPUT_COST_JSON_H

#include "analysis/model/costs.h"
#include "output/json.h"

// "event" and "unit".
void sc_json_event_members(sc_json *json, const sc_event *event);
// "name" and "library".
void sc_json_function_members(sc_json *json, const sc_function *function);
// "weight" and "samples".
void sc_json_tally_members(sc_json *json, sc_tally tally);
// Those of the function, then "self", "total" and "samples".
void sc_json_cost_members(sc_json *json, const sc_function_cost *cost);
// "files": the paths of the inputs.
void sc_json_files_member(sc_json *json, const sc_profile *profile);

#endif
