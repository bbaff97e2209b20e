// The entries of an APK, a JAR or any other zip archive. Any thread may read an open one.
#ifndef SC_BINARY_APK_H
#define SC_BINARY_APK_H

#include "base/buffer.h"
#include "binary/elf/elf.h"

typedef struct sc_apk sc_apk;

SC_MUST_USE sc_error *sc_apk_open(const char *path, sc_apk **out);
void sc_apk_close(sc_apk *apk);

// Terminated, and in the archive's order.
const sc_span *sc_apk_entries(const sc_apk *apk, size_t *out_count);
bool sc_apk_has(const sc_apk *apk, sc_span entry);
// Appends the contents of an entry, stored or deflated.
SC_MUST_USE sc_error *sc_apk_read(sc_apk *apk, sc_span entry, sc_buffer *out);
// A stored entry is mapped where it lies. The result may outlive the archive.
SC_MUST_USE sc_error *sc_apk_open_elf(sc_apk *apk, sc_span entry, sc_elf **out);

#endif
