// What the running system says about itself, to be compared with a recording.
#ifndef SC_SYMBOLS_HOST_H
#define SC_SYMBOLS_HOST_H

#include "recording/info.h"

// Whether the recording may have been made here, under the kernel release that is running.
bool sc_host_made(const sc_recording_info *info);
// Whether the system has been up since that time. 0 stands for now.
bool sc_host_was_up_at(int64_t time_ns);

sc_build_id sc_host_kernel_build_id(void);
// The ELF image of this process's vdso; empty if it has none.
sc_span sc_host_vdso(void);

// Whether a process is running, and sees other mounts or another root than this one does.
bool sc_host_is_contained(uint32_t pid);
// The id that a running process has in its own container, or else `pid`.
uint32_t sc_host_inner_pid(uint32_t pid);

// When a file was last written, or 0 if there is none.
int64_t sc_host_file_time_ns(const char *path);
// Whether the file at `path` has that inode and has not been written since that time. An inode or
// a time of 0 is not checked.
bool sc_host_file_is_unchanged(const char *path, uint64_t inode, int64_t since_ns);

#endif
