#include "collect/local.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/subprocess.h"
#include "collect/sampling.h"

enum { POLL_MS = 20, DATA_SIZE_OFFSET = 48 };

const char *sc_local_default_event(void)
{
    struct perf_event_attr cycles = {
        .type = PERF_TYPE_HARDWARE,
        .size = sizeof cycles,
        .config = PERF_COUNT_HW_CPU_CYCLES,
        .sample_period = 1000000,
        .disabled = true,
        .exclude_kernel = true,
    };
    long fd = syscall(SYS_perf_event_open, &cycles, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    if (fd < 0)
        return "cpu-clock";
    close((int)fd);
    return NULL;
}

static bool can_run(const char *program)
{
    if (strchr(program, '/'))
        return sc_file_is_regular(program) && access(program, X_OK) == 0;
    char *path = sc_subprocess_find(program);
    bool found = path != NULL;
    free(path);
    return found;
}

static sc_error *check_running(const sc_text_list *ids)
{
    for (size_t i = 0; i < ids->count; i++) {
        for (sc_span rest = sc_span_of(ids->items[i]); rest.size;) {
            sc_span word = sc_span_next_field(&rest, ',');
            uint64_t id;
            if (sc_span_parse_u64(word, &id) && kill((pid_t)id, 0) != 0 && errno == ESRCH)
                return sc_error_create(SC_ERROR_SYSTEM, "%.*s: no such process or thread; see 'ps'",
                                       SC_SPAN_ARGS(word));
        }
    }
    return NULL;
}

static sc_error *check_prerequisites(const sc_target *target)
{
    if (!can_run("perf"))
        return sc_error_create(SC_ERROR_SYSTEM,
                               "perf: not found in PATH; install it (apt install linux-perf)");
    if (target->program.count && !can_run(target->program.items[0]))
        return sc_error_create(SC_ERROR_SYSTEM, "%s: not a program that can be run; check the path",
                               target->program.items[0]);
    SC_TRY(check_running(&target->pids));
    return check_running(&target->tids);
}

// All but the output and the workload.
static sc_error *add_options(sc_words *line, const sc_collect_request *request)
{
    const sc_target *target = &request->target;
    sc_words_add(line, SC_ARGV("perf", "record"));
    if (!request->sampling.options) {
        // JIT dumps and filter files use the monotonic clock.
        sc_words_add(line, SC_ARGV("-k", "monotonic"));
        // By itself perf notes the build ids of sampled files only, not those of their callers, and
        // spends a second on BPF programs.
        if (!target->system_wide)
            sc_words_add(line, SC_ARGV("--buildid-all", "--no-bpf-event"));
    }
    if (target->system_wide)
        sc_words_add(line, SC_ARGV("-a"));
    sc_words_add_list(line, "-p", &target->pids);
    sc_words_add_list(line, "-t", &target->tids);
    return sc_sampling_add(line, &request->sampling,
                           (sc_dialect){"-F", SC_ARGV("--call-graph", "dwarf,16384")});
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
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > 0;
}

// The last thing that perf does is to put the size of the data in the file's header.
static bool is_finished(const char *path)
{
    uint64_t data_size = 0;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool was_read = pread(fd, &data_size, sizeof data_size, DATA_SIZE_OFFSET) > 0;
    close(fd);
    return was_read && data_size;
}

// Tells whether perf had to be stopped. A program's time runs from when perf starts to write.
static bool supervise(const sc_collect_request *request, const char *path, sc_subprocess *perf)
{
    double limit_ms = request->target.program.count ? 1000 * request->sampling.duration_s : 0;
    uint64_t start_ms = 0;
    while (!sc_subprocess_poll(perf, POLL_MS)) {
        if (!start_ms && has_data(path))
            start_ms = sc_clock_ms();
        bool is_due = limit_ms > 0 && start_ms && (double)(sc_clock_ms() - start_ms) >= limit_ms;
        if (is_due || *request->interrupted) {
            kill(perf->pid, SIGINT);
            sc_subprocess_wait(perf);
            return true;
        }
    }
    return *request->interrupted;
}

static sc_error *not_permitted(const sc_target *target)
{
    return sc_error_create(SC_ERROR_SYSTEM,
                           "perf is not permitted to record; run 'sudo sysctl "
                           "kernel.perf_event_paranoid=%d', or in a container add CAP_PERFMON",
                           target->system_wide ? 0 : 1);
}

// perf shares the program's streams and so is told to be quiet. A second run, of nothing, says why.
static sc_error *explain_failure(const sc_collect_request *request, sc_words *options)
{
    sc_words_add(options, SC_ARGV("-o", "/dev/null", "--", "true"));
    sc_subprocess probe;
    SC_TRY(sc_subprocess_run(sc_words_argv(options), 0, &probe));
    sc_span errors = sc_buffer_span(&probe.errors);
    sc_error *error;
    if (sc_span_contains(errors, "perf_event_paranoid") ||
        sc_span_contains(errors, "No permission")) {
        error = not_permitted(&request->target);
    } else {
        // After the cause comes a page of usage.
        sc_span usage;
        if (sc_span_split(errors, " Usage:", &errors, &usage))
            probe.errors.count = errors.size;
        char *complaint = sc_subprocess_complaint(&probe);
        error = sc_error_create(SC_ERROR_SYSTEM, "perf recorded nothing (%s); check the options",
                                probe.status ? complaint : "is the disk full?");
        free(complaint);
    }
    sc_subprocess_deinit(&probe);
    return error;
}

static sc_error *run_perf(const sc_collect_request *request, sc_words *options, const char *path)
{
    sc_words line = {0};
    sc_words_add(&line, sc_words_argv(options));
    sc_words_add(&line, SC_ARGV("--quiet", "-o", path));
    add_workload(&line, request);
    sc_subprocess perf;
    sc_error *error = sc_subprocess_start(sc_words_argv(&line), SC_SUBPROCESS_SHARE_STREAMS, &perf);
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
                   : explain_failure(request, options);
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
    sc_error *error = add_options(&options, request);
    if (!error)
        error = run_perf(request, &options, path);
    sc_words_deinit(&options);
    return error;
}
