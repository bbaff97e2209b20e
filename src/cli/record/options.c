// The option tables of cli/record/recorder.h.
#include "cli/record/recorder.h"

typedef sc_recorder_settings settings;

const sc_option sc_recorder_options[] = {
    {"-p --app --process-name", "NAME", SC_TEXT(settings, request.target.app),
     "Record this package on the device, or else the process of this name."},
    {"-np --native-program", "NAME", SC_TEXT(settings, request.target.process_name),
     "Record the processes of this name on the device, waiting for one to start."},
    {"-cmd", "COMMAND", SC_TEXT(settings, request.target.command),
     "Run this command on the device, and record it."},
    {"--pid", "PID", SC_LIST(settings, request.target.pids), "Record these processes."},
    {"--tid", "TID", SC_LIST(settings, request.target.tids), "Record these threads."},
    {"--system-wide", NULL, SC_FLAG(settings, request.target.system_wide), "Record everything."},
    {"--local", NULL, SC_FLAG(settings, is_local),
     "Make --pid, --tid or --system-wide mean this machine, not a device."},
    {"--launch", NULL, SC_FLAG(settings, request.app_start.launch),
     "Restart the app, to record its start-up."},
    {"-a --activity", "NAME", SC_TEXT(settings, request.app_start.activity),
     "Restart the app at this activity."},
    {"--test", "CLASS", SC_TEXT(settings, request.app_start.test),
     "Restart the app and run this instrumentation test."},
    {"--compile-java-code", NULL, SC_FLAG(settings, request.app_start.compile_java_code),
     "Compile the app ahead of time first. Java stacks need this before Android 9."},
    {"-t --capture-duration --duration", "SECONDS", SC_TEXT(settings, duration),
     "Stop after this long; 0 waits for Ctrl-C. The default is 10, or until a local program ends."},
    {"-f --sample-frequency", "HZ", SC_NUMBER(settings, request.sampling.frequency),
     "Samples per second. The default is 1000 for record and 6000 for flamegraph; 999 on this "
     "machine.",
     .least = 1},
    {"-e --events", "EVENT", SC_TEXT(settings, request.sampling.event),
     "Sample this event. \"COUNT EVENT\" samples every COUNT of them, in place of -f."},
    {"--call-graph", "dwarf|fp|none", SC_CHOICE(settings, request.sampling.call_graph),
     "How to find the callers. The default is dwarf, which Java needs, but fp for flamegraph on a "
     "device."},
    {"-du -g --dwarf-unwinding", NULL, SC_FLAG(settings, dwarf_unwinding),
     "As --call-graph dwarf."},
    {"-r --record-options", "OPTIONS", SC_TEXT(settings, request.sampling.options),
     "Give the recorder these options in place of the defaults."},
    {"-lib --native-lib-dir", "DIR", SC_LIST(settings, request.device.library_folders),
     "Take unstripped copies of the app's libraries from these folders."},
    {"-nb --skip-collect-binaries", NULL, SC_FLAG(settings, skip_binaries),
     "Do not fill binary_cache. flamegraph never does."},
    {"--serial", "SERIAL", SC_TEXT(settings, request.device.serial),
     "Use this device. The default is $ANDROID_SERIAL, or the only one."},
    {"--simpleperf", "FILE", SC_TEXT(settings, request.device.simpleperf),
     "Push this simpleperf, rather than use the device's own.", .is_read = true},
    {"--ndk-path", "DIR", SC_TEXT(settings, request.device.ndk_path),
     "Push this NDK's simpleperf."},
    {"-sb --skip-push-binary", NULL, SC_FLAG(settings, request.device.skip_push),
     "Never push a simpleperf."},
    {"--disable-adb-root", NULL, SC_FLAG(settings, request.device.disable_root),
     "Record without root, even on a device that has it."},
    {0},
};

const sc_option sc_record_first_options[] = {
    {"--record-file", "FILE", SC_TEXT(settings, path),
     "With a target, where to keep the recording; otherwise as -i. The default is perf.data."},
    {"-sc --skip-collection", NULL, SC_FLAG(settings, skip_collection),
     "Never record. As with an input file, --pid and --tid then filter."},
    {0},
};
