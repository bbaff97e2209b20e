// Bytes as base64, with padding.
#ifndef SC_BASE_BASE64_H
#define SC_BASE_BASE64_H

#include "base/buffer.h"

void sc_base64_add(sc_buffer *out, sc_span bytes);

#endif
