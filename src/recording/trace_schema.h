// The layout of an Android Studio trace, as `simpleperf report-sample --protobuf` writes it: the
// magic, a 16-bit version, records that each follow a 32-bit size, and a size of 0.
#ifndef SC_RECORDING_TRACE_SCHEMA_H
#define SC_RECORDING_TRACE_SCHEMA_H

#define SC_TRACE_MAGIC "SIMPLEPERF"
enum { SC_TRACE_VERSION = 1 };

// A record has one of these fields. The field numbers of each message follow.
enum {
    SC_TRACE_SAMPLE = 1,
    SC_TRACE_LOST,
    SC_TRACE_FILE,
    SC_TRACE_THREAD,
    SC_TRACE_META,
    SC_TRACE_SWITCH,
};

enum {
    SC_TRACE_SAMPLE_TIME = 1,
    SC_TRACE_SAMPLE_TID,
    SC_TRACE_SAMPLE_FRAME,
    SC_TRACE_SAMPLE_PERIOD,
    SC_TRACE_SAMPLE_EVENT,
    SC_TRACE_SAMPLE_UNWINDING,
};
enum {
    SC_TRACE_FRAME_VADDR = 1,
    SC_TRACE_FRAME_FILE,
    SC_TRACE_FRAME_SYMBOL,
    SC_TRACE_FRAME_EXECUTION,
};
enum { SC_TRACE_UNWINDING_RAW_CODE = 1, SC_TRACE_UNWINDING_ADDRESS, SC_TRACE_UNWINDING_CODE };
enum { SC_TRACE_LOST_SAMPLES_WRITTEN = 1, SC_TRACE_LOST_RECORDS };
enum { SC_TRACE_FILE_ID = 1, SC_TRACE_FILE_PATH, SC_TRACE_FILE_NAME, SC_TRACE_FILE_RAW_NAME };
enum { SC_TRACE_THREAD_TID = 1, SC_TRACE_THREAD_PID, SC_TRACE_THREAD_NAME };
enum { SC_TRACE_META_EVENT = 1, SC_TRACE_META_FIRST_KEY, SC_TRACE_META_OFF_CPU = 6 };
enum { SC_TRACE_SWITCH_IN = 1, SC_TRACE_SWITCH_TIME, SC_TRACE_SWITCH_TID };

// Values of SC_TRACE_FRAME_EXECUTION.
enum { SC_TRACE_INTERPRETED = 1, SC_TRACE_JIT };
// The value of SC_TRACE_FRAME_SYMBOL for a frame without a name.
enum { SC_TRACE_NO_SYMBOL = -1 };

// The keys of simpleperf's meta info that the fields from SC_TRACE_META_FIRST_KEY on hold.
static const char *const sc_trace_meta_keys[] = {"app_package_name", "app_type",
                                                 "android_sdk_version", "android_build_type"};

#endif
