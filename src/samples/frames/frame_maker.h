// From what the symbols say about an address to the frames that outputs show.
#ifndef SC_SAMPLES_FRAMES_FRAME_MAKER_H
#define SC_SAMPLES_FRAMES_FRAME_MAKER_H

#include "base/buffer.h"
#include "samples/batch.h"
#include "samples/frames/traits.h"
#include "samples/session.h"
#include "symbols/modules.h"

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

// A maker knows the traits and marks of its own frames only. These pass frames on to another.
void sc_frame_maker_describe(sc_frame_maker *maker, const sc_frame_id *frames, size_t count,
                             sc_buffer *out);
void sc_frame_maker_adopt(sc_frame_maker *maker, sc_span description, sc_frame_list *out);

#endif
