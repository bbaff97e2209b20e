// The methods of Android's dex images, standard or compact. Any thread may read an open one.
#ifndef SC_BINARY_DEX_H
#define SC_BINARY_DEX_H

#include "base/buffer.h"
#include "base/error.h"
#include "binary/dex_method.h"

// Whether the file holds dex methods that were compiled ahead of time.
static inline bool sc_is_oat_path(sc_span path)
{
    return sc_span_ends_with(path, ".oat") || sc_span_ends_with(path, ".odex");
}

// The image that starts at `image_offset` in `container`, which must outlive it.
SC_MUST_USE sc_error *sc_dex_open(sc_span container, uint64_t image_offset, sc_dex **out);
void sc_dex_close(sc_dex *dex);

// In order of address.
const sc_dex_method *sc_dex_all_methods(const sc_dex *dex, size_t *out_count);
// The last method whose code holds the address, or NULL.
const sc_dex_method *sc_dex_find(const sc_dex *dex, uint64_t address);
// The method of that name whose code starts at the address, or NULL.
const sc_dex_method *sc_dex_find_named(const sc_dex *dex, uint64_t address, sc_span name);
// Appends "package.Class$Inner.method".
void sc_dex_add_name(const sc_dex *dex, const sc_dex_method *method, sc_buffer *out);

#endif
