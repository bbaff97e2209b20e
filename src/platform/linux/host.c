#include "platform/linux/host.h"

#include <errno.h>
#include <link.h>
#include <linux/perf_event.h>
#include <signal.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

sc_linux_names sc_linux_names_of_host(void)
{
    sc_linux_names names = {0};
    struct utsname host;
    if (uname(&host) == 0) {
        memcpy(names.release, host.release, sizeof names.release);
        memcpy(names.host_name, host.nodename, sizeof names.host_name);
    }
    return names;
}

static int64_t time_ns(clockid_t clock)
{
    struct timespec time = {0};
    (void)clock_gettime(clock, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

int64_t sc_linux_boot_time_ns(void)
{
    return time_ns(CLOCK_REALTIME) - time_ns(CLOCK_BOOTTIME);
}

const char *sc_linux_vdso(size_t *out_size)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel passes the address as a number.
    const ElfW(Ehdr) *header = (const void *)getauxval(AT_SYSINFO_EHDR);
    // The section headers come last.
    *out_size = header ? header->e_shoff + (size_t)header->e_shnum * header->e_shentsize : 0;
    return (const char *)header;
}

bool sc_linux_is_root(void)
{
    return geteuid() == 0;
}

int sc_linux_probe_process(int pid)
{
    return kill(pid, 0) == 0 ? 0 : errno;
}

void sc_linux_interrupt(int pid)
{
    kill(pid, SIGINT);
}

static bool can_open(struct perf_event_attr event)
{
    event.size = sizeof event;
    event.sample_period = 1000000;
    event.disabled = true;
    long fd = syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    if (fd >= 0)
        close((int)fd);
    return fd >= 0;
}

bool sc_linux_can_count_cycles(void)
{
    return can_open((struct perf_event_attr){
        .type = PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_CPU_CYCLES, .exclude_kernel = true});
}

bool sc_linux_can_sample_kernel(void)
{
    return can_open(
        (struct perf_event_attr){.type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_CPU_CLOCK});
}
