// Open files. Paths are UTF-8. A call that fails returns false, -1 or NULL and sets errno; none
// fails because a signal came. Descriptors are binary, and other programs do not inherit them.
#ifndef SC_PLATFORM_FILES_H
#define SC_PLATFORM_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SC_STANDARD_INPUT, SC_STANDARD_OUTPUT, SC_STANDARD_ERROR };

typedef enum {
    SC_OS_READ,
    SC_OS_READ_AT_ONCE, // Does not wait for a FIFO's writer.
    SC_OS_APPEND,       // To what exists.
    SC_OS_CREATE,       // Fails with EEXIST if anything is there.
} sc_os_open_mode;

typedef enum { SC_OS_REGULAR, SC_OS_FOLDER, SC_OS_OTHER } sc_os_kind;

enum { SC_OS_OWNER_ONLY = 0600, SC_OS_ALL_MAY_READ = 0004 };

typedef struct {
    sc_os_kind kind;
    unsigned permissions; // As for chmod.
    uint64_t size;
    int64_t modified_s;
    int64_t modified_ns; // The same time, also since 1970.
    uint64_t device;     // These two tell one file from another.
    uint64_t inode;
} sc_os_status;

int sc_os_open(const char *path, sc_os_open_mode mode);
// A file without a name, to write and read.
int sc_os_open_temporary(void);
int sc_os_duplicate(int fd);
bool sc_os_close(int fd);

// These may move fewer bytes than asked. Reading returns 0 at the end.
ptrdiff_t sc_os_read(int fd, void *into, size_t size);
ptrdiff_t sc_os_read_at(int fd, void *into, size_t size, uint64_t offset); // Thread-safe.
// Writes all. It may be called when the process is being cut short.
bool sc_os_write(int fd, const void *bytes, size_t size);

bool sc_os_status_of_open(int fd, sc_os_status *out);
// Some file systems have none to keep, so this cannot fail.
void sc_os_set_permissions(int fd, unsigned permissions);

// Maps the first `size` bytes, at least one, for reading. The mapping outlasts the descriptor.
const void *sc_os_map(int fd, uint64_t size);
void sc_os_unmap(const void *bytes, size_t size);

// Bytes that a program which we start can open as a file, until the loan ends.
typedef struct {
    char *path;
    int fd;
} sc_os_loan;

bool sc_os_lend(const void *bytes, size_t size, sc_os_loan *out);
void sc_os_end_loan(sc_os_loan *loan);

#endif
