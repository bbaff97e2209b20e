// What a flame graph is drawn from, be it a page or a picture.
#ifndef SC_OUTPUT_FLAME_FLAME_H
#define SC_OUTPUT_FLAME_FLAME_H

#include "analysis/diff/diff.h"
#include "analysis/summary/summary.h"
#include "base/keys.h"
#include "output/spelled_options.h"

// What a box is coloured as.
typedef enum {
    SC_FLAME_NATIVE,
    SC_FLAME_KERNEL,
    SC_FLAME_JAVA,
    SC_FLAME_JIT,
    SC_FLAME_INLINED,
    SC_FLAME_KINDS,
} sc_flame_kind;

typedef enum { SC_FLAME_EVENTS, SC_FLAME_SAMPLES, SC_FLAME_NANOSECONDS } sc_flame_unit;

// The inputs of the command line, and its options that chose and shaped the samples.
typedef struct {
    sc_text_list inputs;
    sc_spelled_options options;
} sc_flame_command;

typedef struct {
    const sc_profile *profile; // In a comparison, the later side.
    const sc_functions *functions;
    const sc_diff *diff;         // NULL unless it is a comparison.
    uint32_t first_event;        // The one to show first.
    const sc_summary *summary;   // Of the first event; NULL in a comparison.
    sc_flame_command command;    // For the caller to fill in.
    uint64_t duration_ns;        // Of the longest recording: all are drawn from their own start.
    bool counts_samples;         // Each sample weighs 1.
    bool has_real_samples;       // Each moment is one sample, not the sum of a stack's.
    SC_ARRAY(sc_thread) threads; // In first-seen order, each under its last name.
    sc_u32_list thread_of_stack; // In a comparison, the earlier side's stacks come first.
    sc_keys thread_numbers;
} sc_flame;

// For a page, the summary's profile needs a timeline, and its inputs apart. The summary need only
// be begun, until the flame's heading or findings are written.
sc_flame sc_flame_of_summary(const sc_summary *summary, bool counts_samples);
sc_flame sc_flame_of_diff(const sc_diff *diff);
void sc_flame_deinit(sc_flame *flame);

sc_flame_unit sc_flame_unit_of(const sc_flame *flame, uint32_t event);
sc_flame_kind sc_flame_kind_of(sc_code_kind kind, bool is_inlined);

#endif
