// The calls that set a handle's options. Each tries its own value at once, so that it is the call
// with the mistake that fails.
#include "api/simpleperf/handle.h"

#include "base/regex.h"

#define OFF_CPU_MODES "mixed-on-off-cpu,on-off-cpu,on-cpu,off-cpu"
#define TEXT(field)                                                                                \
    {                                                                                              \
        offsetof(scorch_options, field), false                                                     \
    }
#define LIST(field)                                                                                \
    {                                                                                              \
        offsetof(scorch_options, field), true                                                      \
    }

typedef struct {
    size_t offset;
    bool is_list;
} option_field;

typedef struct {
    option_field field;
    const char *value;
} assignment;

typedef struct {
    const char *const *items;
    int count;
} word_list;

typedef struct {
    uint64_t flag;
    bool is_set;
} flag_change;

static const struct {
    const char *name;
    option_field field;
} filters[] = {
    {"--cpu", LIST(cpus)},
    {"--include-pid", LIST(include_pids)},
    {"--exclude-pid", LIST(exclude_pids)},
    {"--include-tid", LIST(include_tids)},
    {"--exclude-tid", LIST(exclude_tids)},
    {"--include-process-name", LIST(include_process_names)},
    {"--exclude-process-name", LIST(exclude_process_names)},
    {"--include-thread-name", LIST(include_thread_names)},
    {"--exclude-thread-name", LIST(exclude_thread_names)},
    {"--filter-file", TEXT(filter_file)},
};

// A list is never changed in place, so a copy of the options is a way back.
static void assign(sc_arena *arena, scorch_options *options, assignment change)
{
    void *field = (char *)options + change.field.offset;
    const char *value = sc_arena_copy_span(arena, sc_span_of(change.value)).data;
    if (!change.field.is_list) {
        *(const char **)field = value;
        return;
    }
    scorch_texts *list = (scorch_texts *)field;
    size_t count = 0;
    while (*list && (*list)[count])
        count++;
    const char **longer = (const char **)sc_arena_alloc_zeroed(arena, count + 2, sizeof *longer);
    for (size_t i = 0; i < count; i++)
        longer[i] = (*list)[i];
    longer[count] = value;
    *list = longer;
}

static sc_error *begin_change(sc_report_lib *lib)
{
    if (lib->has_started)
        return sc_error_create(SC_ERROR_USAGE, "an option was set after GetNextSample, and has no "
                                               "effect; set it before the first sample");
    lib->options_changed = true;
    return NULL;
}

static sc_error *set_option(sc_report_lib *lib, const void *argument)
{
    const assignment *change = argument;
    SC_TRY(begin_change(lib));
    scorch_options alone = {.size = sizeof alone};
    assign(&lib->arena, &alone, *change);
    scorch_error outcome;
    scorch_options_check(&alone, &outcome);
    SC_TRY(sc_report_lib_error(&outcome));
    assign(&lib->arena, &lib->options, *change);
    return NULL;
}

static sc_error *set_flag(sc_report_lib *lib, const void *argument)
{
    const flag_change *change = argument;
    SC_TRY(begin_change(lib));
    lib->options.flags &= ~change->flag;
    lib->options.flags |= change->is_set ? change->flag : 0;
    return NULL;
}

int SetSymfs(sc_report_lib *lib, const char *folder)
{
    return sc_report_lib_run(lib, set_option, &(assignment){TEXT(symfs), folder});
}

int SetKallsymsFile(sc_report_lib *lib, const char *path)
{
    return sc_report_lib_run(lib, set_option, &(assignment){TEXT(kallsyms), path});
}

// Upstream refuses what is no regular expression, where libscorch would take it for a name.
static sc_error *remove_method(sc_report_lib *lib, const void *argument)
{
    const char *pattern = argument;
    sc_regex_list tried = {0};
    sc_error *error = sc_regex_list_add(&tried, &(sc_text_list){&pattern, 1, 1}, SC_MATCH_ANYWHERE);
    sc_regex_list_deinit(&tried);
    return error ? error : set_option(lib, &(assignment){LIST(remove_methods), pattern});
}

int RemoveMethod(sc_report_lib *lib, const char *pattern)
{
    return sc_report_lib_run(lib, remove_method, pattern);
}

int AddProguardMappingFile(sc_report_lib *lib, const char *path)
{
    return sc_report_lib_run(lib, set_option, &(assignment){LIST(proguard_mapping_files), path});
}

void ShowIpForUnknownSymbol(sc_report_lib *lib)
{
    sc_report_lib_run(lib, set_flag, &(flag_change){SCORCH_NAME_ADDRESSES, true});
}

void ShowArtFrames(sc_report_lib *lib, bool show)
{
    sc_report_lib_run(lib, set_flag, &(flag_change){SCORCH_SHOW_ART_FRAMES, show});
}

void MergeJavaMethods(sc_report_lib *lib, bool merge)
{
    sc_report_lib_run(lib, set_flag, &(flag_change){SCORCH_NO_MERGE_JIT, !merge});
}

void DisableDemangle(sc_report_lib *lib)
{
    sc_report_lib_run(lib, set_flag, &(flag_change){SCORCH_NO_DEMANGLE, true});
}

const char *GetSupportedTraceOffCpuModes(sc_report_lib *lib)
{
    if (!sc_report_lib_try_open(lib))
        return NULL;
    return scorch_reader_info(lib->reader)->traces_off_cpu ? OFF_CPU_MODES : "";
}

static sc_error *set_off_cpu_mode(sc_report_lib *lib, const void *mode)
{
    if (!scorch_reader_info(lib->reader)->traces_off_cpu)
        return sc_error_create(SC_ERROR_UNSUPPORTED,
                               "%s has no off-CPU samples; record with simpleperf's "
                               "--trace-offcpu, or `scorch record --off-cpu`",
                               lib->path);
    return set_option(lib, &(assignment){TEXT(trace_offcpu), mode});
}

int SetTraceOffCpuMode(sc_report_lib *lib, const char *mode)
{
    return sc_report_lib_try_open(lib) && sc_report_lib_run(lib, set_off_cpu_mode, mode);
}

static sc_error *set_filter(sc_report_lib *lib, const char *name, const char *value)
{
    for (size_t i = 0; i < SC_COUNT(filters); i++) {
        if (strcmp(name, filters[i].name) != 0)
            continue;
        if (!value)
            return sc_error_create(SC_ERROR_USAGE, "%s needs a value, as the next word", name);
        return set_option(lib, &(assignment){filters[i].field, value});
    }
    return sc_error_create(SC_ERROR_USAGE, "'%s' is no sample filter, such as --include-pid", name);
}

static sc_error *set_filters(sc_report_lib *lib, const void *argument)
{
    const word_list *words = argument;
    for (int i = 0; i < words->count; i += 2)
        SC_TRY(set_filter(lib, words->items[i], i + 1 < words->count ? words->items[i + 1] : NULL));
    return NULL;
}

static sc_error *set_aggregation(sc_report_lib *lib, const void *argument)
{
    const word_list *patterns = argument;
    for (int i = 0; i < patterns->count; i++)
        SC_TRY(set_option(lib, &(assignment){LIST(aggregate_threads), patterns->items[i]}));
    return NULL;
}

static bool set_all_or_none(sc_report_lib *lib, sc_report_lib_work *work, word_list words)
{
    scorch_options before = lib->options;
    bool worked = sc_report_lib_run(lib, work, &words);
    if (!worked)
        lib->options = before;
    return worked;
}

int SetSampleFilter(sc_report_lib *lib, const char *const *words, int count)
{
    return set_all_or_none(lib, set_filters, (word_list){words, count});
}

int AggregateThreads(sc_report_lib *lib, const char *const *patterns, int count)
{
    return set_all_or_none(lib, set_aggregation, (word_list){patterns, count});
}
