// Opening and reading files, whether the user named them or a recording did.
#ifndef SC_BASE_FILE_H
#define SC_BASE_FILE_H

#include "base/buffer.h"
#include "base/error.h"

// Opens a regular file for reading. Anything else, such as a FIFO or a device, is an error and is
// never opened.
SC_MUST_USE sc_error *sc_file_open(const char *path, int *out_fd, uint64_t *out_size);
void sc_file_close(int fd);
// Appends `size` bytes from `offset`, or if they cannot all be read, none. Thread-safe.
SC_MUST_USE bool sc_file_read_at(int fd, uint64_t offset, size_t size, sc_buffer *out);

// Appends all of a file that the user named, which may be a pipe.
SC_MUST_USE sc_error *sc_file_read(const char *path, sc_buffer *out);
// The same for a path that came from a recording: it must be a regular file.
SC_MUST_USE sc_error *sc_file_read_regular(const char *path, sc_buffer *out);

// Maps a regular file for reading.
SC_MUST_USE sc_error *sc_file_map(const char *path, sc_span *out);
void sc_file_unmap(sc_span mapping);
// Gives back the memory of a part of a mapping. It stays readable, for any thread.
void sc_file_release(sc_span part);

bool sc_file_is_regular(const char *path);
bool sc_file_is_folder(const char *path);

// The same text for all paths that this system's usual file system takes for one. To be freed.
SC_NEVER_NULL char *sc_file_name_key(sc_span path);

#endif
