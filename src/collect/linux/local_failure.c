#include "collect/local_failure.h"

#include <errno.h>

#include "collect/local_options.h"
#include "platform/files.h"
#include "platform/linux/host.h"

typedef sc_error *id_check(int id);

static sc_error *check_list(const sc_text_list *ids, id_check *check)
{
    for (size_t i = 0; i < ids->count; i++) {
        sc_span rest = sc_span_of(ids->items[i]);
        for (uint64_t id; sc_span_parse_u64(sc_span_next_field(&rest, ','), &id);)
            SC_TRY(check((int)id));
    }
    return NULL;
}

static sc_error *check_ids(const sc_target *target, id_check *check)
{
    SC_TRY(check_list(&target->pids, check));
    return check_list(&target->tids, check);
}

static sc_error *check_exists(int id)
{
    if (sc_linux_probe_process(id) != ESRCH)
        return NULL;
    return sc_error_create(SC_ERROR_SYSTEM, "%d: no such process or thread; see 'ps'", id);
}

sc_error *sc_local_check_running(const sc_target *target)
{
    return check_ids(target, check_exists);
}

// The kernel guards a process's events by the same rule as its maps.
static sc_error *check_traceable(int id)
{
    char *maps = sc_format("/proc/%d/maps", id);
    int fd = sc_os_open(maps, SC_OS_READ);
    free(maps);
    if (fd >= 0) {
        sc_os_close(fd);
        return NULL;
    }
    SC_TRY(check_exists(id));
    return sc_error_create(SC_ERROR_SYSTEM, "%d: %s", id,
                           sc_linux_probe_process(id) == 0
                               ? "the process is privileged or forbids tracing; record it as root"
                               : "belongs to another user; record it as that user, or as root");
}

// Ubuntu's perf is a script that looks for the build made for the running kernel.
static sc_error *perf_of_other_kernel(sc_span complaint)
{
    if (sc_span_contains(complaint, "icrosoft"))
        return sc_error_create(SC_ERROR_SYSTEM,
                               "perf: none is installed for WSL's kernel; run 'sudo apt install "
                               "linux-tools-generic', and put the folder of "
                               "/usr/lib/linux-tools/*/perf first in PATH");
    return sc_error_create(SC_ERROR_SYSTEM,
                           "perf: none is installed for this kernel; run 'sudo apt install "
                           "linux-tools-%s', or put the folder of any /usr/lib/linux-tools/*/perf "
                           "first in PATH",
                           sc_linux_names_of_host().release);
}

static sc_error *not_permitted(const sc_target *target, sc_span errors)
{
    SC_TRY(check_ids(target, check_traceable));
    int needed = target->system_wide ? 0 : 1;
    sc_span before;
    sc_span after = {0};
    sc_span_split(errors, "perf_event_paranoid setting is ", &before, &after);
    if (after.size && (after.data[0] == '-' || after.data[0] - '0' <= needed))
        return sc_error_create(SC_ERROR_SYSTEM,
                               "perf is not permitted to record, though perf_event_paranoid allows "
                               "it; record as root, or in a container add CAP_PERFMON");
    return sc_error_create(SC_ERROR_SYSTEM,
                           "perf is not permitted to record; run 'sudo sysctl "
                           "kernel.perf_event_paranoid=%d', or in a container add CAP_PERFMON",
                           needed);
}

static sc_error *pass_on(sc_subprocess *perf)
{
    // After the cause comes a page of usage.
    sc_span cause;
    sc_span usage;
    if (sc_span_split(sc_buffer_span(&perf->errors), " Usage:", &cause, &usage))
        perf->errors.count = cause.size;
    char *complaint = sc_subprocess_complaint(perf);
    sc_error *error = sc_error_create(SC_ERROR_SYSTEM,
                                      "perf recorded nothing (%s); check the options", complaint);
    free(complaint);
    return error;
}

static sc_error *diagnose(const sc_target *target, sc_subprocess *perf)
{
    sc_span errors = sc_buffer_span(&perf->errors);
    if (!perf->status)
        return sc_error_create(SC_ERROR_SYSTEM, "perf wrote nothing; is the disk full?");
    if (sc_span_contains(errors, "perf not found for kernel"))
        return perf_of_other_kernel(errors);
    if (sc_span_contains(errors, "perf_event_mlock_kb,"))
        return sc_error_create(SC_ERROR_SYSTEM,
                               "perf may not lock the memory for its buffers; give a smaller -m, "
                               "end other recordings, or raise kernel.perf_event_mlock_kb");
    if (sc_span_contains(errors, "No permissions to read"))
        return sc_error_create(SC_ERROR_SYSTEM,
                               "this user may not read the kernel's tracepoints; record as root");
    if (sc_span_contains(errors, "perf_event_paranoid") ||
        sc_span_contains(errors, "No permission"))
        return not_permitted(target, errors);
    SC_TRY(sc_local_check_running(target));
    return pass_on(perf);
}

sc_error *sc_local_explain_failure(const sc_target *target, sc_words *options)
{
    sc_subprocess perf;
    SC_TRY(sc_local_rehearse(options, &perf));
    sc_error *error = diagnose(target, &perf);
    sc_subprocess_deinit(&perf);
    return error;
}
