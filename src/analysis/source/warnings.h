// Tells the user what is missing or doubtful in an annotation.
#ifndef SC_ANALYSIS_SOURCE_WARNINGS_H
#define SC_ANALYSIS_SOURCE_WARNINGS_H

#include "analysis/source/costs.h"
#include "analysis/source/listings.h"

// Of binaries that cannot be read or have no lines, and of sources that are missing or too new.
void sc_source_costs_warn(const sc_source_costs *costs, const sc_log *log);
// Of sources that are too new; a listing shows the rest by itself.
void sc_listings_warn(const sc_listings *listings, const sc_log *log);

#endif
