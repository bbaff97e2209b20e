#include "analysis/report/row_filters.h"

enum { MOST_LISTED = 6 };

static void list_heaviest(const sc_profile *profile, sc_sort_key key, const char *noun,
                          sc_buffer *out)
{
    sc_row_request request = {.keys = {&key, 1, 1}};
    sc_rows *events = sc_rows_create(profile, &request);
    const sc_rows *rows = events;
    while (!rows->order.count)
        rows++;
    sc_buffer_printf(out, "; its heaviest %s are ", noun);
    for (size_t i = 0; i < SC_MIN(rows->order.count, MOST_LISTED); i++) {
        sc_buffer_add_text(out, i ? ", '" : "'");
        sc_sort_key_format(key, &rows->rows.items[rows->order.items[i]].subject, out);
        sc_buffer_add_char(out, '\'');
    }
    sc_rows_destroy(events, profile->events.count);
}

void sc_row_filters_explain(const sc_profile *profile, const sc_row_request *request,
                            const sc_rows *rows)
{
    bool has_rows = false;
    for (size_t i = 0; i < profile->events.count; i++)
        has_rows |= rows[i].order.count > 0;
    if (has_rows || !profile->stacks.count)
        return;
    sc_buffer contents = {0};
    if (request->thread_names.list.count)
        list_heaviest(profile, SC_KEY_COMMAND, "threads", &contents);
    if (request->binaries.list.count)
        list_heaviest(profile, SC_KEY_BINARY, "binaries", &contents);
    if (request->symbols.list.count)
        list_heaviest(profile, SC_KEY_SYMBOL, "functions", &contents);
    sc_log_message(profile->session->log, SC_LOG_WARNING,
                   "%s: no row matches the filters, which take whole, base or short names%s",
                   sc_profile_subject(profile), sc_buffer_text(&contents));
    sc_buffer_deinit(&contents);
}
