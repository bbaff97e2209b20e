// The inside of a dex image, for the files that read it.
#ifndef SC_BINARY_DEX_IMAGE_H
#define SC_BINARY_DEX_IMAGE_H

#include "base/cursor.h"
#include "binary/dex_method.h"

enum { SC_DEX_ID_SIZE = 4, SC_DEX_CLASS_DEF_SIZE = 32 };

// A failed check sets `damaged`, after which every loop ends. Once an image is open, a reader works
// on a copy of this struct.
struct sc_dex {
    sc_span container;
    bool is_compact;
    uint64_t data_base; // What the offsets of strings, class data and code count from.
    sc_span string_ids;
    sc_span type_ids;
    sc_span method_ids;
    sc_span class_defs;
    // A member is defined once at most, which bounds the work if classes share their data.
    uint64_t members_left;
    SC_ARRAY(sc_dex_method) methods;
    bool damaged;
};

sc_cursor sc_dex_data_at(const sc_dex *dex, uint64_t offset);
uint32_t sc_dex_u32_at(sc_dex *dex, sc_span bytes, uint64_t offset);
// A string that is longer than `most` bytes counts as damage.
sc_span sc_dex_string(sc_dex *dex, uint64_t index, size_t most);
// As "Lpackage/Class;".
sc_span sc_dex_type(sc_dex *dex, uint64_t index);

#endif
