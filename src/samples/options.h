// What a user can ask of every command. Zeroed options are the defaults; all texts are borrowed.
#ifndef SC_SAMPLES_OPTIONS_H
#define SC_SAMPLES_OPTIONS_H

#include "samples/rules.h"
#include "samples/steps.h"
#include "symbols/finder.h"

typedef enum { SC_SWITCH_DEFAULT, SC_SWITCH_ON, SC_SWITCH_OFF } sc_switch;

// Numbers come as typed, each text a comma-separated list; the filter parses them.
typedef struct {
    sc_text_list cpus; // Also ranges, as 0-3.
    sc_text_list include_pids;
    sc_text_list exclude_pids;
    sc_text_list include_tids;
    sc_text_list exclude_tids;
    sc_text_list include_process_names; // These four are regular expressions.
    sc_text_list exclude_process_names;
    sc_text_list include_thread_names;
    sc_text_list exclude_thread_names;
    sc_text_list exact_thread_names;
    sc_text_list events; // By name.
    const char *filter_file;
    const char *time; // FROM-TO, in seconds or per cent from the first sample; either may be empty.
} sc_filter_options;

typedef struct {
    sc_symbol_options symbols;
    sc_filter_options filter;
    sc_text_list proguard_files;
    sc_text_list aggregate_threads; // Regular expressions.
    sc_text_list remove_methods;    // These three are patterns (samples/frames/patterns.h).
    sc_text_list focus;
    sc_text_list ignore;
    sc_step_list steps; // What follows them.
    sc_off_cpu_mode off_cpu;
    sc_switch cut_unmapped;
    sc_switch show_art_frames;
    sc_switch show_runtime_frames;
    sc_switch merge_jit;
    sc_switch inline_frames;
    bool short_names;
    bool strict;   // Damage is an error.
    unsigned jobs; // 0 for the default.
    bool no_mmap;  // Read recordings with read(), so that no signal can come of one that shrinks.
} sc_options;

// Frees the lists, not their texts.
void sc_options_deinit(sc_options *options);

// The mode for a --trace-offcpu word, such as "on-cpu".
SC_MUST_USE sc_error *sc_off_cpu_mode_parse(const char *word, sc_off_cpu_mode *out);

#endif
