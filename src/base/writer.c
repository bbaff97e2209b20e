#include "base/writer.h"

#include <errno.h>

#include "base/utf8.h"
#include "platform/environment.h"
#include "platform/files.h"
#include "platform/paths.h"

enum { DRAIN_SIZE = 128 << 10, NAMES_TO_TRY = 100, MOST_NAME_BYTES = 200 };

// Returns the descriptor, or -1 with errno set.
static int create_temporary(sc_writer *writer)
{
    sc_span path = sc_span_of(writer->final_path);
    sc_span name = sc_span_base_name(path);
    sc_span folder = sc_span_head(path, path.size - name.size);
    name = sc_span_head(name, MOST_NAME_BYTES);
    for (unsigned attempt = 0;; attempt++) {
        char *temporary = sc_format("%.*s.%.*s.%u-%u.tmp", SC_SPAN_ARGS(folder), SC_SPAN_ARGS(name),
                                    sc_os_process_id(), attempt);
        // Set first: a signal that comes during the call is handled before it returns.
        writer->temporary_path = temporary;
        int fd = sc_os_open(temporary, SC_OS_CREATE);
        if (fd >= 0)
            return fd;
        writer->temporary_path = NULL;
        free(temporary);
        if (errno != EEXIST || attempt == NAMES_TO_TRY)
            return -1;
    }
}

// Such a path may stand for a regular file that the shell has opened for appending.
static bool names_a_descriptor(sc_span path)
{
    return sc_span_is(path, "/dev/stdout") || sc_span_is(path, "/dev/stderr") ||
           sc_span_starts_with(path, "/dev/fd/") || sc_span_starts_with(path, "/proc/self/fd/");
}

static int open_destination(sc_writer *writer, const char *path)
{
    sc_os_status old;
    if (!sc_os_status_of(path, &old)) {
        writer->final_path = sc_format("%s", path);
        return create_temporary(writer);
    }
    if (old.kind != SC_OS_REGULAR || names_a_descriptor(sc_span_of(path)))
        return sc_os_open(path, SC_OS_APPEND);
    if (!sc_os_may_write(path))
        return -1;
    writer->final_path = sc_os_real_path(path);
    int fd = writer->final_path ? create_temporary(writer) : -1;
    if (fd >= 0)
        sc_os_set_permissions(fd, old.permissions);
    return fd;
}

static void release(sc_writer *writer)
{
    sc_buffer_deinit(&writer->buffer);
    free(writer->path);
    free(writer->final_path);
    char *temporary_path = writer->temporary_path;
    *writer = (sc_writer){.fd = -1};
    free(temporary_path); // Last, because a signal handler may read the field.
}

sc_error *sc_writer_open(sc_writer *writer, const char *path)
{
    bool standard = !path || !*path || !strcmp(path, "-");
    *writer = (sc_writer){.path = sc_format("%s", standard ? "standard output" : path)};
    writer->fd = standard ? SC_STANDARD_OUTPUT : open_destination(writer, path);
    if (writer->fd >= 0)
        return NULL;
    sc_error *error = sc_error_from_errno(errno, "%s: cannot write", path);
    release(writer);
    return error;
}

static void write_bytes(sc_writer *writer, sc_span bytes)
{
    if (bytes.size && !writer->failure && !sc_os_write(writer->fd, bytes.data, bytes.size))
        writer->failure = errno;
}

static void write_all(sc_writer *writer, sc_span bytes)
{
    sc_buffer spelled = {0};
    if (writer->spells_controls) {
        sc_utf8_add_printable_lines(&spelled, bytes);
        bytes = sc_buffer_span(&spelled);
    }
    write_bytes(writer, bytes);
    sc_buffer_deinit(&spelled);
}

static void flush(sc_writer *writer)
{
    write_all(writer, sc_buffer_span(&writer->buffer));
    writer->buffer.count = 0;
}

void sc_writer_drain(sc_writer *writer)
{
    if (writer->buffer.count >= DRAIN_SIZE)
        flush(writer);
}

void sc_writer_write(sc_writer *writer, sc_span bytes)
{
    flush(writer);
    write_all(writer, bytes);
}

sc_error *sc_writer_check(const sc_writer *writer)
{
    if (!writer->failure)
        return NULL;
    return sc_error_from_errno(writer->failure, "%s: cannot write", writer->path);
}

void sc_writer_hand_over(sc_writer *writer)
{
    if (writer->fd >= 0 && !sc_os_close(writer->fd) && !writer->failure)
        writer->failure = errno;
    writer->fd = -1;
}

sc_error *sc_writer_close(sc_writer *writer, sc_error *outcome)
{
    if (!outcome)
        flush(writer);
    if (writer->fd != SC_STANDARD_OUTPUT)
        sc_writer_hand_over(writer);
    if (writer->temporary_path) {
        if (!outcome && !writer->failure &&
            !sc_os_rename(writer->temporary_path, writer->final_path))
            writer->failure = errno;
        if (outcome || writer->failure)
            sc_os_remove(writer->temporary_path);
    }
    sc_error *error = outcome ? outcome : sc_writer_check(writer);
    release(writer);
    return error;
}
