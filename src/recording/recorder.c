#include "recording/recorder.h"

const sc_recorder sc_simpleperf = {
    .is_on_android = true,
    .chains = {.pass_through_art = true, .most_unwound_frames = 512},
    .symbols = {.are_stored = true},
};

const sc_recorder sc_linux_perf = {
    .records = {.are_unordered = true,
                .has_bare_tracing_data = true,
                .reads_groups = true,
                .counts_by_thread = true,
                .defers_chains = true,
                .has_guests = true,
                .maps_kernel_symbols = true,
                .maps_hidden_kernel = true},
    .threads = {.are_called_by_number = true,
                .outlive_their_exit = true,
                .forks_existing_ones = true},
    // Two 32-bit words for each frame fill the 64 KB that a sample can hold.
    .chains = {.have_skid = true, .hold_return_addresses = true, .most_unwound_frames = 8192},
    .symbols = {.names_stubs = true,
                .prefers_public_alias = true,
                .reads_code_logs = true,
                .anchors_kernel_by_name = true},
    .events = {.have_short_names = true, .default_is_busiest = true, .shows_any_chars = true},
};

const sc_recorder sc_android_studio = {.is_on_android = true, .names_frames = true};

const sc_recorder sc_script_printer = {
    .names_frames = true,
    .threads = {.outlive_their_exit = true},
    .events = {.default_is_busiest = true},
};

const sc_recorder sc_stack_folder = {.names_frames = true, .sums_samples = true};
