// An open recording, whose records come in the order in which they apply: by time for Linux perf,
// as stored for simpleperf. Damage ends the records early instead of failing the read.
#ifndef SC_RECORDING_RECORDING_H
#define SC_RECORDING_RECORDING_H

#include "base/log.h"
#include "recording/catalog.h"
#include "recording/noted_record.h"
#include "recording/source.h"

typedef struct sc_recording sc_recording;

// `source` holds the file at `path`, and must outlive the recording. `log` may be NULL.
SC_MUST_USE sc_error *sc_recording_open(sc_source *source, const char *path, const sc_log *log,
                                        sc_recording **out);
void sc_recording_close(sc_recording *recording);

sc_catalog *sc_recording_catalog(sc_recording *recording);
// Names the events; after this, records no longer change the catalog's `info`. Reading a sample or
// the end does the same.
void sc_recording_finish_catalog(sc_recording *recording);

SC_MUST_USE sc_error *sc_recording_next(sc_recording *recording, sc_record *out);

// From now on a mapped file is framed ahead of the reading, by the `jobs` threads that help.
void sc_recording_scan_ahead(sc_recording *recording, unsigned jobs);
// Any thread may call this, while another reads.
void sc_recording_help(sc_recording *recording);

// Those of the next records that are at hand, maybe none. They last until `sc_recording_next`.
sc_noted_run sc_recording_upcoming(const sc_recording *recording);
// Passes over upcoming records that are plain samples.
void sc_recording_skip(sc_recording *recording, size_t count);

// Says that a record does not decode, so that none stored after it is trusted. Takes `fault`.
void sc_recording_reject(sc_recording *recording, const sc_record *record, sc_error *fault);

// The page-table work that has come due, for another thread to do.
sc_paging sc_recording_take_paging(sc_recording *recording);

// How far the reading has got, in bytes; the total is 0 for a pipe.
void sc_recording_progress(const sc_recording *recording, uint64_t *out_done, uint64_t *out_total);

// After the last record: tells the log what was missing, in one warning, and sets `*out_damaged`.
// It is an error if the recording is damaged and no sample was left.
SC_MUST_USE sc_error *sc_recording_conclude(const sc_recording *recording, uint64_t sample_count,
                                            bool *out_damaged);

#endif
