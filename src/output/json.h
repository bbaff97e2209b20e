// Writes strict JSON as it goes. Bytes that are not UTF-8 become U+FFFD, and `<` is escaped, so the
// result can also sit inside an HTML script element.
#ifndef SC_OUTPUT_JSON_H
#define SC_OUTPUT_JSON_H

#include "base/buffer.h"

typedef struct {
    sc_buffer *out;
    bool after_value; // The next value or key needs a comma.
} sc_json;

// `bracket` is one of { [ and } ].
void sc_json_open(sc_json *json, char bracket);
void sc_json_close(sc_json *json, char bracket);
// Returns `json`, so that the value can follow in the same statement.
sc_json *sc_json_key(sc_json *json, const char *key);

void sc_json_string(sc_json *json, sc_span text);
// NULL is written as null.
void sc_json_text(sc_json *json, const char *text);
void sc_json_unsigned(sc_json *json, uint64_t value);
void sc_json_signed(sc_json *json, int64_t value);
// The shortest form that reads back the same; null if it is not finite.
void sc_json_double(sc_json *json, double value);
void sc_json_bool(sc_json *json, bool value);
// A value that is already JSON.
void sc_json_raw(sc_json *json, sc_span value);
// Ends a document, or a line of JSON Lines.
void sc_json_end_line(sc_json *json);

#endif
