// What the files that were pulled from a device summed to there. This shows whether the copy of a
// file without a build id is still current. The list is a file in the form of md5sum's output.
#ifndef SC_COLLECT_CHECKSUMS_H
#define SC_COLLECT_CHECKSUMS_H

#include "base/buffer.h"
#include "base/error.h"

// `folder` ends with a slash. A list that cannot be read is empty.
void sc_checksums_read(const char *folder, sc_buffer *out);
SC_MUST_USE sc_error *sc_checksums_write(const char *folder, const sc_buffer *list);

// Empty if `path` is not listed. Valid until the list changes.
sc_span sc_checksums_find(const sc_buffer *list, const char *path);
void sc_checksums_set(sc_buffer *list, const char *path, const char *sum);

#endif
