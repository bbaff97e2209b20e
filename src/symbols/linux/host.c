#include "symbols/host.h"

#include "base/file.h"
#include "base/lines.h"
#include "binary/elf/elf.h"
#include "platform/linux/host.h"

bool sc_host_made(const sc_recording_info *info)
{
    sc_linux_names host = sc_linux_names_of_host();
    const char *android_version = sc_recording_meta(info, "android_version");
    if (info->arch != sc_arch_of_host() || (android_version && *android_version))
        return false;
    return (!*info->os_release || strcmp(info->os_release, host.release) == 0) &&
           (!*info->host_name || strcmp(info->host_name, host.host_name) == 0);
}

bool sc_host_was_up_at(int64_t time_ns)
{
    return !time_ns || sc_linux_boot_time_ns() <= time_ns;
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
    size_t size;
    const char *image = sc_linux_vdso(&size);
    return (sc_span){image ? image : "", size};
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
