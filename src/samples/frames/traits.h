// What the chain rules need to know about a frame.
#ifndef SC_SAMPLES_FRAMES_TRAITS_H
#define SC_SAMPLES_FRAMES_TRAITS_H

#include "base/compiler.h"

enum {
    SC_TRAIT_JAVA = 1 << 0,
    SC_TRAIT_RUNTIME = 1 << 1,     // Part of ART, if it stands next to Java.
    SC_TRAIT_TRAMPOLINE = 1 << 2,  // Calls a JNI method.
    SC_TRAIT_MERGED = 1 << 3,      // JIT code shown as its dex method.
    SC_TRAIT_SYNTHESIZED = 1 << 4, // By R8, and to be removed.
    SC_TRAIT_UNMAPPED = 1 << 5,
    SC_TRAIT_ENTRY = 1 << 6,  // Where libc starts a thread.
    SC_TRAIT_PINNED = 1 << 7, // --root or --prune names it, so it is never hidden.
    SC_TRAIT_UNNAMED = 1 << 8,
    // These are set only with the `hide_glue` rule; see samples/frames/runtimes.h.
    SC_TRAIT_GLUE = 1 << 9,
    SC_TRAIT_DISPATCH = 1 << 10,  // Glue even where it leads to no script.
    SC_TRAIT_STANDS_IN = 1 << 11, // Glue that keeps the cost of the samples taken in it.
    SC_TRAIT_SCRIPT = 1 << 12,
    SC_TRAIT_WORK = 1 << 13,
    SC_TRAIT_KERNEL = 1 << 14,
    SC_TRAIT_HAS_ROLE = 1 << 15, // Those have been worked out.
    SC_TRAITS_OF_ROLE = 0xffff & -SC_TRAIT_GLUE,
    SC_TRAIT_SWITCH_INTERPRETER = 1 << 16,
    SC_TRAIT_OUTLINE = 1 << 17,
};

typedef uint32_t sc_traits;

#endif
