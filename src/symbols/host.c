#include "symbols/host.h"

#include <link.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <time.h>

#include "base/file.h"
#include "base/lines.h"
#include "binary/elf/elf.h"

bool sc_host_made(const sc_recording_info *info)
{
    struct utsname host;
    const char *android_version = sc_recording_meta(info, "android_version");
    if (uname(&host) != 0 || info->arch != sc_arch_of_host() ||
        (android_version && *android_version))
        return false;
    return (!*info->os_release || strcmp(info->os_release, host.release) == 0) &&
           (!*info->host_name || strcmp(info->host_name, host.nodename) == 0);
}

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

bool sc_host_was_up_at(int64_t time_ns)
{
    struct timespec now = {0};
    struct timespec uptime = {0};
    (void)clock_gettime(CLOCK_REALTIME, &now);
    (void)clock_gettime(CLOCK_BOOTTIME, &uptime);
    return !time_ns || nanoseconds(now) - nanoseconds(uptime) <= time_ns;
}

sc_build_id sc_host_kernel_build_id(void)
{
    sc_buffer notes = {0};
    sc_error_destroy(sc_file_read_regular("/sys/kernel/notes", &notes));
    sc_build_id id = sc_elf_build_id_in_notes(sc_buffer_span(&notes));
    sc_buffer_deinit(&notes);
    return id;
}

sc_span sc_host_vdso(void)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel passes the address as a number.
    const ElfW(Ehdr) *header = (const void *)getauxval(AT_SYSINFO_EHDR);
    if (!header)
        return (sc_span){"", 0};
    // The section headers come last.
    return (sc_span){(const char *)header,
                     header->e_shoff + (size_t)header->e_shnum * header->e_shentsize};
}

uint32_t sc_host_inner_pid(uint32_t pid)
{
    char *path = sc_format("/proc/%u/status", pid);
    sc_buffer status = {0};
    sc_error_destroy(sc_file_read_regular(path, &status));
    uint64_t inner = pid;
    sc_lines lines = sc_lines_of(sc_buffer_span(&status));
    for (sc_span line; sc_lines_next(&lines, &line);) {
        sc_span outer;
        sc_span last;
        if (sc_span_starts_with(line, "NSpid:") && sc_span_split_last(line, '\t', &outer, &last) &&
            sc_span_parse_u64(last, &inner))
            break;
    }
    sc_buffer_deinit(&status);
    free(path);
    return (uint32_t)inner;
}

int64_t sc_host_file_time_ns(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? nanoseconds(status.st_mtim) : 0;
}

bool sc_host_file_is_unchanged(const char *path, uint64_t inode, int64_t since_ns)
{
    struct stat status;
    // An overlay file system may mark its layer in the upper half of an inode number.
    return stat(path, &status) == 0 && (!inode || (uint32_t)inode == (uint32_t)status.st_ino) &&
           (!since_ns || nanoseconds(status.st_mtim) <= since_ns);
}
