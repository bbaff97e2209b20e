#include "output/stretches.h"

#include <inttypes.h>
#include <stdio.h>

#include "output/cost_json.h"
#include "output/screen/cells.h"

enum { MOST_ROWS = 20 };

// As --time takes it, and as `script` prints times.
static sc_figure range_of(const sc_stretch *stretch)
{
    enum { MILLION = 1000000 };
    uint64_t from_us = stretch->start_ns / 1000;
    uint64_t to_us = stretch->last_ns / 1000;
    sc_figure range;
    snprintf(range.text, sizeof range.text, "%" PRIu64 ".%06" PRIu64 ",%" PRIu64 ".%06" PRIu64,
             from_us / MILLION, from_us % MILLION, to_us / MILLION, to_us % MILLION);
    return range;
}

// The function that all the shown stretches are in, or NULL.
static const sc_function *only_function(const sc_stretches *stretches, size_t shown)
{
    for (size_t i = 1; i < shown; i++)
        if (stretches->list.items[i].function != stretches->list.items[0].function)
            return NULL;
    return stretches->list.items[0].function;
}

static void add_heading(const sc_stretches *stretches, sc_unit unit, size_t shown, size_t width,
                        sc_buffer *out)
{
    size_t count = stretches->list.count;
    const sc_function *function = only_function(stretches, count);
    const sc_stretch *median = &stretches->list.items[count / 2];
    sc_buffer text = {0};
    sc_buffer_printf(&text, "%s stretch%s in %s; the median lasts %s %s.",
                     sc_figure_of_count(count).text, count == 1 ? "" : "es",
                     function ? function->short_name->text : "the matching functions",
                     sc_figure_of(unit, (double)median->duration_ns).text, unit.title);
    if (shown < count)
        sc_buffer_printf(&text, " These are the longest %zu; --json has them all.", shown);
    sc_buffer_add_text(&text, " Calls with no sample between them count as one.");
    if (stretches->may_be_split)
        sc_buffer_add_text(&text, " Waits have no stacks here, so a call that waited is split; "
                                  "`scorch record --off-cpu`, as root, records them.");
    sc_screen_add_paragraph(out, sc_buffer_span(&text), width);
    sc_buffer_deinit(&text);
}

void sc_stretches_add_text(const sc_stretches *stretches, size_t width, sc_buffer *out)
{
    const sc_profile *profile = stretches->profile;
    size_t shown = SC_MIN(stretches->list.count, MOST_ROWS);
    sc_unit unit = {"ms", "", 1e6, 1};
    bool names_function = !only_function(stretches, stretches->list.count);
    add_heading(stretches, unit, shown, width, out);
    const sc_table_column columns[] = {
        {"ms"},
        {"On CPU"},
        {"Off CPU"},
        {"Start (s)"},
        {"Tid"},
        {"Thread", SC_CELLS_MINOR_NAMES},
        {"Function", SC_CELLS_NAMES},
        {"Heaviest callee", SC_CELLS_NAMES},
        {"--time", SC_CELLS_WORDS},
        {"File", SC_CELLS_MINOR_NAMES},
    };
    sc_table table = SC_TABLE_OF(columns);
    for (size_t i = 0; i < shown; i++) {
        const sc_stretch *stretch = &stretches->list.items[i];
        const sc_input *input = &profile->inputs.items[stretch->input];
        bool has_waits = input->info.traces_off_cpu;
        double on_cpu_ns = (double)(stretch->duration_ns - stretch->off_cpu_ns);
        sc_table_add(&table, "%s", sc_figure_of(unit, (double)stretch->duration_ns).text);
        sc_table_add(&table, "%s", has_waits ? sc_figure_of(unit, on_cpu_ns).text : "");
        sc_table_add(&table, "%s",
                     has_waits ? sc_figure_of(unit, (double)stretch->off_cpu_ns).text : "");
        sc_table_add(
            &table, "%.3f",
            (double)(stretch->start_ns - SC_MIN(input->totals.first_time_ns, stretch->start_ns)) /
                1e9);
        sc_table_add(&table, "%d", (int)stretch->thread->tid);
        sc_table_add(&table, "%s", stretch->thread->name->text);
        sc_table_add_short_name(&table, 0, names_function ? stretch->function : NULL);
        sc_table_add_short_name(&table, 0, stretch->callee);
        sc_table_add(&table, "%s", range_of(stretch).text);
        sc_table_add(&table, "%s", profile->inputs.count > 1 ? input->info.path : "");
    }
    sc_table_finish(&table, width, out);
}

static void add_json_stretch(sc_json *json, const sc_profile *profile, const sc_stretch *stretch)
{
    sc_json_open(json, '{');
    sc_json_function_members(json, stretch->function);
    sc_json_text(sc_json_key(json, "file"), profile->inputs.items[stretch->input].info.path);
    sc_json_signed(sc_json_key(json, "pid"), (int32_t)stretch->thread->pid);
    sc_json_signed(sc_json_key(json, "tid"), (int32_t)stretch->thread->tid);
    sc_json_string(sc_json_key(json, "thread"), sc_name_span(stretch->thread->name));
    sc_json_unsigned(sc_json_key(json, "start_ns"), stretch->start_ns);
    sc_json_unsigned(sc_json_key(json, "duration_ns"), stretch->duration_ns);
    sc_json_unsigned(sc_json_key(json, "on_cpu_ns"), stretch->duration_ns - stretch->off_cpu_ns);
    sc_json_unsigned(sc_json_key(json, "off_cpu_ns"), stretch->off_cpu_ns);
    sc_json_unsigned(sc_json_key(json, "preempted_ns"), stretch->preempted_ns);
    sc_json_unsigned(sc_json_key(json, "samples"), stretch->samples);
    sc_json_text(sc_json_key(json, "callee"), stretch->callee ? stretch->callee->name->text : NULL);
    sc_json_unsigned(sc_json_key(json, "callee_ns"), stretch->callee_ns);
    sc_json_text(sc_json_key(json, "time"), range_of(stretch).text);
    sc_json_close(json, '}');
}

void sc_stretches_add_json(const sc_stretches *stretches, sc_buffer *out)
{
    sc_json json = {out};
    sc_json_open(&json, '{');
    sc_json_event_members(&json, stretches->event);
    sc_json_bool(sc_json_key(&json, "may_be_split"), stretches->may_be_split);
    sc_json_open(sc_json_key(&json, "stretches"), '[');
    for (size_t i = 0; i < stretches->list.count; i++)
        add_json_stretch(&json, stretches->profile, &stretches->list.items[i]);
    sc_json_close(&json, ']');
    sc_json_close(&json, '}');
    sc_json_end_line(&json);
}
