#include "platform/signals.h"

#include <signal.h>

#include "platform/posix/variant.h"

enum { LONGEST_PATH = 4096 };

// NOLINTNEXTLINE(*-avoid-non-const-global-variables): a handler has no argument to carry it in.
static const sc_os_handlers *installed;

static void on_bus_error(int number, siginfo_t *fault, void *context)
{
    (void)number;
    (void)context;
    char path[LONGEST_PATH];
    installed->lose_mapping(path, sc_posix_mapped_path(fault->si_addr, path, sizeof path));
}

static void on_request(int number)
{
    if (installed->survives_request())
        return;
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void sc_os_handle_signals(const sc_os_handlers *handlers)
{
    installed = handlers;
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)signal(SIGCHLD, SIG_DFL); // If it came ignored, children's statuses would be lost.
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO},
              NULL);
    static const int requests[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++)
        if (signal(requests[i], on_request) == SIG_IGN)
            (void)signal(requests[i], SIG_IGN); // As under nohup.
}

// A shell script's background job starts with SIGINT ignored, yet is sent one to stop it.
void sc_os_heed_interrupts(void)
{
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_request, .sa_flags = SA_RESTART}, NULL);
}
