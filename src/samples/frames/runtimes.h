// What a function is to the author of a program: their own, a standard library's, or a part of
// their language's runtime. One table in runtimes.c describes every runtime.
#ifndef SC_SAMPLES_FRAMES_RUNTIMES_H
#define SC_SAMPLES_FRAMES_RUNTIMES_H

#include "symbols/code_kind.h"

typedef enum {
    SC_ROLE_OWN,     // The program's, or that of a library that does not come with the language.
    SC_ROLE_LIBRARY, // A standard library's, or the kernel's.
    // Glue, which samples/frames/glue.h hides.
    SC_ROLE_RUNTIME,     // The rest of a runtime. It is glue only on the way to a script.
    SC_ROLE_DISPATCH,    // Runs the script's function that called it.
    SC_ROLE_STUB,        // Has no frame of its own, so its caller is not known for sure.
    SC_ROLE_INTERPRETER, // Stands for a function that has no frame with its name.
    // A runtime's real work, which is never hidden.
    SC_ROLE_COLLECTOR,
    SC_ROLE_COMPILER,
    SC_ROLE_LOADER,
    SC_ROLE_SERVICE, // Locks and exceptions.
    SC_ROLE_COUNT,
} sc_role;

typedef enum {
    SC_RUNTIME_NONE,
    SC_RUNTIME_ART,
    SC_RUNTIME_HOTSPOT,
    SC_RUNTIME_PYTHON,
    SC_RUNTIME_V8,
    SC_RUNTIME_GO,
    SC_RUNTIME_COUNT,
} sc_runtime;

typedef struct {
    uint8_t role;    // An sc_role.
    uint8_t runtime; // An sc_runtime.
    bool is_script;  // Written in the language that a runtime runs.
} sc_origin;

// Only the standard library needs `short_name` (binary/short_name.h); it may be `name` again.
sc_origin sc_origin_of(sc_span name, sc_span short_name, sc_span path, sc_code_kind kind);

static inline bool sc_role_is_work(sc_role role)
{
    return role >= SC_ROLE_COLLECTOR;
}

// The size of "JS:" or its like, if the name goes on with the mark of one of V8's tiers; or 0.
size_t sc_tier_mark_offset(sc_span name);

#endif
