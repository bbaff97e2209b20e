// A function as a flame graph shows it.
#ifndef SC_OUTPUT_FLAME_FUNCTION_H
#define SC_OUTPUT_FLAME_FUNCTION_H

#include "symbols/frame.h"

// What a comparison found about a function's cost, callees included. web/src/profile.js has these
// too.
typedef enum {
    SC_FLAME_NOISE, // Drawn grey.
    SC_FLAME_SLOWER,
    SC_FLAME_FASTER,
} sc_flame_verdict;

// Frames with the same name and library are one function.
typedef struct {
    const sc_name *name;
    const sc_name *library;
    sc_flame_verdict verdict;
} sc_flame_function;

// Tells which function a frame belongs to. It is asked once for each frame.
typedef struct {
    sc_flame_function (*identify)(void *context, sc_frame_id frame);
    void *context;
} sc_flame_matcher;

#endif
