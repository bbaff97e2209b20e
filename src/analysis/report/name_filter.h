// The names that --dsos or --symbols lists. One that a frame has in full stands for that alone, as
// in simpleperf. Any other is taken as perf takes it: a base or short name, or several with commas.
#ifndef SC_ANALYSIS_REPORT_NAME_FILTER_H
#define SC_ANALYSIS_REPORT_NAME_FILTER_H

#include "base/buffer.h"
#include "base/keys.h"
#include "symbols/frame.h"

typedef enum { SC_FILTER_BINARIES, SC_FILTER_FUNCTIONS } sc_name_filter_kind;

typedef struct {
    sc_name_filter_kind kind;
    const sc_keys *full_names;
    sc_keys loose_names;
    sc_buffer scratch;
} sc_name_filter;

// `names` must outlive the filter. If it is empty, every frame passes.
sc_name_filter sc_name_filter_of(sc_name_filter_kind kind, const sc_keys *names,
                                 const sc_frames *frames);
void sc_name_filter_deinit(sc_name_filter *filter);
bool sc_name_filter_passes(sc_name_filter *filter, const sc_frame *frame);

#endif
