// Filters: the first line is a value of --time, the second one of --cpu, and the rest a filter
// file.
#include "fuzz.h"
#include "samples/filters/filter.h"

static void try_options(const char *time, const char *cpus)
{
    const sc_filter_options choices[] = {{.time = time}, {.cpus = {&cpus, 1}}};
    for (size_t i = 0; i < SC_COUNT(choices); i++) {
        sc_filter *filter;
        if (!succeeded(sc_filter_create(&choices[i], &filter)))
            continue;
        sc_time_window_place(sc_filter_window(filter), 0, UINT64_MAX);
        sc_time_window_place(sc_filter_window(filter), UINT64_MAX, UINT64_MAX);
        sc_filter_passes_moment(filter, &(sc_sample){.thread = &(sc_thread){0}, .cpu = 3});
        sc_filter_destroy(filter);
    }
}

FUZZ_TARGET(input)
{
    char *time = sc_span_copy(sc_span_next_field(&input, '\n'));
    char *cpus = sc_span_copy(sc_span_next_field(&input, '\n'));
    try_options(time, cpus);
    free(time);
    free(cpus);

    sc_filter_file file = {0};
    if (succeeded(sc_filter_file_parse(&file, input))) {
        for (uint64_t time_ns = 1; time_ns; time_ns <<= 8)
            sc_filter_file_passes(&file, 1, 2, time_ns);
    }
    sc_filter_file_deinit(&file);
}
