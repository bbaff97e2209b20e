#include "recording/named_input.h"

sc_error *sc_named_input_open(const sc_input_format *format, const char *path, sc_span bytes,
                              const sc_log *log, sc_named_input **out)
{
    sc_named_input *input = SC_NEW(sc_named_input);
    input->reader = format->named_reader;
    input->state = sc_alloc_zeroed(1, input->reader->state_size);
    input->log = log;
    input->info = (sc_recording_info){
        .path = path,
        .recorder = format->recorder,
        .arch = SC_ARCH_UNKNOWN,
        .machine = "",
        .os_release = "",
        .host_name = "",
        .cpu_description = "",
    };
    sc_error *error = input->reader->open(input, bytes);
    if (error) {
        sc_named_input_close(input);
        return sc_error_wrap(error, "%s", path);
    }
    *out = input;
    return NULL;
}

void sc_named_input_close(sc_named_input *input)
{
    if (!input)
        return;
    if (input->reader->deinit)
        input->reader->deinit(input->state);
    free(input->state);
    SC_ARRAY_DEINIT(&input->frames);
    SC_ARRAY_DEINIT(&input->info.command_line);
    SC_ARRAY_DEINIT(&input->info.attrs);
    SC_ARRAY_DEINIT(&input->info.meta);
    sc_arena_deinit(&input->texts);
    free(input);
}

const sc_recording_info *sc_named_input_info(const sc_named_input *input)
{
    return &input->info;
}

sc_named_losses sc_named_input_losses(const sc_named_input *input)
{
    return input->losses;
}

sc_error *sc_named_input_next(sc_named_input *input, const sc_named_sample **out)
{
    input->sample = (sc_named_sample){.thread_name = {"", 0}, .process_name = {"", 0}};
    input->frames.count = 0;
    bool done = false;
    SC_TRY(sc_error_wrap(input->reader->next(input, &done), "%s", input->info.path));

    if (input->sample.period > UINT64_MAX - input->total_period)
        return sc_error_create(SC_ERROR_LIMIT,
                               "%s: the counts add up to more than 64 bits hold; scale them down",
                               input->info.path);
    input->total_period += input->sample.period;
    input->sample.frames = input->frames.items;
    input->sample.depth = input->frames.count;
    *out = done ? NULL : &input->sample;
    return NULL;
}
