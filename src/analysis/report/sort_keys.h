// The keys by which a report tells its rows apart.
#ifndef SC_ANALYSIS_REPORT_SORT_KEYS_H
#define SC_ANALYSIS_REPORT_SORT_KEYS_H

#include "base/buffer.h"
#include "base/error.h"
#include "samples/sample.h"

// What a row is about. Only the parts that the keys look at are the same for all its samples.
typedef struct {
    const sc_thread *thread;
    const sc_frame *frame;
    const sc_frame *branch_source;
    uint32_t cpu;
} sc_row_subject;

typedef enum {
    SC_KEY_COMMAND,
    SC_KEY_PID,
    SC_KEY_TID,
    SC_KEY_CPU,
    SC_KEY_BINARY,
    SC_KEY_SYMBOL,
    SC_KEY_VADDR,
    SC_KEY_SOURCE_FILE,
    SC_KEY_SOURCE_LINE,
    SC_KEY_SOURCE_BINARY, // These four are about branches.
    SC_KEY_SOURCE_SYMBOL,
    SC_KEY_TARGET_BINARY,
    SC_KEY_TARGET_SYMBOL,
    SC_KEY_COUNT,
} sc_sort_key;

typedef SC_ARRAY(sc_sort_key) sc_sort_keys;

// A key's value: a name, a number or, for a source line, both.
typedef struct {
    const sc_name *name;
    uint64_t number;
} sc_key_value;

// Appends the key that a word such as "comm" names.
SC_MUST_USE sc_error *sc_sort_keys_add(sc_span word, bool has_branches, sc_sort_keys *out);
bool sc_sort_keys_contain(const sc_sort_keys *keys, sc_sort_key key);

const char *sc_sort_key_word(sc_sort_key key);
const char *sc_sort_key_title(sc_sort_key key);
// Whether the value comes from the subject's `frame`, which changes along a call chain.
bool sc_sort_key_is_of_frame(sc_sort_key key);

sc_key_value sc_sort_key_value(sc_sort_key key, const sc_row_subject *subject);
void sc_sort_key_format(sc_sort_key key, const sc_row_subject *subject, sc_buffer *out);
int sc_key_values_compare(const sc_key_value *a, const sc_key_value *b, size_t count);

#endif
