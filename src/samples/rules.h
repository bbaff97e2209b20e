// How commands differ in what they take from a recording. Each starts from one of the presets, and
// the user's options (samples/options.h) are laid over that.
#ifndef SC_SAMPLES_RULES_H
#define SC_SAMPLES_RULES_H

#include "base/compiler.h"

// How finely frames are told apart. Coarser frames make fewer distinct stacks.
typedef enum {
    SC_DETAIL_FUNCTION, // By binary, symbol and name.
    SC_DETAIL_ADDRESS,  // And by vaddr.
    SC_DETAIL_PROCESS,  // And by run-time address and, in a file, by mapping.
    SC_DETAIL_MAPPING,  // And by mapping everywhere.
} sc_detail;

// What to make of a recording with waits.
typedef enum {
    SC_OFF_CPU_DEFAULT, // In the user's options only: as the command prefers.
    SC_OFF_CPU_MIXED,   // Both kinds, under the on-CPU event.
    SC_OFF_CPU_BOTH,    // Both kinds, each under its own event.
    SC_OFF_CPU_ON_ONLY,
    SC_OFF_CPU_OFF_ONLY,
    SC_OFF_CPU_GAPS,     // Mixed, and every sample weighs the time until its thread's next.
    SC_OFF_CPU_RECORDED, // Periods as recorded.
} sc_off_cpu_mode;

// Which binary ART's JIT code is shown in.
typedef enum {
    SC_JIT_IN_CACHE,    // One for the whole cache.
    SC_JIT_IN_RANGES,   // One for each range of it, which takes far more memory.
    SC_JIT_AS_RECORDED, // The same, and an old recording's temporary files keep their paths.
} sc_jit_files;

// What a frame without a symbol is called.
typedef enum {
    SC_UNNAMED_UNKNOWN,    // "unknown".
    SC_UNNAMED_BY_ADDRESS, // "libc.so[+1a2b]".
    SC_UNNAMED_AS_SCRIPT,  // By address, but "unknown" in a trace, as report_sample.py has it.
} sc_unnamed_style;

// What is delivered.
typedef struct {
    sc_off_cpu_mode off_cpu;
    // Time the waits of Linux perf's recordings unasked. Otherwise their switches are counted.
    bool times_switches;
    bool wakers;   // After a wait, what ended it: see SC_SAMPLE_WAKER.
    bool branches; // A sample per branch instead: its target, then its source.
    bool counters; // The counter values that ride in samples.
    bool switches; // Context switches too, unfiltered and with no frames.
} sc_sample_rules;

// Which frames of a chain are kept.
typedef struct {
    bool leaf_only;
    bool cut_unmapped; // End it before its first caller that has no mapping.
    bool cut_at_entry; // End it after libc's __libc_init or __start_thread.
    bool show_art_frames;
    // Hide every runtime's glue but never its work (samples/frames/runtimes.h), and flag the
    // samples.
    bool hide_glue;
} sc_chain_rules;

// What a frame says.
typedef struct {
    sc_detail detail;
    sc_unnamed_style unnamed;
    sc_jit_files jit_files;
    bool merge_jit;    // Show a JIT-compiled method as its dex method.
    bool keep_module;  // See sc_address.
    bool inlined;      // Add the frames of inlined calls.
    bool source_lines; // Fill in the source position.
} sc_frame_rules;

typedef struct {
    sc_sample_rules samples;
    sc_chain_rules chains;
    sc_frame_rules frames;
    bool explains_itself; // The command tells of lost records and unnamed frames, so no note need.
    bool lists_binaries;  // It uses every binary that was looked for, so none is loaded ahead.
} sc_rules;

// As `simpleperf report`.
sc_rules sc_rules_of_report(void);
// As upstream's script library: for the commands that other programs read.
sc_rules sc_rules_of_scripts(void);
// In the program's own language: for the views that are scorch's own, such as the summary.
sc_rules sc_rules_of_views(void);

#endif
