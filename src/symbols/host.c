#include "symbols/host.h"

#include "platform/paths.h"

int64_t sc_host_file_time_ns(const char *path)
{
    sc_os_status status;
    return sc_os_status_of(path, &status) ? status.modified_ns : 0;
}

bool sc_host_file_is_unchanged(const char *path, uint64_t inode, int64_t since_ns)
{
    sc_os_status status;
    // An overlay file system may mark its layer in the upper half of an inode number.
    return sc_os_status_of(path, &status) &&
           (!inode || (uint32_t)inode == (uint32_t)status.inode) &&
           (!since_ns || status.modified_ns <= since_ns);
}
