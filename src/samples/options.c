#include "samples/options.h"

void sc_options_deinit(sc_options *options)
{
    sc_filter_options *filter = &options->filter;
    sc_text_list *lists[] = {
        &options->symbols.symdirs,
        &filter->cpus,
        &filter->include_pids,
        &filter->exclude_pids,
        &filter->include_tids,
        &filter->exclude_tids,
        &filter->include_process_names,
        &filter->exclude_process_names,
        &filter->include_thread_names,
        &filter->exclude_thread_names,
        &filter->exact_thread_names,
        &filter->events,
        &options->proguard_files,
        &options->remove_methods,
        &options->aggregate_threads,
        &options->focus,
        &options->ignore,
    };
    for (size_t i = 0; i < SC_COUNT(lists); i++)
        SC_ARRAY_DEINIT(lists[i]);
    SC_ARRAY_DEINIT(&options->steps);
}

sc_error *sc_off_cpu_mode_parse(const char *word, sc_off_cpu_mode *out)
{
    static const char *const words[] = {
        [SC_OFF_CPU_MIXED] = "mixed-on-off-cpu",
        [SC_OFF_CPU_BOTH] = "on-off-cpu",
        [SC_OFF_CPU_ON_ONLY] = "on-cpu",
        [SC_OFF_CPU_OFF_ONLY] = "off-cpu",
    };
    for (size_t mode = 0; mode < SC_COUNT(words); mode++) {
        if (words[mode] && strcmp(word, words[mode]) == 0) {
            *out = (sc_off_cpu_mode)mode;
            return NULL;
        }
    }
    return sc_error_create(SC_ERROR_USAGE,
                           "'%s' is not an off-CPU mode; use on-cpu, off-cpu, on-off-cpu or "
                           "mixed-on-off-cpu",
                           word);
}
