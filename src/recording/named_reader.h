// What the reader of a format whose frames come named fills in, sample by sample.
#ifndef SC_RECORDING_NAMED_READER_H
#define SC_RECORDING_NAMED_READER_H

#include "base/arena.h"
#include "base/error.h"
#include "base/log.h"
#include "recording/info.h"

// How much of an input is enough to tell its format.
enum { SC_INPUT_HEAD_SIZE = 64 << 10 };
enum { SC_MOST_NAMED_EVENTS = 4096 };

// The spans are empty when unknown, and last as long as the input's bytes.
typedef struct {
    sc_span path;
    sc_span name;
    sc_span raw_name;
    uint64_t vaddr;
    uint64_t ip;
    bool in_kernel;
    bool is_jit;
    bool is_interpreted;
    bool is_inlined;
} sc_named_frame;

typedef enum { SC_NAMED_SAMPLE, SC_NAMED_SWITCH_IN, SC_NAMED_SWITCH_OUT } sc_named_kind;

// Folded stacks have no threads and no times: those fields are empty or 0, and a line is a sample.
typedef struct {
    sc_named_kind kind;
    uint32_t pid;
    uint32_t tid;
    uint32_t cpu;
    uint32_t event; // An index into the attrs.
    sc_span thread_name;
    sc_span process_name;
    uint64_t time_ns;
    uint64_t period;
    const sc_named_frame *frames; // The sampled function first.
    size_t depth;                 // At least 1 for a sample, 0 for a switch.
} sc_named_sample;

typedef struct {
    uint64_t lost_records; // By the recorder.
    bool damaged;          // The log has been told what is missing.
} sc_named_losses;

typedef struct sc_named_input sc_named_input;

typedef struct {
    size_t state_size; // Of the input's `state`, which starts out zeroed.
    sc_error *(*open)(sc_named_input *input, sc_span bytes);
    // Fills in `sample` and `frames`, which start out empty, or sets `*done`.
    sc_error *(*next)(sc_named_input *input, bool *done);
    void (*deinit)(void *state); // Optional.
} sc_named_reader;

struct sc_named_input {
    const sc_named_reader *reader;
    void *state;
    sc_recording_info info;
    sc_arena texts; // Those of `info`.
    const sc_log *log;
    sc_named_losses losses;
    sc_named_sample sample;
    SC_ARRAY(sc_named_frame) frames;
    uint64_t total_period;
};

// A frame without a name, of the kind that its file's path tells of.
sc_named_frame sc_named_frame_in(sc_span path);
// The result lasts until the next is added.
sc_attr *sc_named_event_add(sc_named_input *input, sc_span name);

// The whole lines in an input's head. False if it is not text.
bool sc_head_as_lines(sc_span head, sc_span *out);

// Lines of a text that belong to no sample, such as a profiler's log. They get one warning for all.
typedef struct {
    size_t count;
    size_t first;
} sc_stray_lines;

void sc_stray_lines_add(sc_stray_lines *strays, size_t number);
void sc_stray_lines_report(sc_stray_lines *strays, sc_named_input *input, const char *expected);

#endif
