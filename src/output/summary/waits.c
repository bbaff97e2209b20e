#include "output/summary/waits.h"

#include "output/cost_json.h"

#define INTERRUPT "[interrupt]"

enum { LEAST_WIDTH_FOR_ALL = 100 };

void sc_table_add_thread(sc_table *table, const sc_thread_group *thread)
{
    if (thread->thread_count > 1)
        sc_table_add(table, "%s (%u threads)", thread->first->name->text, thread->thread_count);
    else
        sc_table_add(table, "%s (%d)", thread->first->name->text, (int)thread->first->tid);
}

sc_link sc_link_to_threads(const sc_thread_group *thread)
{
    return (sc_link){.thread = thread->first, .is_pool = thread->thread_count > 1};
}

void sc_table_add_preempted(sc_table *table, sc_unit unit, uint64_t weight)
{
    sc_table_add(table, "%s", weight ? sc_figure_of(unit, (double)weight).text : "");
}

// A waker that ended fewer than half of the waits is shown with its number.
static void add_waker(sc_table *table, const sc_wait *wait)
{
    sc_waker waker = wait->waker;
    sc_buffer text = {0};
    if (waker.thread)
        sc_buffer_printf(&text, "%s: %s", waker.thread->name->text,
                         waker.function->short_name->text);
    else if (waker.count)
        sc_buffer_add_text(&text, INTERRUPT);
    if (waker.count && 2 * waker.count < wait->time.samples)
        sc_buffer_printf(&text, " (%sx)", sc_figure_of_count(waker.count).text);
    sc_table_add(table, "%s", sc_buffer_text(&text));
    sc_buffer_deinit(&text);
}

static void add_rest(sc_wait_weights rest, sc_unit unit, size_t width, sc_buffer *out)
{
    sc_buffer line = {0};
    sc_buffer_add_text(&line, "Not listed:");
    if (rest.idle)
        sc_buffer_printf(&line, " %s ms idle, waiting for work%s",
                         sc_figure_of(unit, (double)rest.idle).text, rest.wanted ? ";" : "");
    if (rest.wanted)
        sc_buffer_printf(&line, " %s ms in shorter waits",
                         sc_figure_of(unit, (double)rest.wanted).text);
    if (rest.idle || rest.wanted)
        sc_screen_add_line(out, sc_buffer_span(&line), width);
    sc_buffer_deinit(&line);
}

void sc_summary_add_waits_text(const sc_summary *summary, size_t rows, sc_unit unit, size_t width,
                               sc_buffer *out, sc_links *links)
{
    enum { PARTS_OF_NOTABLE = 20 };
    const sc_table_column columns[] = {
        {"Off ms"},
        {"Preempted"},
        {"Times"},
        {"Who waits", SC_CELLS_NAMES},
        {"In", SC_CELLS_MINOR_NAMES},
        {"Thread", SC_CELLS_MINOR_NAMES},
        {"Woken by", SC_CELLS_NAMES},
    };
    const sc_wait *waits = summary->waits.list.items;
    bool has_wakers = false;
    for (size_t i = 0; i < rows; i++)
        has_wakers |= waits[i].waker.count > 0;
    unit.decimals = sc_unit_for(summary->event, (double)summary->off_cpu.all.weight).decimals;
    sc_table table = SC_TABLE_OF(columns);
    for (const sc_wait *wait = waits; rows && wait < waits + rows; wait++) {
        sc_link link = sc_link_to_threads(&summary->threads.items[wait->thread]);
        link.function = wait->function;
        link.is_wait = true;
        sc_links_add_row(links, &table, out, link);
        bool is_notable = wait->preempted_weight > wait->time.weight / PARTS_OF_NOTABLE;
        sc_table_add(&table, "%s", sc_figure_of(unit, (double)wait->time.weight).text);
        sc_table_add_preempted(&table, unit, is_notable ? wait->preempted_weight : 0);
        sc_table_add(&table, "%s", sc_figure_of_count(wait->time.samples).text);
        sc_table_add(&table, "%s%s", wait->function->short_name->text,
                     !wait->is_idle        ? ""
                     : wait->is_known_loop ? " (idle)"
                                           : " (idle?)");
        sc_table_add_short_name(&table, 0,
                                has_wakers && width < LEAST_WIDTH_FOR_ALL ? NULL : wait->call);
        sc_table_add_thread(&table, &summary->threads.items[wait->thread]);
        add_waker(&table, wait);
    }
    sc_table_finish(&table, width, out);
    if (rows)
        add_rest(sc_waits_weigh_rest(&summary->waits, rows), unit, width, out);
}

static void add_json_waker(sc_json *json, sc_waker waker)
{
    if (!waker.count) {
        sc_json_text(json, NULL);
        return;
    }
    sc_json_open(json, '{');
    sc_json_text(sc_json_key(json, "thread"), waker.thread ? waker.thread->name->text : INTERRUPT);
    if (waker.function)
        sc_json_function_members(json, waker.function);
    else
        sc_json_text(sc_json_key(json, "name"), INTERRUPT);
    sc_json_unsigned(sc_json_key(json, "count"), waker.count);
    sc_json_close(json, '}');
}

void sc_summary_add_waits_json(const sc_summary *summary, sc_json *json)
{
    sc_json_open(sc_json_key(json, "waits"), '[');
    for (size_t i = 0; i < summary->waits.list.count; i++) {
        const sc_wait *wait = &summary->waits.list.items[i];
        sc_json_open(json, '{');
        sc_json_function_members(json, wait->function);
        sc_json_text(sc_json_key(json, "call"), wait->call ? wait->call->name->text : NULL);
        sc_json_unsigned(sc_json_key(json, "thread"), wait->thread);
        sc_json_tally_members(json, wait->time);
        sc_json_unsigned(sc_json_key(json, "preempted_weight"), wait->preempted_weight);
        sc_json_bool(sc_json_key(json, "idle"), wait->is_idle);
        add_json_waker(sc_json_key(json, "woken_by"), wait->waker);
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
}
