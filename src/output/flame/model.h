// What a flame graph is drawn from, be it a page or a picture.
#ifndef SC_OUTPUT_FLAME_MODEL_H
#define SC_OUTPUT_FLAME_MODEL_H

#include "analysis/profile.h"
#include "analysis/stack_tree.h"
#include "base/keys.h"
#include "output/flame/function.h"

// web/src/colors.js lists the kinds in this order.
typedef enum {
    SC_FLAME_NATIVE,
    SC_FLAME_KERNEL,
    SC_FLAME_JAVA,
    SC_FLAME_JIT,
    SC_FLAME_INLINED,
    SC_FLAME_KINDS,
} sc_flame_kind;

typedef enum { SC_FLAME_EVENTS, SC_FLAME_SAMPLES, SC_FLAME_NANOSECONDS } sc_flame_unit;

typedef struct {
    const char *name;
    sc_flame_unit unit;
} sc_flame_event;

typedef struct {
    uint64_t time_ns;
    uint64_t weight;
    uint32_t node; // Of its innermost frame.
    uint32_t event;
    uint32_t part; // 1 for off-CPU time, and for the later side of a comparison.
} sc_flame_sample;

// Every list is in first-seen order. Names are borrowed from the session.
typedef struct {
    // The root's children are threads, labelled by their index. Below them, a label is
    // function * SC_FLAME_KINDS + kind: one function may run interpreted here and compiled there.
    sc_stack_tree tree;
    SC_ARRAY(sc_flame_function) functions;
    SC_ARRAY(sc_thread) threads;
    SC_ARRAY(sc_flame_event) events;
    SC_ARRAY(sc_flame_sample) samples;
    uint32_t first_event;  // The one to show first.
    bool has_real_samples; // Each of `samples` is one sample, not the sum of a stack's.
    bool is_comparison;
    double scales[2]; // In a comparison, what each part's weights are multiplied by.

    // The rest is private.
    sc_flame_matcher matcher;
    const sc_frames *frames;
    sc_u32_list label_plus_one; // By frame.
    sc_map function_numbers;
    sc_keys thread_numbers;
} sc_flame;

// A zeroed matcher tells functions apart by their names and their binaries' paths.
void sc_flame_init(sc_flame *flame, const sc_frames *frames, sc_flame_matcher matcher);
void sc_flame_deinit(sc_flame *flame);

// Adds `stack` to the tree, under `thread`, and returns the node of its innermost frame.
uint32_t sc_flame_add_stack(sc_flame *flame, const sc_thread *thread, const sc_stack *stack);

// Adds the events and samples of a profile that has a timeline. With `count_samples` each sample
// weighs 1.
void sc_flame_add_profile(sc_flame *flame, const sc_profile *profile, bool count_samples);

sc_flame_unit sc_flame_unit_of(const sc_profile *profile, const sc_event *event);

// The index of a function, if a stack with it has been added.
bool sc_flame_find_function(const sc_flame *flame, const sc_name *name, const sc_name *library,
                            uint32_t *out);

#endif
