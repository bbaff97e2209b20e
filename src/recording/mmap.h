// A decoded MMAP or MMAP2 record.
#ifndef SC_RECORDING_MMAP_H
#define SC_RECORDING_MMAP_H

#include "base/build_id.h"

typedef struct {
    uint32_t pid;
    uint32_t tid;
    uint64_t start;
    uint64_t size;
    uint64_t file_offset;
    sc_span path;         // Valid until the next record is read.
    sc_build_id build_id; // Set by `perf record --buildid-mmap`.
    uint64_t inode;       // 0 when not recorded.
    uint64_t time_ns;
    bool in_kernel;
    bool is_executable;
    bool is_jit; // simpleperf's mark for compiled Java: addresses are not translated.
} sc_mmap;

#endif
