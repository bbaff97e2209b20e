// The user's conditions on samples, compiled. Thread-safe.
#ifndef SC_SAMPLES_FILTERS_FILTER_H
#define SC_SAMPLES_FILTERS_FILTER_H

#include "recording/info.h"
#include "samples/filters/filter_file.h"
#include "samples/filters/time_window.h"
#include "samples/options.h"
#include "samples/sample.h"

typedef struct sc_filter sc_filter;

SC_MUST_USE sc_error *sc_filter_create(const sc_filter_options *options, sc_filter **out);
void sc_filter_destroy(sc_filter *filter);

// Fails if a filter file's times are of another clock than the recording's.
SC_MUST_USE sc_error *sc_filter_check_clock(const sc_filter *filter, const sc_recording_info *info);
// Fails if a regular expression gave up.
SC_MUST_USE sc_error *sc_filter_check(const sc_filter *filter);

const sc_time_window *sc_filter_window(const sc_filter *filter);

// The conditions on ids and names. This is slow: keep the answer.
bool sc_filter_passes_thread(const sc_filter *filter, const sc_thread *thread,
                             const sc_name *process_name);

// The conditions on the processor and those of the filter file, if there are any.
bool sc_filter_tests_moments(const sc_filter *filter);
bool sc_filter_passes_moment(const sc_filter *filter, const sc_sample *sample);

// Whether a filter file was given that has no range, and so keeps every sample.
bool sc_filter_has_empty_file(const sc_filter *filter);

#endif
