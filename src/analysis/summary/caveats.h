// The reasons to doubt a profile.
#ifndef SC_ANALYSIS_SUMMARY_CAVEATS_H
#define SC_ANALYSIS_SUMMARY_CAVEATS_H

#include "analysis/model/costs.h"
#include "analysis/model/slice.h"

// Each says what a caveat's `amount` is.
typedef enum {
    SC_CAVEAT_DAMAGED,          // The number of inputs that were read only in part.
    SC_CAVEAT_LOST_SAMPLES,     // Their share of all that were taken.
    SC_CAVEAT_UNNAMED,          // The share of the weight whose sampled function has no name.
    SC_CAVEAT_NO_CALL_CHAINS,   // 1.
    SC_CAVEAT_CUT_OFF_STACKS,   // The share of the weight whose outer callers are missing.
    SC_CAVEAT_FEW_SAMPLES,      // How far off a share can be, at 95% confidence.
    SC_CAVEAT_UNEVEN_WEIGHTS,   // The number of equal samples that would be as precise.
    SC_CAVEAT_COUNTED_SWITCHES, // The number of context switches, whose lengths are not shown.
    SC_CAVEAT_STACKLESS_WAITS,  // 1: no wait has a stack.
    SC_CAVEAT_UNSAMPLED_WAITS,  // The share of the time off the CPU that has none.
    SC_CAVEAT_CUT_OFF_WAITS,    // The share of it whose stacks end before the code that waited.
    SC_CAVEAT_MOSTLY_WAITING,   // The time on a CPU, as a share of the recording's length.
    SC_CAVEAT_OBFUSCATED,       // The share of the weight whose stacks have such a name.
    SC_CAVEAT_INTERPRETED,      // The share of the weight in an interpreter that names no function.
    SC_CAVEAT_SKIPPED_TRACE,    // The number of inputs with a hardware trace.
    SC_CAVEAT_NO_SAMPLES,       // The number of recorded samples, all of which were filtered out.
} sc_caveat_kind;

// Why most of the cut-off stacks are.
typedef enum {
    SC_CUT_UNEXPLAINED,
    SC_CUT_MISSING_FILE,   // They end in a binary that is not here.
    SC_CUT_GENERATED_CODE, // They end in code that has no unwind tables.
    SC_CUT_REASON_COUNT,
} sc_cut_reason;

// What a remedy depends on, besides the caveat.
typedef struct {
    const sc_event *event;
    sc_tally work;
    sc_runtime runtime;
    bool has_waits;
} sc_circumstances;

typedef struct {
    sc_caveat_kind kind;
    double amount;
    const sc_binary *binary; // Where most of the unnamed code is, or of the missing files.
    sc_cut_reason reason;
    sc_circumstances in;
} sc_caveat;

typedef SC_ARRAY(sc_caveat) sc_caveat_list;

typedef struct {
    const sc_profile *profile;
    const sc_event *event;
    const sc_slice *work;
    const sc_slice *off_cpu;
    uint64_t cut_off_waits; // Their weight.
    const sc_functions *functions;
    const sc_costs *costs; // Of the work.
} sc_evidence;

sc_caveat_list sc_caveats_find(const sc_evidence *evidence);

// Whether a share or a total may be far from what it seems, so that every view should tell.
bool sc_caveat_changes_numbers(sc_caveat caveat);
// Only those, in time that hardly depends on the size of the profile: of many stacks it looks at a
// few thousand.
sc_caveat_list sc_caveats_glance(const sc_profile *profile, uint32_t event);

#endif
