// Why threads were off the CPU: their waits, each named after the code that chose to wait.
#ifndef SC_ANALYSIS_WAITS_WAITS_H
#define SC_ANALYSIS_WAITS_WAITS_H

#include "analysis/model/slice.h"
#include "analysis/waits/plumbing.h"

// Who most often ended a wait.
typedef struct {
    const sc_thread *thread;     // NULL for an interrupt.
    const sc_function *function; // Chosen as a wait's is; for an interrupt, its handler or NULL.
    uint64_t count;              // 0 if no waker is known.
} sc_waker;

typedef struct {
    const sc_function *function; // The innermost above the plumbing.
    const sc_function *call;     // What it called, such as pthread_cond_wait. May be NULL.
    uint32_t thread;             // As given to `sc_waits_add`.
    sc_tally time;
    uint64_t preempted_weight; // The part that began with the thread still runnable.
    bool is_idle;              // The thread had nothing to do.
    bool is_known_loop;        // Otherwise that is a guess, from how little else it did.
    sc_waker waker;
} sc_wait;

typedef struct {
    SC_ARRAY(sc_wait) list;  // Once finished: the longest first, and the idle ones last.
    uint64_t cut_off_weight; // Of the waits whose stack ends at the system call.
    const sc_profile *profile;
    const sc_functions *functions;
    sc_plumbing plumbing;
    sc_map wait_of_stack; // By the stack's index.
} sc_waits;

// Both must outlive the waits.
void sc_waits_init(sc_waits *waits, const sc_profile *profile, const sc_functions *functions);
// Adds those of a thread or a pool of threads, which ran for `on_cpu_weight`. The stacks must be
// the profile's own.
void sc_waits_add(sc_waits *waits, uint32_t thread, const sc_slice *off_cpu,
                  uint64_t on_cpu_weight);
// Finds the wakers and sorts the list.
void sc_waits_finish(sc_waits *waits);
void sc_waits_deinit(sc_waits *waits);

typedef struct {
    uint64_t wanted;
    uint64_t idle;
} sc_wait_weights;

// Of the finished list, from `first` on.
sc_wait_weights sc_waits_weigh_rest(const sc_waits *waits, size_t first);

// The stacks without the plumbing at their inner ends. The list and its stacks are the arena's.
sc_stack_list sc_waits_trim(sc_waits *waits, const sc_stack_list *stacks, sc_arena *arena);
// The weight of a thread's waits that are not idle.
uint64_t sc_waits_wanted_weight(sc_waits *waits, const sc_slice *off_cpu, uint64_t on_cpu_weight);

// The weight of the stacks that have one of these SC_SAMPLE_ flags.
uint64_t sc_slice_weight_with(const sc_slice *slice, uint32_t flags);

#endif
