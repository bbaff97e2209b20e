// Reads all of an input whose frames come named.
#ifndef SC_TESTS_FUZZ_NAMED_INPUT_H
#define SC_TESTS_FUZZ_NAMED_INPUT_H

#include "fuzz.h"
#include "recording/named_input.h"

static inline void check_sample(const sc_named_sample *sample, const sc_recording_info *info)
{
    touch(sample->thread_name);
    touch(sample->process_name);
    if (sample->kind == SC_NAMED_SAMPLE)
        require(sample->depth && sample->event < info->attrs.count,
                "a sample has a frame and an event");
    for (size_t i = 0; i < sample->depth; i++) {
        touch(sample->frames[i].path);
        touch(sample->frames[i].name);
        touch(sample->frames[i].raw_name);
    }
}

// Every recognizer sees the bytes, but the extension of `path` chooses their reader.
static inline void read_named_input(const char *path, sc_span bytes)
{
    sc_log log = {0};
    sc_named_input *input;
    (void)sc_input_format_of_head(bytes);
    if (!succeeded(sc_named_input_open(sc_input_format_of_name(path), path, bytes, &log, &input)))
        return;
    const sc_named_sample *sample;
    while (succeeded(sc_named_input_next(input, &sample)) && sample)
        check_sample(sample, sc_named_input_info(input));
    sc_named_input_close(input);
}

#endif
