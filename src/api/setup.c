#include "api/setup.h"

#include "api/guard.h"

enum { KNOWN_FLAGS = 2 * SCORCH_HIDE_ART_FRAMES - 1 };
// The size of the first released version. A caller's struct is never smaller.
static const size_t FIRST_SIZE = offsetof(scorch_options, context) + sizeof(void *);

// Fields that the caller does not know are zero; those that we do not know must be.
static sc_error *read_version(const scorch_options *given, scorch_options *out)
{
    if (given->size < FIRST_SIZE)
        return sc_error_create(SC_ERROR_USAGE,
                               "the options have no size; set it to sizeof(scorch_options)");
    bool is_newer = given->flags & ~(uint64_t)KNOWN_FLAGS;
    for (size_t i = sizeof *out; i < given->size; i++)
        is_newer |= ((const char *)given)[i] != 0;
    if (is_newer)
        return sc_error_create(SC_ERROR_UNSUPPORTED, "an option is set that libscorch " SC_VERSION
                                                     " does not have; install a later version");
    memcpy(out, given, SC_MIN(given->size, sizeof *out));
    return NULL;
}

static const char *copy_text(sc_setup *setup, const char *text)
{
    return text ? sc_arena_copy_span(&setup->texts, sc_span_of(text)).data : NULL;
}

static sc_text_list copy_list(sc_setup *setup, scorch_texts texts)
{
    sc_text_list list = {0};
    for (; texts && *texts; texts++)
        SC_PUSH(&list, copy_text(setup, *texts));
    return list;
}

static sc_filter_options copy_filter(sc_setup *setup, const scorch_options *given)
{
    return (sc_filter_options){
        .events = copy_list(setup, given->events),
        .cpus = copy_list(setup, given->cpus),
        .include_pids = copy_list(setup, given->include_pids),
        .exclude_pids = copy_list(setup, given->exclude_pids),
        .include_tids = copy_list(setup, given->include_tids),
        .exclude_tids = copy_list(setup, given->exclude_tids),
        .include_process_names = copy_list(setup, given->include_process_names),
        .exclude_process_names = copy_list(setup, given->exclude_process_names),
        .include_thread_names = copy_list(setup, given->include_thread_names),
        .exclude_thread_names = copy_list(setup, given->exclude_thread_names),
        .filter_file = copy_text(setup, given->filter_file),
        .time = copy_text(setup, given->time),
    };
}

static sc_switch switch_of(const scorch_options *given, uint64_t on, uint64_t off)
{
    return given->flags & on    ? SC_SWITCH_ON
           : given->flags & off ? SC_SWITCH_OFF
                                : SC_SWITCH_DEFAULT;
}

// One job and no mapping of the recording: a library owns neither threads nor signals, and the
// guard could not jump back from another thread.
static sc_options copy_options(sc_setup *setup, const scorch_options *given)
{
    return (sc_options){
        .symbols.symfs = copy_text(setup, given->symfs),
        .symbols.symdirs = copy_list(setup, given->symdirs),
        .symbols.vmlinux = copy_text(setup, given->vmlinux),
        .symbols.kallsyms = copy_text(setup, given->kallsyms),
        .symbols.no_demangle = given->flags & SCORCH_NO_DEMANGLE,
        .filter = copy_filter(setup, given),
        .proguard_files = copy_list(setup, given->proguard_mapping_files),
        .remove_methods = copy_list(setup, given->remove_methods),
        .aggregate_threads = copy_list(setup, given->aggregate_threads),
        .focus = copy_list(setup, given->focus),
        .ignore = copy_list(setup, given->ignore),
        .show_runtime_frames =
            switch_of(given, SCORCH_SHOW_RUNTIME_FRAMES, SCORCH_HIDE_RUNTIME_FRAMES),
        .show_art_frames = switch_of(given, SCORCH_SHOW_ART_FRAMES, SCORCH_HIDE_ART_FRAMES),
        .short_names = given->flags & SCORCH_SHORT_NAMES,
        .strict = given->flags & SCORCH_STRICT,
        .jobs = 1,
        .no_mmap = true,
    };
}

static sc_error *copy_step(sc_setup *setup, scorch_step given)
{
    sc_stack_step step = {SC_STEP_ROOT};
    while (strcmp(given.option, sc_step_option(step.kind)) != 0)
        if (step.kind++ == SC_STEP_COLLAPSE_LIBRARY)
            return sc_error_create(SC_ERROR_USAGE, "'%s' is not an option that reshapes stacks",
                                   given.option);
    bool has_pattern = given.patterns && *given.patterns;
    if (has_pattern == (step.kind == SC_STEP_COLLAPSE_RECURSION))
        return sc_error_create(SC_ERROR_USAGE, "%s %s pattern", given.option,
                               has_pattern ? "takes no" : "needs a");
    do {
        step.pattern = has_pattern ? copy_text(setup, *given.patterns++) : NULL;
        SC_PUSH(&setup->options.steps, step);
        step.is_alternative = true;
    } while (has_pattern && *given.patterns);
    return NULL;
}

static sc_rules rules_of(uint64_t flags)
{
    sc_rules rules = sc_rules_of_scripts();
    rules.frames.detail = SC_DETAIL_MAPPING;
    rules.samples.counters = true;
    rules.frames.merge_jit = !(flags & SCORCH_NO_MERGE_JIT);
    rules.chains.cut_unmapped = flags & SCORCH_CUT_UNMAPPED;
    rules.frames.inlined = flags & SCORCH_INLINE_FRAMES;
    if (flags & SCORCH_NAME_ADDRESSES)
        rules.frames.unnamed = SC_UNNAMED_BY_ADDRESS;
    rules.frames.source_lines = flags & SCORCH_SOURCE_LINES;
    return rules;
}

static void pass_message(void *context, sc_log_level level, const char *text)
{
    static const scorch_level levels[] = {[SC_LOG_NOTE] = SCORCH_NOTE,
                                          [SC_LOG_WARNING] = SCORCH_WARNING,
                                          [SC_LOG_DAMAGE] = SCORCH_DAMAGE};
    sc_setup *setup = context;
    if (level == SC_LOG_DAMAGE && setup->options.strict && !setup->damage)
        setup->damage = sc_span_copy(sc_span_of(text));
    if (setup->on_message)
        setup->on_message(setup->context, levels[level], text);
}

sc_error *sc_setup_init(sc_setup *setup, const scorch_options *given)
{
    scorch_options known = {0};
    if (given)
        SC_TRY(read_version(given, &known));
    setup->on_message = known.on_message;
    setup->context = known.context;
    setup->log = (sc_log){.message = pass_message, .context = setup};
    setup->options = copy_options(setup, &known);
    for (const scorch_step *step = known.steps; step && step->option; step++)
        SC_TRY(copy_step(setup, *step));
    if (known.trace_offcpu)
        SC_TRY(sc_off_cpu_mode_parse(known.trace_offcpu, &setup->options.off_cpu));
    return sc_session_create(&setup->options, rules_of(known.flags), &setup->log, &setup->session);
}

void sc_setup_deinit(sc_setup *setup)
{
    sc_session_destroy(setup->session);
    sc_options_deinit(&setup->options);
    sc_arena_deinit(&setup->texts);
    free(setup->damage);
}

sc_error *sc_setup_check(const sc_setup *setup)
{
    if (setup->damage)
        return sc_error_create(SC_ERROR_CORRUPT, "%s", setup->damage);
    return sc_session_check(setup->session);
}

static sc_error *try_options(void *context)
{
    const scorch_options **given = context;
    sc_setup setup = {0};
    sc_error *error = sc_setup_init(&setup, *given);
    sc_setup_deinit(&setup);
    return error;
}

scorch_status scorch_options_check(const scorch_options *options, scorch_error *error)
{
    return sc_api_guard(try_options, (void *)&options, error);
}
