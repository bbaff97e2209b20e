// The numbers of the perf.data format: the kernel's, Linux perf's and simpleperf's.
#ifndef SC_RECORDING_FORMAT_H
#define SC_RECORDING_FORMAT_H

#include "base/compiler.h"

enum { SC_FILE_HEADER_SIZE = 104, SC_PIPE_HEADER_SIZE = 16, SC_RECORD_HEADER_SIZE = 8 };

enum {
    SC_RECORD_MMAP = 1,
    SC_RECORD_LOST = 2,
    SC_RECORD_COMM = 3,
    SC_RECORD_EXIT = 4,
    SC_RECORD_FORK = 7,
    SC_RECORD_SAMPLE = 9,
    SC_RECORD_MMAP2 = 10,
    SC_RECORD_LOST_SAMPLES = 13,
    SC_RECORD_SWITCH = 14,
    SC_RECORD_SWITCH_CPU_WIDE = 15,
    SC_RECORD_KSYMBOL = 17,
    SC_RECORD_DEFERRED_CHAIN = 22,

    SC_RECORD_FIRST_OF_TOOLS = 64, // From here on, records have no sample id.
    SC_RECORD_ATTR = 64,
    SC_RECORD_EVENT_TYPE = 65,
    SC_RECORD_PERF_TRACING_DATA = 66,
    SC_RECORD_BUILD_ID = 67,
    SC_RECORD_FINISHED_ROUND = 68,
    SC_RECORD_AUXTRACE = 71,
    SC_RECORD_EVENT_UPDATE = 78,
    SC_RECORD_TIME_CONV = 79,
    SC_RECORD_FEATURE = 80,
    SC_RECORD_COMPRESSED = 81,
    SC_RECORD_FINISHED_INIT = 82,
    SC_RECORD_COMPRESSED2 = 83,

    SC_RECORD_FIRST_OF_SIMPLEPERF = 32768, // From here on, `misc` is the high half of the size.
    SC_RECORD_KERNEL_SYMBOLS = 32769,
    SC_RECORD_SPLIT = 32772,
    SC_RECORD_SPLIT_END = 32773,
    SC_RECORD_EVENT_ID = 32774,
    SC_RECORD_UNWINDING_RESULT = 32776,
    SC_RECORD_TRACING_DATA = 32777,
};

// A record's `misc`. The high bits mean different things in different records.
enum {
    SC_MISC_MODE_MASK = 7,
    SC_MODE_KERNEL = 1,
    SC_MODE_USER = 2,
    SC_MODE_HYPERVISOR = 3,
    SC_MODE_GUEST_KERNEL = 4,
    SC_MODE_GUEST_USER = 5,
    SC_MISC_MMAP_DATA = 1 << 13,
    SC_MISC_SWITCH_OUT = 1 << 13,
    SC_MISC_FORK_EXEC = 1 << 13,
    SC_MISC_MMAP_BUILD_ID = 1 << 14,
    SC_MISC_SWITCH_PREEMPTED = 1 << 14,
    SC_MISC_BUILD_ID_SIZE = 1 << 15,
    SC_MISC_LOST_TO_FILTER = 1 << 15,
};

// An attr's `sample_type`.
enum {
    SC_FIELD_IP = 1 << 0,
    SC_FIELD_TID = 1 << 1,
    SC_FIELD_TIME = 1 << 2,
    SC_FIELD_ADDR = 1 << 3,
    SC_FIELD_READ = 1 << 4,
    SC_FIELD_CALLCHAIN = 1 << 5,
    SC_FIELD_ID = 1 << 6,
    SC_FIELD_CPU = 1 << 7,
    SC_FIELD_PERIOD = 1 << 8,
    SC_FIELD_STREAM_ID = 1 << 9,
    SC_FIELD_RAW = 1 << 10,
    SC_FIELD_BRANCH_STACK = 1 << 11,
    SC_FIELD_REGS_USER = 1 << 12,
    SC_FIELD_STACK_USER = 1 << 13,
    SC_FIELD_IDENTIFIER = 1 << 16,
};

// An attr's `read_format`.
enum {
    SC_READ_TIME_ENABLED = 1 << 0,
    SC_READ_TIME_RUNNING = 1 << 1,
    SC_READ_ID = 1 << 2,
    SC_READ_GROUP = 1 << 3,
    SC_READ_LOST = 1 << 4,
};

// An attr's `branch_sample_type`.
enum {
    SC_BRANCH_CALL_STACK = 1 << 11,
    SC_BRANCH_HARDWARE_INDEX = 1 << 17,
    SC_BRANCH_COUNTERS = 1 << 19,
};

// An attr's `flags`.
enum {
    SC_ATTR_INHERIT = 1 << 1,
    SC_ATTR_EXCLUDE_USER = 1 << 4,
    SC_ATTR_EXCLUDE_KERNEL = 1 << 5,
    SC_ATTR_FREQUENCY = 1 << 10,
    SC_ATTR_ENABLE_ON_EXEC = 1 << 12,
    SC_ATTR_SAMPLE_ID_ALL = 1 << 18,
    SC_ATTR_USE_CLOCK_ID = 1 << 25,
    SC_ATTR_CONTEXT_SWITCH = 1 << 26,
};

// An attr's `type`, and the `config` of software events.
enum {
    SC_TYPE_HARDWARE,
    SC_TYPE_SOFTWARE,
    SC_TYPE_TRACEPOINT,
    SC_TYPE_CACHE,
    SC_TYPE_RAW,
    SC_TYPE_BREAKPOINT
};
enum {
    SC_SOFTWARE_CPU_CLOCK = 0,
    SC_SOFTWARE_TASK_CLOCK = 1,
    SC_SOFTWARE_CONTEXT_SWITCHES = 3,
    SC_SOFTWARE_DUMMY = 9,
    SC_SOFTWARE_BPF_OUTPUT = 10
};

enum {
    SC_FEATURE_TRACING_DATA = 1,
    SC_FEATURE_BUILD_ID = 2,
    SC_FEATURE_HOST_NAME = 3,
    SC_FEATURE_OS_RELEASE = 4,
    SC_FEATURE_VERSION = 5,
    SC_FEATURE_ARCH = 6,
    SC_FEATURE_CPU_DESCRIPTION = 8,
    SC_FEATURE_COMMAND_LINE = 11,
    SC_FEATURE_EVENT_DESCRIPTION = 12,
    SC_FEATURE_FOLDER_FORMAT = 24,
    SC_FEATURE_FILE = 128,
    SC_FEATURE_META_INFO = 129,
    SC_FEATURE_FILE2 = 132,
    SC_FEATURE_COUNT = 256,
};

// perf's name for the event whose periods are the lengths of waits.
#define SC_MEASURED_WAIT_EVENT "offcpu-time"
// From here on, times are those that `perf record --off-cpu` makes up for its sums.
#define SC_FIRST_FALSE_TIME (UINT64_MAX << 32)

// Values in a call chain from SC_FIRST_MARKER up are not addresses: they say whose frames follow.
#define SC_FIRST_MARKER ((uint64_t)-4095)
#define SC_MARKER_KERNEL ((uint64_t)-128)
#define SC_MARKER_USER ((uint64_t)-512)
#define SC_MARKER_USER_DEFERRED ((uint64_t)-640)

#endif
