#include "samples/replay/named_replay.h"

void sc_named_replay_deinit(sc_named_replay *replay)
{
    sc_named_input_close(replay->input);
    sc_map_deinit(&replay->number_of_tid);
}

static void offer(sc_named_replay *replay, const sc_named_sample *named)
{
    sc_names *names = replay->selection->session->names;
    sc_identity who = {
        .number = sc_map_number(&replay->number_of_tid, named->tid),
        .pid = named->pid,
        .tid = named->tid,
        .name = sc_name_of(names, named->thread_name),
        .process_name = sc_name_of(names, named->process_name),
    };
    sc_sample sample = {.time_ns = named->time_ns,
                        .weight = named->period,
                        .event = named->event,
                        .cpu = named->cpu};
    if (named->kind != SC_NAMED_SAMPLE) {
        sample.flags =
            named->kind == SC_NAMED_SWITCH_IN ? SC_SAMPLE_SWITCH_IN : SC_SAMPLE_SWITCH_OUT;
        sc_selection_switch(replay->selection, &who, sample);
        return;
    }
    sample.flags = named->frames[0].in_kernel ? SC_SAMPLE_IN_KERNEL : 0;
    sc_span frames = {(const char *)named->frames, named->depth * sizeof *named->frames};
    sc_selection_offer(replay->selection, &who, &(sc_pending){.sample = sample, .body = frames});
}

sc_error *sc_named_replay_advance(sc_named_replay *replay, bool *out_ended)
{
    *out_ended = false;
    while (!*out_ended && !sc_batch_is_full(replay->selection->batch)) {
        const sc_named_sample *named;
        SC_TRY(sc_named_input_next(replay->input, &named));
        *out_ended = !named;
        if (named)
            offer(replay, named);
    }
    if (*out_ended)
        sc_selection_finish(replay->selection);
    sc_named_losses losses = sc_named_input_losses(replay->input);
    replay->selection->totals.lost_records = losses.lost_records;
    replay->selection->totals.damaged = losses.damaged;
    return NULL;
}
