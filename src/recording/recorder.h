// How each program that makes inputs behaves. Code asks for a habit, never for who the recorder is.
#ifndef SC_RECORDING_RECORDER_H
#define SC_RECORDING_RECORDER_H

#include "base/compiler.h"

typedef struct {
    bool is_on_android; // Its files are seldom on the machine that reads them.
    bool names_frames;  // Its frames come named, with no addresses to look up and no clock's name.
    bool sums_samples;  // A "sample" stands for many, and has no thread or time.
    struct {
        bool are_unordered;         // Each processor's come in a run of their own.
        bool has_bare_tracing_data; // The data follows its record, and is not inside it.
        bool reads_groups;          // One record is a sample of each member of a group of events.
        bool counts_by_thread;      // An inherited counter starts afresh in each thread.
        bool defers_chains;         // The user's part of a chain may come in a later record.
        bool has_guests;            // It tells a hypervisor's and a guest's addresses apart.
        bool maps_kernel_symbols;   // BPF programs come as KSYMBOL records.
        bool maps_hidden_kernel;    // A kernel mapping of no size stands for all addresses.
    } records;
    struct {
        bool are_called_by_number; // ":123" until they are named, not as their process.
        bool outlive_their_exit;   // They are sampled after it, and may have ids of -1 by then.
        bool forks_existing_ones;  // It makes up a FORK for each that ran before it started.
    } threads;
    struct {
        bool have_skid;             // The first address may lie a little after the sampled one.
        bool hold_return_addresses; // Otherwise its unwinder has stepped back into each call.
        bool pass_through_art;      // Interpreted methods have frames, and compiled ones no file.
        size_t most_unwound_frames;
    } chains;
    struct {
        bool are_stored;             // In the recording. Otherwise they are in the host's files.
        bool names_stubs;            // As "puts@plt".
        bool prefers_public_alias;   // Otherwise the last name for an address.
        bool reads_code_logs;        // Perf maps and jitdumps name anonymous code.
        bool anchors_kernel_by_name; // The kernel's mapping names a symbol and gives its address.
    } symbols;
    struct {
        bool have_short_names;   // "cycles", not "cpu-cycles".
        bool default_is_busiest; // Otherwise the default is that of the first sample.
        bool shows_any_chars;    // A tracepoint's char array is text even if its bound is a name.
    } events;
} sc_recorder;

extern const sc_recorder sc_simpleperf;
extern const sc_recorder sc_linux_perf;
extern const sc_recorder sc_android_studio;
extern const sc_recorder sc_script_printer;
extern const sc_recorder sc_stack_folder;

#endif
