// What only Linux can tell or do. It is for the folders named linux, which other builds leave out.
#ifndef SC_PLATFORM_LINUX_HOST_H
#define SC_PLATFORM_LINUX_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char release[65];
    char host_name[65];
} sc_linux_names;

// Empty if they cannot be had.
sc_linux_names sc_linux_names_of_host(void);
// Since 1970.
int64_t sc_linux_boot_time_ns(void);
// The ELF image of this process's vdso, or NULL.
const char *sc_linux_vdso(size_t *out_size);
bool sc_linux_is_root(void);

// 0 if this user may signal the process; otherwise ESRCH or EPERM.
int sc_linux_probe_process(int pid);
// As Ctrl-C would.
void sc_linux_interrupt(int pid);

// Whether this user may open such a perf event.
bool sc_linux_can_count_cycles(void);
bool sc_linux_can_sample_kernel(void);

#endif
