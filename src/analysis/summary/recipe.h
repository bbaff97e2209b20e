// How a recording was made, as far as its recorder's command line tells.
#ifndef SC_ANALYSIS_SUMMARY_RECIPE_H
#define SC_ANALYSIS_SUMMARY_RECIPE_H

#include "recording/info.h"

enum { SC_RECIPE_MOST_EVENTS = 4, SC_LARGEST_STACK_COPY = 65528 };

typedef enum { SC_CHAINS_NONE, SC_CHAINS_BY_POINTER, SC_CHAINS_UNWOUND } sc_chain_method;

// The texts are the recording's. What is not known is NULL or 0.
typedef struct {
    bool is_on_android;
    const char *app;
    const char *pids;
    const char *tids;
    bool is_system_wide;
    const char *const *program; // With its arguments.
    size_t program_size;
    const char *events[SC_RECIPE_MOST_EVENTS];
    size_t event_count;
    uint64_t frequency;
    uint64_t period;
    sc_chain_method chains;
    uint64_t stack_size; // Of the copy that is unwound.
} sc_recipe;

sc_recipe sc_recipe_of(const sc_recording_info *info);

#endif
