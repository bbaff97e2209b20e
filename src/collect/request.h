// What to record, and how. All texts are borrowed.
#ifndef SC_COLLECT_REQUEST_H
#define SC_COLLECT_REQUEST_H

#include <signal.h>

#include "base/array.h"
#include "base/log.h"

typedef enum {
    SC_CALL_GRAPH_DWARF,
    SC_CALL_GRAPH_FP,
    SC_CALL_GRAPH_NONE,
} sc_call_graph_method;

// Exactly one of these is set; but beside ids or `system_wide`, a program says how long to record.
typedef struct {
    const char *app; // A package, or else the name of a process.
    const char *process_name;
    const char *command; // On the device, with its arguments, quoted as for a shell.
    sc_text_list pids;   // These two hold comma-separated numbers.
    sc_text_list tids;
    bool system_wide;
    sc_text_list program; // On this machine.
} sc_target;

// What is done to an app before it is recorded.
typedef struct {
    bool launch;
    const char *activity;
    const char *test;
    bool compile_java_code;
} sc_app_start;

// NULL, 0 and SC_CALL_GRAPH_NONE add nothing to the recorder's command line.
typedef struct {
    const char *options; // The recorder's own, quoted as for a shell.
    sc_text_list events; // Each is "EVENT,...", or "COUNT EVENT,...".
    unsigned frequency;
    unsigned period; // Takes the place of the frequency.
    sc_call_graph_method call_graph;
    unsigned stack_size; // The bytes saved with each sample, for SC_CALL_GRAPH_DWARF.
    const char *buffer_pages;
    bool compress;
    bool off_cpu;
    double duration_s;
} sc_sampling;

typedef struct {
    const char *serial;
    const char *simpleperf; // On this machine, to push.
    const char *ndk_path;
    sc_text_list library_folders;
    bool skip_push;
    bool wants_root;
    bool disable_root;
} sc_device_options;

typedef struct {
    sc_target target;
    sc_app_start app_start;
    sc_sampling sampling;
    sc_device_options device;
    const char *log_level; // For simpleperf.
    const sc_log *log;
    // Becomes non-zero when the user asks to stop. A recording then ends early, and is kept.
    const volatile sig_atomic_t *interrupted;
} sc_collect_request;

#endif
