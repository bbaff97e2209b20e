#include "samples/replay/no_match.h"

#include <inttypes.h>

#include "base/buffer.h"

enum { MOST_LISTED = 8 };

static int busiest_first(const void *a, const void *b)
{
    const sc_thread_state *x = a;
    const sc_thread_state *y = b;
    int order = SC_COMPARE(y->sample_count, x->sample_count);
    return order ? order : SC_COMPARE(x->thread->tid, y->thread->tid);
}

static void list_threads(const sc_selection *selection, sc_buffer *out)
{
    SC_ARRAY(sc_thread_state) sampled = {0};
    for (size_t i = 0; i < selection->threads.count; i++)
        if (selection->threads.items[i].sample_count)
            SC_PUSH(&sampled, selection->threads.items[i]);
    SC_SORT(&sampled, busiest_first);
    for (size_t i = 0; i < SC_MIN(sampled.count, MOST_LISTED); i++) {
        const sc_thread *thread = sampled.items[i].thread;
        sc_buffer_printf(out, "%s%s (pid %d, tid %d", i ? ", " : "", thread->name->text,
                         (int)thread->pid, (int)thread->tid);
        if (sampled.items[i].process_name != sampled.items[i].name)
            sc_buffer_printf(out, ", in %s", sampled.items[i].process_name->text);
        sc_buffer_add_char(out, ')');
    }
    if (sampled.count > MOST_LISTED)
        sc_buffer_printf(out, " and %zu more", sampled.count - MOST_LISTED);
    SC_ARRAY_DEINIT(&sampled);
}

static void describe_contents(const sc_selection *selection, sc_buffer *out)
{
    const sc_stream_totals *totals = &selection->totals;
    const sc_options *options = selection->session->options;
    if (options->filter.cpus.count)
        sc_buffer_printf(out, " on CPUs up to %" PRIu32 ",", selection->highest_cpu);
    if (sc_filter_window(selection->session->filter)->is_absolute)
        sc_buffer_printf(out, " from %.6f to %.6f s,", (double)totals->first_time_ns / 1e9,
                         (double)totals->last_time_ns / 1e9);
    else if (options->filter.time)
        sc_buffer_printf(out, " over %.6g s,",
                         (double)(totals->last_time_ns - totals->first_time_ns) / 1e9);
    if (options->filter.filter_file)
        sc_buffer_printf(out, " from %" PRIu64 " to %" PRIu64 " ns,", totals->first_time_ns,
                         totals->last_time_ns);
    sc_buffer_add_text(out, " of the threads ");
    list_threads(selection, out);
    if (options->focus.count || options->ignore.count || options->remove_methods.count ||
        options->steps.count)
        sc_buffer_add_text(out, "; `scorch report --children` lists its functions");
}

void sc_no_match_explain(const sc_selection *selection)
{
    const sc_log *log = selection->session->log;
    const char *path = selection->info->path;
    if (selection->totals.delivered_samples)
        return;
    if (!selection->totals.recorded_samples && selection->totals.has_trace) {
        sc_log_message(log, SC_LOG_WARNING,
                       "%s: the recording has only a hardware trace, which scorch does not decode; "
                       "record samples, as with `scorch record`",
                       path);
        return;
    }
    if (!selection->totals.recorded_samples) {
        sc_log_message(log, SC_LOG_WARNING,
                       "%s: the recording has no samples; record for longer, or while the program "
                       "is busy",
                       path);
        return;
    }
    sc_buffer contents = {0};
    describe_contents(selection, &contents);
    sc_log_message(log, SC_LOG_WARNING,
                   "%s: no sample matches the filters; it has %" PRIu64 " samples%s", path,
                   selection->totals.recorded_samples, sc_buffer_text(&contents));
    sc_buffer_deinit(&contents);
}
