// Inputs whose frames come named: Android Studio traces and folded stacks.
#ifndef SC_RECORDING_NAMED_INPUT_H
#define SC_RECORDING_NAMED_INPUT_H

#include "base/error.h"
#include "base/log.h"
#include "recording/info.h"

enum { SC_NAMED_INPUT_HEAD_SIZE = 64 << 10 };

// The spans are empty when unknown, and last as long as the input's bytes.
typedef struct {
    sc_span path;
    sc_span name;
    sc_span raw_name;
    uint64_t vaddr;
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

// `head` is a whole file, or at least its first SC_NAMED_INPUT_HEAD_SIZE bytes.
bool sc_named_input_recognize(sc_span head);

// The arguments must outlive the input. Errors and messages start with `path`.
SC_MUST_USE sc_error *sc_named_input_open(const char *path, sc_span bytes, const sc_log *log,
                                          sc_named_input **out);
void sc_named_input_close(sc_named_input *input);

const sc_recording_info *sc_named_input_info(const sc_named_input *input);
// Complete once the last sample has been read.
sc_named_losses sc_named_input_losses(const sc_named_input *input);

// Yields NULL at the end. The sample lasts until the next call.
SC_MUST_USE sc_error *sc_named_input_next(sc_named_input *input, const sc_named_sample **out);

#endif
