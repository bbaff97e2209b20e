// What Linux and macOS each supply to the files of this folder.
#ifndef SC_PLATFORM_POSIX_VARIANT_H
#define SC_PLATFORM_POSIX_VARIANT_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

// Neither end is inherited.
bool sc_posix_pipe(int ends[2]);
// A file without a name, that is inherited and can be opened again as /dev/fd/N.
int sc_posix_open_lendable(void);
char **sc_posix_environment(void);
struct timespec sc_posix_modified(const struct stat *status);
// Puts the path of the file that is mapped there into `out`, and returns its size; 0 if it is not
// known. It is safe in a signal handler.
size_t sc_posix_mapped_path(const void *address, char *out, size_t room);
// Advice to the allocator: once for the program, and as each thread begins.
void sc_posix_tune_allocator(void);
void sc_posix_prepare_heap(void);

#endif
