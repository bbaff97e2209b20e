// The methods of Android's dex images, standard or compact.
#ifndef SC_BINARY_DEX_H
#define SC_BINARY_DEX_H

#include "base/error.h"
#include "binary/named_code.h"

// Whether the file holds dex methods that were compiled ahead of time.
static inline bool sc_is_oat_path(sc_span path)
{
    return sc_span_ends_with(path, ".oat") || sc_span_ends_with(path, ".odex");
}

// Passes on each method with code of the image that starts at `image_offset` in `container`, as
// "package.Class$Inner.method". Addresses are offsets in the container, in no particular order.
// After an error, the methods already passed on are not to be trusted.
SC_MUST_USE sc_error *sc_dex_parse(sc_span container, uint64_t image_offset,
                                   sc_named_code_sink sink);

#endif
