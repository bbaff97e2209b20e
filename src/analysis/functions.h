// The functions behind a session's frames, and what each costs.
//
// A function is a name in a library, wherever that was installed or loaded. All the unnamed code of
// a library is one function.
#ifndef SC_ANALYSIS_FUNCTIONS_H
#define SC_ANALYSIS_FUNCTIONS_H

#include "analysis/tally.h"

typedef struct {
    const sc_name *name;
    const sc_name *library; // A file name without its folder; empty for folded stacks.
    bool is_named;
    bool in_kernel;
} sc_function;

// A function's number is its index in `list`. Like a frame's id, it must never decide an order.
typedef struct {
    SC_ARRAY(sc_function) list;
    uint32_t *of_frame;
} sc_functions;

typedef enum {
    SC_JAVA_BY_FILE,
    // Whether a method is interpreted or compiled, and so which file holds it, changes between
    // runs.
    SC_JAVA_AS_ONE_LIBRARY,
} sc_java_grouping;

// Covers the frames that the session has by now.
void sc_functions_init(sc_functions *functions, const sc_session *session, sc_java_grouping java);
void sc_functions_deinit(sc_functions *functions);

static inline uint32_t sc_function_number(const sc_functions *functions, sc_frame_id frame)
{
    return functions->of_frame[frame.index];
}

static inline const sc_function *sc_function_of(const sc_functions *functions, sc_frame_id frame)
{
    return &functions->list.items[sc_function_number(functions, frame)];
}

// A loop over scattered stacks asks for the frames of the one this far ahead.
enum { SC_STACKS_AHEAD = 8 };

static inline void sc_frames_prefetch(const sc_frame_id *frames, uint32_t depth)
{
    SC_PREFETCH(frames);
    SC_PREFETCH(frames + depth / 2);
    SC_PREFETCH(frames + depth);
}

// By name, then by library.
int sc_function_compare(const sc_function *a, const sc_function *b);

typedef struct {
    const sc_function *function;
    sc_tally self;
    sc_tally total; // With its callees. A stack counts once, however often the function is in it.
} sc_function_cost;

// The cost of every function in these stacks, by number. To be freed.
SC_NEVER_NULL sc_function_cost *sc_functions_costs(const sc_functions *functions,
                                                   const sc_stack_list *stacks);

#endif
