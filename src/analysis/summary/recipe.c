#include "analysis/summary/recipe.h"

enum { PERFS_STACK_COPY = 8192 };

// The options of `perf record` and `simpleperf record` whose value may be the next word.
#define LETTERS_WITH_VALUE "cCDefFGjkmoprtu"
static const char *const words_with_value[] = {"add-counter",
                                               "add-meta-info",
                                               "addr-filter",
                                               "affinity",
                                               "app",
                                               "aux-buffer-size",
                                               "binary",
                                               "branch-filter",
                                               "call-graph",
                                               "callchain-joiner-min-matching-nodes",
                                               "cgroup",
                                               "clang-opt",
                                               "clang-path",
                                               "clockid",
                                               "control",
                                               "count",
                                               "cpu",
                                               "cpu-percent",
                                               "cycle-threshold",
                                               "delay",
                                               "duration",
                                               "etm-flush-interval",
                                               "event",
                                               "exclude-pid",
                                               "exclude-process-name",
                                               "exclude-thread-name",
                                               "exclude-tid",
                                               "exclude-uid",
                                               "filter",
                                               "freq",
                                               "include-filter",
                                               "include-pid",
                                               "include-process-name",
                                               "include-thread-name",
                                               "include-tid",
                                               "include-uid",
                                               "kprobe",
                                               "log",
                                               "max-size",
                                               "mmap-flush",
                                               "mmap-pages",
                                               "num-thread-synthesize",
                                               "off-cpu-thresh",
                                               "out-fd",
                                               "output",
                                               "pfm-events",
                                               "pid",
                                               "proc-map-timeout",
                                               "realtime",
                                               "size-limit",
                                               "start_profiling_fd",
                                               "stop-signal-fd",
                                               "switch-max-files",
                                               "switch-output-event",
                                               "symfs",
                                               "synth",
                                               "tid",
                                               "tp-filter",
                                               "tracepoint-events",
                                               "uid",
                                               "user-buffer-size",
                                               "vmlinux"};

static bool takes_value(sc_span word)
{
    for (size_t i = 0; i < SC_COUNT(words_with_value); i++)
        if (sc_span_is(word, words_with_value[i]))
            return true;
    return false;
}

static uint64_t number_in(sc_span text)
{
    uint64_t number;
    return sc_span_parse_u64(text, &number) ? number : 0;
}

static void take_call_graph(sc_recipe *recipe, const char *value)
{
    sc_span rest = sc_span_of(value);
    bool is_unwound = !sc_span_is(sc_span_next_field(&rest, ','), "fp");
    recipe->chains = is_unwound ? SC_CHAINS_UNWOUND : SC_CHAINS_BY_POINTER;
    recipe->stack_size = is_unwound ? number_in(rest) : 0;
}

static void take_option(sc_recipe *recipe, sc_span name, const char *value)
{
    if (sc_span_is(name, "a") || sc_span_is(name, "all-cpus"))
        recipe->is_system_wide = true;
    else if (sc_span_is(name, "g") && !recipe->chains)
        take_call_graph(recipe, recipe->is_on_android ? "dwarf" : "fp");
    else if (!value)
        return;
    else if (sc_span_is(name, "call-graph"))
        take_call_graph(recipe, value);
    else if (sc_span_is(name, "app"))
        recipe->app = value;
    else if (sc_span_is(name, "p") || sc_span_is(name, "pid"))
        recipe->pids = value;
    else if (sc_span_is(name, "t") || sc_span_is(name, "tid"))
        recipe->tids = value;
    else if (sc_span_is(name, "f") || sc_span_is(name, "F") || sc_span_is(name, "freq"))
        recipe->frequency = number_in(sc_span_of(value));
    // To simpleperf, a second period is only that of the events after it.
    else if ((sc_span_is(name, "c") || sc_span_is(name, "count")) &&
             !(recipe->is_on_android && recipe->period))
        recipe->period = number_in(sc_span_of(value));
    else if ((sc_span_is(name, "e") || sc_span_is(name, "event")) &&
             recipe->event_count < SC_RECIPE_MOST_EVENTS)
        recipe->events[recipe->event_count++] = value;
}

// These two return whether `next`, which may be NULL, was the option's value.
static bool take_word(sc_recipe *recipe, const char *word, const char *next)
{
    const char *equals = strchr(word, '=');
    sc_span name = {word, equals ? (size_t)(equals - word) : strlen(word)};
    if (recipe->is_on_android && sc_span_is(name, "group")) // Only there does it list events.
        name = sc_span_of("event");
    bool takes_next = !equals && takes_value(name);
    take_option(recipe, name, equals ? equals + 1 : takes_next ? next : NULL);
    return takes_next;
}

static bool take_letters(sc_recipe *recipe, const char *letters, const char *next)
{
    for (; *letters && !strchr("zIS", *letters); letters++) { // Those may have a value attached.
        if (strchr(LETTERS_WITH_VALUE, *letters)) {
            take_option(recipe, (sc_span){letters, 1}, letters[1] ? letters + 1 : next);
            return !letters[1];
        }
        take_option(recipe, (sc_span){letters, 1}, NULL);
    }
    return false;
}

sc_recipe sc_recipe_of(const sc_recording_info *info)
{
    sc_recipe recipe = {.is_on_android = info->recorder->is_on_android};
    const char *const *words = info->command_line.items;
    size_t count = info->command_line.count;
    size_t at = 0;
    while (at < count && strcmp(words[at++], "record") != 0)
        continue;
    while (at < count && words[at][0] == '-') {
        const char *word = words[at++];
        const char *next = at < count ? words[at] : NULL;
        if (strcmp(word, "--") == 0)
            break;
        at += word[1] == '-' ? take_word(&recipe, word + 2, next)
                             : take_letters(&recipe, word + 1, next);
    }
    if (at < count) {
        recipe.program = words + at;
        recipe.program_size = count - at;
    }
    const char *package = sc_recording_meta(info, "app_package_name");
    recipe.app = package && *package ? package : recipe.app;
    // As in `perf record -p PID sleep 5`.
    bool attaches = recipe.app || recipe.pids || recipe.tids || recipe.is_system_wide;
    if (attaches && recipe.program &&
        (recipe.is_on_android || strcmp(recipe.program[0], "sleep") == 0)) {
        recipe.program = NULL;
        recipe.program_size = 0;
    }
    if (recipe.chains == SC_CHAINS_UNWOUND && !recipe.stack_size)
        recipe.stack_size = recipe.is_on_android ? SC_LARGEST_STACK_COPY : PERFS_STACK_COPY;
    return recipe;
}
