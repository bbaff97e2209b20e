// What all the recordings of one run share: the options in compiled form, the symbol files, and the
// tables of names, frames and threads. Several threads may read recordings in one session.
#ifndef SC_SAMPLES_SESSION_H
#define SC_SAMPLES_SESSION_H

#include <stdatomic.h>

#include "base/regex.h"
#include "samples/filters/filter.h"
#include "samples/frames/reshaper.h"
#include "samples/options.h"

typedef struct sc_proguard sc_proguard;
typedef struct sc_build_files sc_build_files;

typedef struct {
    const sc_options *options;
    const sc_log *log;
    sc_rules rules; // With the options laid over them.
    unsigned jobs;
    sc_names *names;
    sc_frames *frames;
    sc_interner *threads;
    sc_build_files *builds; // The latest first. It has the next three.
    sc_finder *finder;
    sc_proguard *proguard; // NULL without mapping files.
    const char *first_mapping;
    sc_filter *filter;
    bool removes_synthesized;
    sc_regex_list aggregate_threads;
    sc_reshaper reshaper; // --focus, --ignore, --remove-method, and then the options' steps.
    size_t filter_count;  // How many of its rewrites the first two are.
    atomic_bool has_deobfuscated; // A mapping file has renamed a frame.
} sc_session;

// Checks the options and reads the files that they name. `options` and `log` must outlive it.
SC_MUST_USE sc_error *sc_session_create(const sc_options *options, sc_rules rules,
                                        const sc_log *log, sc_session **out);
void sc_session_destroy(sc_session *session);

// The name of a function or a thread, as the options want it shown.
const sc_name *sc_session_shown_name(const sc_session *session, const sc_name *name);
// The same, in place, for what a recording says about itself. Its events must have their names.
void sc_session_spell_info(const sc_session *session, sc_recording_info *info);

// What is read from now on is of another build: `symfs`, if given, stands for that of the options,
// and `mappings` are added to theirs. Nothing may be being read.
SC_MUST_USE sc_error *sc_session_use_build(sc_session *session, const char *symfs,
                                           const sc_text_list *mappings);

// Fails if a regular expression gave up, so that what was read cannot be trusted.
SC_MUST_USE sc_error *sc_session_check(const sc_session *session);
// Call when all is read: warns of each pattern or filter file that had no effect.
void sc_session_warn(const sc_session *session);

#endif
