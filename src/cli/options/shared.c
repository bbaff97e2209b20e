#include "cli/options/shared.h"

#include "base/workers.h"
#include "cli/call.h"

static const sc_option input_options[] = {
    {"-i --record-file", "FILE", SC_INPUTS(sc_call, inputs),
     "Recordings, or folders of them, to sum; - is standard input. The default is perf.data."},
    {"-o --output-file", "FILE", SC_TEXT(sc_call, output),
     "Write here, and not to standard output. The file is replaced only on success."},
    {"--strict", NULL, SC_FLAG(sc_call, options.strict),
     "Fail if an input is damaged or has to be skipped."},
    {"-j --jobs", "N", SC_NUMBER(sc_call, options.jobs),
     "Threads to use; the output is the same for any number. The default suits the machine.",
     .least = 1, .most = SC_MOST_JOBS},
    {0},
};

static const sc_option filter_options[] = {
    {"--event", "NAME", SC_LIST(sc_call, options.filter.events), "Keep only these events."},
    {"--time", "FROM-TO", SC_TEXT(sc_call, options.filter.time),
     "Keep this stretch, in seconds or per cent from the first sample, as 1.5-3 or 50%-; or A,B, "
     "in timestamps as script prints them."},
    {"--focus", "PATTERN", SC_LIST(sc_call, options.focus),
     "Keep the stacks that pass through a matching function. A pattern is a regular expression, or "
     "a name as scorch prints it."},
    {"--ignore", "PATTERN", SC_LIST(sc_call, options.ignore),
     "Drop the stacks that pass through a matching function."},
    {"--include-pid --pids --pid", "PID", SC_LIST(sc_call, options.filter.include_pids),
     "Keep these processes. Ids are separated by commas or spaces."},
    {"--exclude-pid", "PID", SC_LIST(sc_call, options.filter.exclude_pids),
     "Drop these processes."},
    {"--include-tid --tids --tid", "TID", SC_LIST(sc_call, options.filter.include_tids),
     "Keep these threads."},
    {"--exclude-tid", "TID", SC_LIST(sc_call, options.filter.exclude_tids), "Drop these threads."},
    {"--include-process-name", "REGEX", SC_LIST(sc_call, options.filter.include_process_names),
     "Keep the processes whose name contains a match."},
    {"--exclude-process-name", "REGEX", SC_LIST(sc_call, options.filter.exclude_process_names),
     "Drop the processes whose name contains a match."},
    {"--include-thread-name --comm", "REGEX", SC_LIST(sc_call, options.filter.include_thread_names),
     "Keep the threads whose name contains a match."},
    {"--exclude-thread-name", "REGEX", SC_LIST(sc_call, options.filter.exclude_thread_names),
     "Drop the threads whose name contains a match."},
    {"--cpu", "CPU", SC_LIST(sc_call, options.filter.cpus), "Keep these processors, as 0-3,6."},
    {"--filter-file", "FILE", SC_TEXT(sc_call, options.filter.filter_file),
     "Keep the time ranges that this file lists, in simpleperf's format.", .is_read = true},
    {0},
};

static const sc_option stack_options[] = {
    {"--inline", NULL, SC_SWITCH(sc_call, options.inline_frames),
     "Add the frames of inlined calls, from debug information."},
    {"--short-names", NULL, SC_FLAG(sc_call, options.short_names),
     "Leave parameter lists and template arguments out of names."},
    {"--remove-method", "PATTERN", SC_LIST(sc_call, options.remove_methods),
     "Take the matching frames out of every stack."},
    {"--aggregate-threads", "REGEX", SC_LIST(sc_call, options.aggregate_threads),
     "Treat the threads whose whole name matches as one."},
    {"--trace-offcpu", "on-cpu|off-cpu|on-off-cpu|mixed-on-off-cpu", SC_TEXT(sc_call, off_cpu_word),
     "What to take from a recording with waits: running time, waiting time, both as "
     "two events, or both as one."},
    {"--show-art-frames", NULL, SC_SWITCH(sc_call, options.show_art_frames),
     "Keep the frames of Android's Java interpreter. Only report does by default."},
    {"--show-runtime-frames", NULL, SC_SWITCH(sc_call, options.show_runtime_frames),
     "Keep the glue of every language's runtime, such as Python's evaluation loop. Only summary, "
     "diff and the flame graph hide it by default."},
    {"--merge-jit", NULL, SC_SWITCH(sc_call, options.merge_jit),
     "Show a JIT-compiled Java method as its dex method. All but report do by default."},
    {"--cut-unmapped", NULL, SC_SWITCH(sc_call, options.cut_unmapped),
     "End a stack before a caller that no file is mapped at. Only report does by default."},
    {0},
};

static const sc_option step_options[] = {
    {"--root", "PATTERN", SC_STEP(sc_call, options.steps),
     "Keep the stacks through a match, and drop the callers above the outermost one.",
     .step = SC_STEP_ROOT},
    {"--prune", "PATTERN", SC_STEP(sc_call, options.steps),
     "Drop what the outermost match calls; the cost stays with it.", .step = SC_STEP_PRUNE},
    {"--only", "PATTERN", SC_STEP(sc_call, options.steps),
     "Keep the frames whose name or library matches. The cost of the rest goes to the nearest kept "
     "caller, or to [other].",
     .step = SC_STEP_ONLY},
    {"--collapse-recursion", NULL, SC_STEP(sc_call, options.steps),
     "Make one frame of a run of one function.", .step = SC_STEP_COLLAPSE_RECURSION},
    {"--collapse-library", "PATTERN", SC_STEP(sc_call, options.steps),
     "Of a run of frames in a matching library, keep the one that entered it.",
     .step = SC_STEP_COLLAPSE_LIBRARY},
    {0},
};

static const sc_option symbol_options[] = {
    {"--symfs", "DIR", SC_TEXT(sc_call, options.symbols.symfs),
     "Look for binaries under this root. The default is a binary_cache beside the recording."},
    {"--symdir", "DIR", SC_REPEATED(sc_call, options.symbols.symdirs),
     "Search this tree for binaries with the recorded build ids. May be repeated."},
    {"--vmlinux", "FILE", SC_TEXT(sc_call, options.symbols.vmlinux),
     "Take the kernel's symbols from this image.", .is_read = true},
    {"--kallsyms", "FILE", SC_TEXT(sc_call, options.symbols.kallsyms),
     "Take the kernel's symbols from this copy of /proc/kallsyms.", .is_read = true},
    {"--proguard-mapping-file", "FILE", SC_LIST(sc_call, options.proguard_files),
     "Undo the renaming that ProGuard or R8 describes in these files.", .is_read = true},
    {"--no-demangle", NULL, SC_FLAG(sc_call, options.symbols.no_demangle),
     "Leave C++ and Rust names as they are in the symbol table."},
    {0},
};

static const sc_option general_options[] = {
    {"--log", SC_VERBOSITY_WORDS, SC_CHOICE(sc_call, verbosity),
     "The least important messages to print. The default is info; errors are always printed."},
    {"-h --help", NULL, SC_FLAG(sc_call, wants_help), "Print this help."},
    {"--version", NULL, SC_FLAG(sc_call, wants_version),
     "Print the version and the optional parts."},
    {0},
};

const sc_option_group sc_sample_option_groups[] = {
    {"Input and output", input_options}, {"Choosing samples", filter_options},
    {"Shaping stacks", stack_options},   {"Reshaping stacks, in the order written", step_options},
    {"Finding names", symbol_options},   {0},
};

const sc_option_group sc_general_option_groups[] = {{"General", general_options}, {0}};
