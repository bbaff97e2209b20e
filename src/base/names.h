// Interned text: two names from one table are equal exactly when their pointers are.
#ifndef SC_BASE_NAMES_H
#define SC_BASE_NAMES_H

#include "base/interner.h"
#include "base/span.h"

typedef sc_interned sc_name;
typedef sc_interner sc_names;

static inline const sc_name *sc_name_of(sc_names *names, sc_span text)
{
    return sc_intern(names, text.data, text.size);
}

static inline const sc_name *sc_name_of_text(sc_names *names, const char *text)
{
    return sc_intern(names, text, strlen(text));
}

static inline sc_span sc_name_span(const sc_name *name)
{
    return (sc_span){name->text, name->size};
}

// Byte order.
static inline int sc_name_compare(const sc_name *a, const sc_name *b)
{
    return a == b ? 0 : sc_span_compare(sc_name_span(a), sc_name_span(b));
}

// With its control characters spelled out.
const sc_name *sc_name_printable(sc_names *names, const sc_name *name);

#endif
