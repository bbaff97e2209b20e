// The events of a recording, and which of them a record belongs to.
#ifndef SC_RECORDING_ATTRS_H
#define SC_RECORDING_ATTRS_H

#include "base/error.h"
#include "recording/catalog.h"
#include "recording/record.h"

enum { SC_MOST_EVENTS = 16384 };

// Adds a perf_event_attr of any size, with its array of 64-bit ids.
SC_MUST_USE sc_error *sc_attrs_add(sc_catalog *catalog, sc_span attr, sc_span ids);
// simpleperf's EVENT_ID record: more ids for known events.
SC_MUST_USE sc_error *sc_attrs_add_ids(sc_catalog *catalog, sc_span body);

// Fails if there is no event, or no way to tell whose a sample is.
SC_MUST_USE sc_error *sc_attrs_check(const sc_catalog *catalog);

uint32_t sc_attrs_search(const sc_catalog *catalog, const sc_record *record);

// The index of the event that a kernel record belongs to. An unknown id means the first.
static inline uint32_t sc_attrs_owner(const sc_catalog *catalog, const sc_record *record)
{
    return catalog->info.attrs.count == 1 ? 0 : sc_attrs_search(catalog, record);
}

#endif
