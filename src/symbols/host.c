#include "symbols/host.h"

#include "platform/paths.h"

static bool has_other(uint32_t pid, const char *entry)
{
    char *their_path = sc_format("/proc/%u/%s", pid, entry);
    char *our_path = sc_format("/proc/self/%s", entry);
    sc_os_status theirs;
    sc_os_status ours;
    bool differs = sc_os_status_of(their_path, &theirs) && sc_os_status_of(our_path, &ours) &&
                   (theirs.device != ours.device || theirs.inode != ours.inode);
    free(their_path);
    free(our_path);
    return differs;
}

bool sc_host_is_contained(uint32_t pid)
{
    return has_other(pid, "ns/mnt") || has_other(pid, "root");
}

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
