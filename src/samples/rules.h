// How commands differ in what they take from a recording. Each starts from one of the presets, and
// the user's options (samples/options.h) are laid over that.
#ifndef SC_SAMPLES_RULES_H
#define SC_SAMPLES_RULES_H

#include "base/compiler.h"

// How finely frames are told apart. Coarser frames make fewer distinct stacks.
typedef enum {
    SC_DETAIL_FUNCTION, // By binary, symbol and name.
    SC_DETAIL_ADDRESS,  // And by vaddr.
    SC_DETAIL_PROCESS,  // And by run-time address and mapping.
} sc_detail;

// What to make of a recording with simpleperf's --trace-offcpu.
typedef enum {
    SC_OFF_CPU_DEFAULT, // In the user's options only: as the command prefers.
    SC_OFF_CPU_MIXED,   // Both kinds, under the on-CPU event.
    SC_OFF_CPU_BOTH,    // Both kinds, each under its own event.
    SC_OFF_CPU_ON_ONLY,
    SC_OFF_CPU_OFF_ONLY,
    SC_OFF_CPU_GAPS,     // Mixed, and every sample weighs the time until its thread's next.
    SC_OFF_CPU_RECORDED, // Periods as recorded.
} sc_off_cpu_mode;

typedef struct {
    sc_detail detail;
    sc_off_cpu_mode off_cpu;
    bool leaf_only;    // Deliver the first frame alone.
    bool branches;     // Deliver a sample per branch instead: its target, then its source.
    bool cut_unmapped; // End a chain before its first caller that has no mapping.
    bool cut_at_entry; // End a chain after libc's __libc_init or __start_thread.
    bool show_art_frames;
    bool merge_jit;       // Show a JIT-compiled method as its dex method.
    bool keeps_jit_paths; // Show an old recording's JIT code under its own file, not "[JIT cache]".
    bool keep_jit_range;  // See sc_address.
    bool name_addresses;  // Call an unnamed frame "libc.so[+1a2b]", not "unknown".
    bool unknown_in_traces; // But not in an Android Studio trace, as report_sample.py.
    bool keep_module;       // See sc_address.
    bool inline_frames;     // Add the frames of inlined calls.
    bool source_lines;      // Fill in each frame's source position.
    bool all_overloads;     // Name every method that an obfuscated name could be.
    bool counters;          // Deliver the counter values that ride in samples.
    bool switches;          // Deliver context switches too, unfiltered and with no frames.
    bool explains_itself; // The command tells of lost records and unnamed frames, so no note need.
} sc_rules;

// As `simpleperf report`.
sc_rules sc_rules_of_report(void);
// As upstream's script library: for every other command.
sc_rules sc_rules_of_scripts(void);

#endif
