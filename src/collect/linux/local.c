#include "collect/local.h"

#include "base/file.h"
#include "collect/local_failure.h"
#include "collect/local_options.h"
#include "platform/clock.h"
#include "platform/linux/host.h"
#include "platform/paths.h"

enum { POLL_MS = 20, DATA_SIZE_OFFSET = 48 };

static bool can_run(const char *program)
{
    if (strchr(program, '/'))
        return sc_file_is_regular(program) && sc_os_may_run(program);
    char *path = sc_subprocess_find(program);
    bool found = path != NULL;
    free(path);
    return found;
}

static sc_error *check_prerequisites(const sc_target *target)
{
    if (!can_run("perf"))
        return sc_error_create(SC_ERROR_SYSTEM,
                               "perf: not found in PATH; install it (apt install linux-perf)");
    if (target->program.count && !can_run(target->program.items[0]))
        return sc_error_create(SC_ERROR_SYSTEM, "%s: not a program that can be run; check the path",
                               target->program.items[0]);
    return sc_local_check_running(target);
}

static void add_workload(sc_words *line, const sc_collect_request *request)
{
    const sc_text_list *program = &request->target.program;
    if (program->count) {
        sc_words_add(line, SC_ARGV("--"));
        for (size_t i = 0; i < program->count; i++)
            sc_words_add(line, SC_ARGV(program->items[i]));
    } else if (request->sampling.duration_s > 0) {
        sc_words_add(line, SC_ARGV("--", "sleep"));
        sc_words_printf(line, "%.9g", request->sampling.duration_s);
    }
}

static bool has_data(const char *path)
{
    sc_os_status status;
    return sc_os_status_of(path, &status) && status.size > 0;
}

// The last thing that perf does is to put the size of the data in the file's header.
static bool is_finished(const char *path)
{
    uint64_t data_size = 0;
    int fd = sc_os_open(path, SC_OS_READ);
    bool was_read = sc_os_read_at(fd, &data_size, sizeof data_size, DATA_SIZE_OFFSET) > 0;
    sc_os_close(fd);
    return was_read && data_size;
}

// Adds nothing if there is no such file.
static void read_proc(char *path, sc_buffer *out)
{
    sc_error_destroy(sc_file_read(path, out));
    free(path);
}

// perf forks early, but holds its child, under this name, until all is set up.
static bool is_program_held(const sc_subprocess *perf)
{
    sc_buffer children = {0};
    sc_buffer name = {0};
    read_proc(sc_format("/proc/%d/task/%d/children", (int)perf->id, (int)perf->id), &children);
    sc_span rest = sc_buffer_span(&children);
    sc_span child = sc_span_next_word(&rest);
    if (child.size)
        read_proc(sc_format("/proc/%.*s/comm", SC_SPAN_ARGS(child)), &name);
    bool is_held = sc_span_is(sc_buffer_span(&name), "perf-exec\n");
    sc_buffer_deinit(&children);
    sc_buffer_deinit(&name);
    return is_held;
}

// Tells whether perf had to be stopped. A program's time runs from when perf lets it start.
static bool supervise(const sc_collect_request *request, const char *path, sc_subprocess *perf)
{
    double limit_ms = request->target.program.count ? 1000 * request->sampling.duration_s : 0;
    uint64_t start_ms = 0;
    while (!sc_subprocess_poll(perf, POLL_MS)) {
        if (!start_ms && has_data(path) && !is_program_held(perf))
            start_ms = sc_clock_ms();
        bool is_due = limit_ms > 0 && start_ms && (double)(sc_clock_ms() - start_ms) >= limit_ms;
        if (is_due || *request->interrupted) {
            sc_linux_interrupt((int)perf->id);
            sc_subprocess_wait(perf);
            return true;
        }
    }
    return *request->interrupted;
}

static sc_error *run_perf(const sc_collect_request *request, sc_words *options, const char *path)
{
    sc_words line = {0};
    sc_words_add(&line, sc_words_argv(options));
    sc_words_add(&line, SC_ARGV("--quiet", "-o", path));
    add_workload(&line, request);
    sc_subprocess perf;
    unsigned flags = request->target.program.count ? SC_SUBPROCESS_SHARE_STREAMS : 0;
    sc_error *error = sc_subprocess_start(sc_words_argv(&line), flags, &perf);
    sc_words_deinit(&line);
    SC_TRY(error);
    if (!request->target.program.count)
        sc_log_message(request->log, SC_LOG_NOTE, "recording; Ctrl-C stops");
    bool was_stopped = supervise(request, path, &perf);
    sc_subprocess_deinit(&perf);
    // perf's status is its program's, so the file has to tell whether it worked.
    if (!has_data(path))
        return was_stopped
                   ? sc_error_create(SC_ERROR_SYSTEM, "interrupted before anything was recorded")
                   : sc_local_explain_failure(&request->target, options);
    if (!is_finished(path))
        return sc_error_create(SC_ERROR_SYSTEM,
                               "perf ended with status %d before finishing; is the disk full?",
                               perf.status);
    if (perf.status && !was_stopped && request->target.program.count)
        sc_log_message(request->log, SC_LOG_WARNING, "%s ended with status %d",
                       request->target.program.items[0], perf.status);
    return NULL;
}

sc_error *sc_local_record(const sc_collect_request *request, const char *path)
{
    SC_TRY(check_prerequisites(&request->target));
    sc_words options = {0};
    sc_error *error = sc_local_add_options(&options, request);
    if (!error)
        error = run_perf(request, &options, path);
    sc_words_deinit(&options);
    return error;
}
