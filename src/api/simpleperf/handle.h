// The state behind one ReportLib of simpleperf_report_lib.py.
//
// Scripts set options before and after they name the recording, while a reader takes them all at
// the start. So until the first sample, a change of options makes the next use open it again.
#ifndef SC_API_SIMPLEPERF_HANDLE_H
#define SC_API_SIMPLEPERF_HANDLE_H

#include "api/simpleperf/abi.h"
#include "base/arena.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/keys.h"
#include "base/map.h"

// What the Get...OfCurrentSample calls return.
typedef struct {
    sc_abi_sample sample;
    sc_abi_event event;
    sc_abi_symbol leaf;
    sc_abi_callers callers;
    sc_abi_counters counters;
    const char *process_name;
    const char *raw;
} sc_current_sample;

struct sc_report_lib {
    scorch_options options;
    const char *path; // NULL until a recording has been opened.
    scorch_reader *reader;
    bool options_changed;
    bool has_started;
    bool has_ended;
    bool is_abandoned; // Memory ran out, so nothing more can be done.
    unsigned quietest_severity;
    sc_keys printed; // A recording that is opened again repeats its messages.
    sc_keys repaired_texts;
    sc_arena arena; // For all that lasts as long as the handle.

    sc_current_sample current;
    SC_ARRAY(sc_abi_event) events;
    SC_ARRAY(sc_abi_frame) known_frames;
    sc_map known_frame_numbers;
    SC_ARRAY(sc_abi_frame) callers;
    SC_ARRAY(sc_abi_counter) counters;
    sc_buffer raw;

    // The results of the queries, each kept until its next call.
    char build_id_text[sizeof "0x" + 2 * (size_t)SCORCH_BUILD_ID_SIZE];
    SC_ARRAY(sc_abi_build_id) build_ids;
    SC_ARRAY(sc_abi_symbol) symbols;
    sc_abi_thread thread;
    sc_abi_feature feature;
    sc_buffer feature_bytes;
};

typedef sc_error *sc_report_lib_work(sc_report_lib *lib, const void *argument);

// Runs what may allocate or fail. A failure is printed, as the wrapper has no way to ask for it.
bool sc_report_lib_run(sc_report_lib *lib, sc_report_lib_work *work, const void *argument);

// Makes `lib->reader` one with the present options. The default recording is perf.data.
SC_MUST_USE sc_error *sc_report_lib_open(sc_report_lib *lib);
// For use outside `sc_report_lib_run`, by a query whose answer no option changes.
bool sc_report_lib_try_open(sc_report_lib *lib);

// NULL unless libscorch reported a failure.
SC_MUST_USE sc_error *sc_report_lib_error(const scorch_error *outcome);

// `text` if it is UTF-8, as the wrapper demands, or else a repaired copy that the handle keeps.
const char *sc_report_lib_text(sc_report_lib *lib, const char *text);
sc_abi_symbol sc_report_lib_symbol(sc_report_lib *lib, const scorch_frame *frame);

void sc_report_lib_print(const char *label, const char *text);

#endif
