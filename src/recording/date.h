// When a recording was made.
#ifndef SC_RECORDING_DATE_H
#define SC_RECORDING_DATE_H

#include "recording/info.h"

// Seconds since 1970: the recorder's own stamp, or else the file's last change, or else 0.
int64_t sc_recording_date_s(const sc_recording_info *info);

#endif
