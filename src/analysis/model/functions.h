// The functions behind a session's frames: the one idea of a function that every view has.
//
// A function is a name in a library, wherever that was installed or loaded. Unless the rules call
// unnamed frames by their addresses, all the unnamed code of a library is one function.
#ifndef SC_ANALYSIS_MODEL_FUNCTIONS_H
#define SC_ANALYSIS_MODEL_FUNCTIONS_H

#include "base/map.h"
#include "samples/frames/runtimes.h"
#include "samples/session.h"

typedef struct {
    const sc_name *name;
    const sc_name *short_name;
    const sc_name *library; // A file name without its folder; empty for folded stacks.
    const sc_name *path;    // The library's, or its name again if it was loaded from several.
    sc_code_kind kind;
    sc_origin origin;
    bool is_named;
    bool is_inlined; // Wherever it was called.
} sc_function;

// A function's number is its index in `list`. Like a frame's id, it must never decide an order.
typedef struct {
    SC_ARRAY(sc_function) list;
    uint32_t *of_frame;
    sc_names *names;
    sc_map numbers; // By name and library.
} sc_functions;

// Lets a view join more: it may change the name and the library that a frame was given.
typedef struct {
    void (*rename)(void *context, const sc_frame *frame, sc_function *function);
    void *context;
} sc_renaming;

// Covers the frames that the session has by now. `renaming` may be NULL.
void sc_functions_init(sc_functions *functions, const sc_session *session,
                       const sc_renaming *renaming);
void sc_functions_deinit(sc_functions *functions);

static inline uint32_t sc_function_number(const sc_functions *functions, sc_frame_id frame)
{
    return functions->of_frame[frame.index];
}

static inline const sc_function *sc_function_of(const sc_functions *functions, sc_frame_id frame)
{
    return &functions->list.items[sc_function_number(functions, frame)];
}

// The number of the function with this name in a binary, or NULL if no frame has it.
const uint32_t *sc_functions_find(const sc_functions *functions, const sc_name *name,
                                  const sc_binary *binary);

// Whether it comes with the language or the system: a standard library's, a runtime's, the
// kernel's.
static inline bool sc_function_is_standard(const sc_function *function)
{
    return function->origin.role != SC_ROLE_OWN;
}

// Whether the program's author would know it by its name.
static inline bool sc_function_is_own(const sc_function *function)
{
    return function->is_named && !sc_function_is_standard(function);
}

// By name, then by library.
int sc_function_compare(const sc_function *a, const sc_function *b);

#endif
