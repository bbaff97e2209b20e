// What a recording says about itself, apart from its records. Lasts as long as the recording.
#ifndef SC_RECORDING_INFO_H
#define SC_RECORDING_INFO_H

#include "base/arch.h"
#include "base/array.h"
#include "base/build_id.h"
#include "recording/cycle_clock.h"
#include "recording/recorder.h"

typedef struct {
    const char *name;
    uint32_t offset; // From the first raw byte of a sample.
    uint32_t element_size;
    uint32_t element_count;
    bool is_signed;
    bool is_dynamic;  // Holds the offset and length of a string.
    bool is_relative; // The same, with an offset that counts from the end of the field.
} sc_trace_field;

typedef struct {
    const char *name; // "system:event"
    uint64_t id;
    const sc_trace_field *fields;
    size_t field_count;
} sc_trace_format;

// One perf_event_attr.
typedef struct {
    const char *name;                    // With its ":u" or ":k".
    const sc_trace_format *trace_format; // NULL unless it is a described tracepoint.
    uint32_t type;
    uint64_t config;
    uint64_t period; // The frequency, if `flags` says so.
    uint64_t sample_type;
    uint64_t read_format;
    uint64_t flags;
    uint64_t branch_sample_type;
    uint64_t user_register_mask;
    int32_t clock_id;
    bool is_added_counter; // Has no samples: its counts ride in another event's.
    bool is_dummy;         // Only carries side-band records.
    bool is_clock;         // Its periods are nanoseconds.
} sc_attr;

typedef struct {
    const char *path;
    sc_build_id id;
    bool in_kernel;
} sc_recorded_build_id;

// The kinds of simpleperf's file feature, by their stored numbers.
typedef enum {
    SC_FILE_KERNEL,
    SC_FILE_KERNEL_MODULE,
    SC_FILE_ELF,
    SC_FILE_DEX,
    SC_FILE_SYMBOL_MAP,
    SC_FILE_UNKNOWN,
} sc_file_kind;

typedef struct {
    uint64_t vaddr;
    uint64_t size;
    sc_span name; // Not terminated.
} sc_recorded_symbol;

// What simpleperf stored about a file that samples hit.
typedef struct {
    sc_span path; // Not terminated.
    sc_file_kind kind;
    bool has_min_vaddr_offset;
    uint64_t min_vaddr;
    // Of `min_vaddr`: in the file for ELF, from the load address for a module.
    uint64_t min_vaddr_offset;
    const sc_recorded_symbol *symbols;
    size_t symbol_count;
    const uint64_t *dex_offsets;
    size_t dex_count;
} sc_recorded_file;

typedef struct {
    const char *key;
    const char *value;
} sc_meta_entry;

typedef struct {
    const char *path; // As the user gave it; "-" is standard input.
    const sc_recorder *recorder;
    sc_arch arch;        // The host's, if none was recorded.
    const char *machine; // As `uname -m`. These four are "" when not recorded.
    const char *os_release;
    const char *host_name;
    const char *cpu_description;
    sc_text_list command_line;
    SC_ARRAY(sc_meta_entry) meta; // In file order, each key once.
    SC_ARRAY(sc_attr) attrs;
    SC_ARRAY(sc_recorded_build_id) build_ids; // In file order; a path may repeat.
    SC_ARRAY(sc_recorded_file) files;
    int64_t modified_s; // The file's time of last change, or 0 for a pipe.
    bool traces_off_cpu;
    sc_cycle_clock cycle_clock; // Unknown until a TIME_CONV record has been read.
} sc_recording_info;

// The value of a key of simpleperf's meta info, or NULL.
const char *sc_recording_meta(const sc_recording_info *info, const char *key);

#endif
