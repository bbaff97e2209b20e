// A frame of a call chain, as every output sees it. Frames are plain values that outlive their
// recording, so those of several recordings can be compared and summed.
#ifndef SC_SYMBOLS_FRAME_H
#define SC_SYMBOLS_FRAME_H

#include "base/build_id.h"
#include "base/names.h"

typedef enum {
    SC_BINARY_UNKNOWN, // No mapping covers the address.
    SC_BINARY_ELF,
    SC_BINARY_KERNEL,
    SC_BINARY_KERNEL_MODULE,
    SC_BINARY_DEX,
    SC_BINARY_JIT_CACHE,  // Java compiled by ART.
    SC_BINARY_SYMBOL_MAP, // Generated code named by a perf map or a jitdump.
} sc_binary_kind;

typedef struct sc_binary_search sc_binary_search;

// Something that code is mapped from. One object stands for it in all the recordings of a session.
typedef struct {
    const sc_name *path;  // As recorded.
    const sc_name *shown; // As printed: "[kernel.kallsyms]", "[JIT app cache]", "unknown", a path.
    sc_build_id build_id; // As recorded.
    sc_binary_kind kind;
    sc_binary_search *search; // Its files on this machine; see symbols/binary.h.
} sc_binary;

enum {
    SC_FRAME_KERNEL = 1 << 0,      // Looked up in the kernel's address space.
    SC_FRAME_INTERPRETED = 1 << 1, // Java bytecode.
    SC_FRAME_JIT = 1 << 2,         // Generated code; stays set when merged with its dex method.
    SC_FRAME_INLINED = 1 << 3,     // Inlined into the next frame outwards.
    SC_FRAME_PICKED = 1 << 7,      // Unnamed, and keeps its vaddr because a pattern names that.
    // The rest are for Java. Its address is the start of its method, wherever it really was.
    SC_FRAME_METHOD_ONLY = 1 << 8,
    SC_FRAME_HANDED_OVER = 1 << 9, // To its compiled code, for which it stands.
    SC_FRAME_RETRACED = 1 << 10,   // A mapping has named it by its line, and found it to be:
    SC_FRAME_SYNTHESIZED = 1 << 11,
    SC_FRAME_OUTLINE = 1 << 12,
};

// The table, other than DWARF, that describes a frame's code. The kind of the binary tells which.
typedef union {
    const struct sc_jit_code *jit;
    const struct sc_placed_dex *dex;
    const struct sc_go_table *go;
} sc_code_table;

// Fields finer than the detail asked for (samples/rules.h) are zero.
typedef struct {
    const sc_binary *binary;
    const sc_name *name;     // As printed. Unnamed frames are "unknown" or "libc.so[+1a2b]".
    const sc_name *raw_name; // As in the symbol table, or NULL if the frame is unnamed.
    uint64_t symbol_vaddr;
    uint64_t symbol_size;
    uint16_t flags;
    // From SC_DETAIL_ADDRESS on; the source position only if the rules ask for it.
    uint16_t outline_line; // The line of the outline of R8's that it is calling, or 0.
    uint32_t source_line;
    const sc_name *source_file; // May be NULL.
    uint64_t vaddr;
    sc_code_table code; // For symbols/positions.h.
    // From SC_DETAIL_PROCESS on.
    uint64_t ip;
    uint64_t map_start;
    uint64_t map_end;
    uint64_t map_file_offset;
} sc_frame;

// When the interpreter hands a method over to its compiled code, the method is on the stack twice.
static inline bool sc_frame_repeats_caller(const sc_frame *compiled, const sc_frame *caller)
{
    return !(caller->flags & SC_FRAME_JIT) && compiled->binary == caller->binary &&
           compiled->raw_name == caller->raw_name && compiled->symbol_vaddr == caller->symbol_vaddr;
}

// Equal frames have equal ids. `index` is dense, so it can index an array, but it depends on how
// threads were scheduled: it must never decide an order or be printed.
typedef struct {
    uint32_t index;
} sc_frame_id;

// Any thread may add to the table and read from it.
typedef sc_interner sc_frames;

static inline sc_frame_id sc_frames_add(sc_frames *frames, const sc_frame *frame)
{
    return (sc_frame_id){sc_intern(frames, frame, sizeof *frame)->index};
}

static inline const sc_frame *sc_frame_at(const sc_frames *frames, sc_frame_id id)
{
    return (const void *)sc_interner_at(frames, id.index)->text;
}

static inline uint32_t sc_frames_count(const sc_frames *frames)
{
    return sc_interner_count(frames);
}

#endif
