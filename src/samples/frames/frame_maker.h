// From what the symbols say about an address to the frames that outputs show.
#ifndef SC_SAMPLES_FRAMES_FRAME_MAKER_H
#define SC_SAMPLES_FRAMES_FRAME_MAKER_H

#include "base/buffer.h"
#include "samples/batch.h"
#include "samples/session.h"
#include "symbols/modules.h"

// What the chain rules need to know about a frame.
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
    SC_TRAIT_SWITCH_INTERPRETER = 1 << 9,
    SC_TRAIT_OUTLINE = 1 << 10,
};

typedef uint16_t sc_traits;

// Each worker has one. Fill in the first two fields and zero the rest.
typedef struct {
    sc_session *session;
    sc_modules *modules;        // NULL for an input whose frames come named.
    SC_ARRAY(sc_traits) traits; // By frame id, for the frames that this maker has made.
    sc_marks marks;
    sc_marks matched; // Those of the frame being made.
    sc_buffer text;
} sc_frame_maker;

void sc_frame_maker_deinit(sc_frame_maker *maker);

// Whether frames may differ by their lines, even where they keep no address.
bool sc_frame_maker_finds_positions(const sc_frame_maker *maker);

// Appends the frame, after those of any calls that are inlined at its address. `frame` is as
// `sc_modules_resolve` leaves it, with its run-time address and mapping added; `home` is the binary
// that its vaddr is in.
void sc_frame_maker_add(sc_frame_maker *maker, sc_frame frame, const sc_binary *home,
                        sc_frame_list *out);

#endif
