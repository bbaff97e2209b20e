// Decodes the feature sections that reports need.
#ifndef SC_RECORDING_FEATURES_H
#define SC_RECORDING_FEATURES_H

#include "base/log.h"
#include "recording/catalog.h"
#include "recording/record.h"

// Decodes a section that is in `catalog->features`. A damaged one costs that section alone: the
// log is told, and the result is false.
bool sc_feature_decode(sc_catalog *catalog, unsigned number, const sc_log *log);

// What a message should call the section, and what follows from losing it.
void sc_feature_report_damage(const sc_catalog *catalog, unsigned number, const sc_log *log);

// False if the record is malformed. The path is kept in the catalog.
SC_MUST_USE bool sc_build_id_record_decode(sc_catalog *catalog, const sc_record *record,
                                           sc_recorded_build_id *out);

#endif
