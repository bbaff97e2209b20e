// The identity of a build: 20 bytes, shorter ids padded with zeros. All zero means none.
#ifndef SC_BASE_BUILD_ID_H
#define SC_BASE_BUILD_ID_H

#include "base/span.h"

enum { SC_BUILD_ID_SIZE = 20 };

typedef struct {
    uint8_t bytes[SC_BUILD_ID_SIZE];
} sc_build_id;

typedef struct {
    char hex[2 * SC_BUILD_ID_SIZE + 1];
} sc_build_id_text;

sc_build_id sc_build_id_of(sc_span bytes);
bool sc_build_id_equal(const sc_build_id *a, const sc_build_id *b);
bool sc_build_id_is_set(const sc_build_id *id);
// Forty lower-case digits, without 0x.
sc_build_id_text sc_build_id_format(const sc_build_id *id);
// As the ELF note has it, for other tools: an id of 8 or 16 bytes loses its padding.
sc_build_id_text sc_build_id_format_unpadded(const sc_build_id *id);

#endif
