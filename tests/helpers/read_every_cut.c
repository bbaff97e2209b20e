// Shortens a recording a byte at a time, in place, and prints what is read at each size:
// "SIZE SAMPLES whole", "SIZE SAMPLES damaged" or "SIZE 0 refused". A process for each would be
// slow.
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "samples/stream.h"

static sc_error *read_to_end(sc_session *session, const char *path, sc_stream_totals *out)
{
    sc_stream *stream;
    SC_TRY(sc_stream_open(session, path, &stream));
    const sc_sample *sample;
    sc_error *error;
    do
        error = sc_stream_next(stream, &sample);
    while (!error && sample);
    if (!error)
        *out = *sc_stream_totals_of(stream);
    sc_stream_close(stream);
    return error;
}

static sc_error *read_cut(const char *path, off_t size)
{
    sc_options options = {.jobs = 1};
    sc_log log = {0};
    sc_session *session;
    SC_TRY(sc_session_create(&options, sc_rules_of_scripts(), &log, &session));
    sc_stream_totals totals = {0};
    sc_error *refusal = read_to_end(session, path, &totals);
    const char *outcome = totals.damaged ? "damaged" : "whole";
    printf("%jd %" PRIu64 " %s\n", (intmax_t)size, totals.delivered_samples,
           refusal ? "refused" : outcome);
    sc_error_destroy(refusal);
    sc_session_destroy(session);
    return NULL;
}

int main(int argc, char **argv)
{
    struct stat file;
    if (argc != 2 || stat(argv[1], &file) != 0)
        return 2;
    for (off_t size = file.st_size; size >= 0; size--)
        if (truncate(argv[1], size) != 0 || read_cut(argv[1], size))
            return 1;
    return 0;
}
