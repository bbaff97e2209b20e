// Names for events, from the recording alone: the reporting machine's numbers mean something else.
#ifndef SC_RECORDING_EVENT_NAMES_H
#define SC_RECORDING_EVENT_NAMES_H

#include "recording/catalog.h"

// Names every event that has no name yet, and ties tracepoints to their formats.
void sc_event_names_assign(sc_catalog *catalog);

#endif
