// The stretches of time in which a thread stayed inside a function.
#ifndef SC_ANALYSIS_STRETCHES_H
#define SC_ANALYSIS_STRETCHES_H

#include "analysis/model/functions.h"
#include "analysis/profile.h"

typedef struct {
    const sc_function *function; // The outermost that matches.
    const sc_thread *thread;
    uint32_t input;
    uint64_t start_ns;
    uint64_t duration_ns;
    uint64_t last_ns; // Up to here, a time range holds all of it and no later sample.
    uint64_t off_cpu_ns;
    uint64_t preempted_ns; // Part of `off_cpu_ns`.
    uint64_t samples;
    const sc_function *callee; // The heaviest that it called directly, or NULL.
    uint64_t callee_ns;
} sc_stretch;

typedef struct {
    const sc_profile *profile;
    const sc_event *event;
    sc_functions functions;
    SC_ARRAY(sc_stretch) list; // Longest first.
    // Some stretch ended where its thread left the CPU for a place that was not recorded.
    bool may_be_split;
} sc_stretches;

// The profile needs a timeline, with its inputs apart. On success, call `sc_stretches_deinit`.
SC_MUST_USE sc_error *sc_stretches_init(sc_stretches *stretches, const sc_profile *profile,
                                        uint32_t event, const sc_text_list *patterns);
void sc_stretches_deinit(sc_stretches *stretches);

#endif
