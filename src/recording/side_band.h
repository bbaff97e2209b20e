// Decodes the kernel records other than samples. Spans point into the record.
#ifndef SC_RECORDING_SIDE_BAND_H
#define SC_RECORDING_SIDE_BAND_H

#include "base/error.h"
#include "recording/info.h"
#include "recording/mmap.h"
#include "recording/record.h"

// What a kernel record ends with. Fields that are not recorded are 0.
typedef struct {
    uint32_t pid;
    uint32_t tid;
    uint64_t time_ns;
    uint32_t cpu;
} sc_sample_id;

typedef struct {
    uint32_t pid;
    uint32_t tid;
    sc_span name;
} sc_comm;

// A FORK or an EXIT.
typedef struct {
    uint32_t pid;
    uint32_t parent_pid;
    uint32_t tid;
    uint32_t parent_tid;
} sc_task_change;

typedef struct {
    uint64_t start;
    uint64_t size;
    sc_span name;
    bool is_removed;
} sc_kernel_symbol;

sc_sample_id sc_sample_id_decode(const sc_attr *attr, const sc_record *record);

SC_MUST_USE sc_error *sc_mmap_decode(const sc_attr *attr, const sc_record *record, sc_mmap *out);
SC_MUST_USE sc_error *sc_comm_decode(const sc_record *record, sc_comm *out);
SC_MUST_USE sc_error *sc_task_change_decode(const sc_record *record, sc_task_change *out);
SC_MUST_USE sc_error *sc_kernel_symbol_decode(const sc_record *record, sc_kernel_symbol *out);
// The count in a LOST or LOST_SAMPLES record.
SC_MUST_USE sc_error *sc_lost_decode(const sc_record *record, uint64_t *out);

#endif
