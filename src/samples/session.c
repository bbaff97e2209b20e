#include "samples/session.h"

#include "base/workers.h"
#include "binary/proguard.h"
#include "platform/environment.h"
#include "samples/filters/filter.h"

// Frames point into their build's finder, so each lasts as long as the session.
struct sc_build_files {
    sc_symbol_options symbols;
    sc_finder *finder;
    sc_proguard *proguard;
    sc_build_files *earlier;
};

static void apply_switch(sc_switch choice, bool *rule)
{
    if (choice != SC_SWITCH_DEFAULT)
        *rule = choice == SC_SWITCH_ON;
}

static sc_rules with_options(sc_rules rules, const sc_options *options)
{
    if (options->off_cpu != SC_OFF_CPU_DEFAULT)
        rules.samples.off_cpu = options->off_cpu;
    apply_switch(options->cut_unmapped, &rules.chains.cut_unmapped);
    apply_switch(options->show_runtime_frames, &rules.chains.show_art_frames);
    if (options->show_runtime_frames != SC_SWITCH_DEFAULT)
        rules.chains.hide_glue = options->show_runtime_frames == SC_SWITCH_OFF;
    apply_switch(options->show_art_frames, &rules.chains.show_art_frames);
    apply_switch(options->merge_jit, &rules.frames.merge_jit);
    apply_switch(options->inline_frames, &rules.frames.inlined);
    return rules;
}

static bool is_set_in_environment(const char *variable)
{
    static const char *const true_words[] = {"1", "y", "yes", "on", "true"};
    const char *value = sc_os_variable(variable);
    for (size_t i = 0; value && i < SC_COUNT(true_words); i++)
        if (strcmp(value, true_words[i]) == 0)
            return true;
    return false;
}

static void add_step(sc_session *session, sc_step_kind kind, const sc_text_list *patterns)
{
    for (size_t i = 0; i < patterns->count; i++)
        sc_reshaper_add(&session->reshaper,
                        (sc_stack_step){kind, patterns->items[i], .is_alternative = i > 0},
                        session->names, session->finder);
}

static void add_steps(sc_session *session, const sc_options *options)
{
    session->reshaper.frames = session->frames;
    add_step(session, SC_STEP_FOCUS, &options->focus);
    add_step(session, SC_STEP_IGNORE, &options->ignore);
    session->filter_count = session->reshaper.rewrites.count;
    add_step(session, SC_STEP_REMOVE, &options->remove_methods);
    for (size_t i = 0; i < options->steps.count; i++)
        sc_reshaper_add(&session->reshaper, options->steps.items[i], session->names,
                        session->finder);
}

static sc_error *add_mappings(sc_session *session, const sc_text_list *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        if (!session->proguard) {
            session->proguard = session->builds->proguard = sc_proguard_create();
            session->first_mapping = paths->items[i];
        }
        SC_TRY(sc_proguard_add_file(session->proguard, paths->items[i]));
    }
    return NULL;
}

sc_error *sc_session_use_build(sc_session *session, const char *symfs, const sc_text_list *mappings)
{
    sc_build_files *build = SC_NEW(sc_build_files);
    *build = (sc_build_files){session->options->symbols, .earlier = session->builds};
    build->symbols.symfs = symfs ? symfs : build->symbols.symfs;
    session->builds = build;
    session->proguard = NULL;
    session->has_deobfuscated = false;
    SC_TRY(add_mappings(session, &session->options->proguard_files));
    SC_TRY(add_mappings(session, mappings));
    SC_TRY(sc_finder_create(&build->symbols, session->names, session->log, &build->finder));
    session->finder = build->finder;
    return NULL;
}

static sc_error *prepare(sc_session *session, const sc_options *options)
{
    SC_TRY(sc_regex_list_add(&session->aggregate_threads, &options->aggregate_threads,
                             SC_MATCH_WHOLE));
    SC_TRY(sc_filter_create(&options->filter, &session->filter));
    SC_TRY(sc_session_use_build(session, NULL, &(sc_text_list){0}));
    add_steps(session, options);
    return NULL;
}

sc_error *sc_session_create(const sc_options *options, sc_rules rules, const sc_log *log,
                            sc_session **out)
{
    sc_session *session = SC_NEW(sc_session);
    session->options = options;
    session->log = log;
    session->rules = with_options(rules, options);
    session->jobs = options->jobs ? SC_MIN(options->jobs, SC_MOST_JOBS) : sc_default_jobs();
    session->names = sc_interner_create();
    session->frames = sc_interner_create();
    session->threads = sc_interner_create();
    session->removes_synthesized = is_set_in_environment("REMOVE_R8_SYNTHESIZED_FRAME");
    sc_error *error = prepare(session, options);
    if (error)
        sc_session_destroy(session);
    else
        *out = session;
    return error;
}

void sc_session_destroy(sc_session *session)
{
    if (!session)
        return;
    for (sc_build_files *build; (build = session->builds); free(build)) {
        session->builds = build->earlier;
        sc_finder_destroy(build->finder);
        sc_proguard_destroy(build->proguard);
    }
    sc_filter_destroy(session->filter);
    sc_regex_list_deinit(&session->aggregate_threads);
    sc_reshaper_deinit(&session->reshaper);
    sc_interner_destroy(session->threads);
    sc_interner_destroy(session->frames);
    sc_interner_destroy(session->names);
    free(session);
}

const sc_name *sc_session_shown_name(const sc_session *session, const sc_name *name)
{
    return session->options->symbols.printable_names ? sc_name_printable(session->names, name)
                                                     : name;
}

static void spell(const sc_session *session, const char **text)
{
    *text = sc_session_shown_name(session, sc_name_of_text(session->names, *text))->text;
}

void sc_session_spell_info(const sc_session *session, sc_recording_info *info)
{
    if (!session->options->symbols.printable_names)
        return;
    for (size_t i = 0; i < info->command_line.count; i++)
        spell(session, &info->command_line.items[i]);
    for (size_t i = 0; i < info->attrs.count; i++)
        spell(session, &info->attrs.items[i].name);
    for (size_t i = 0; i < info->meta.count; i++) {
        spell(session, &info->meta.items[i].key);
        if (strcmp(info->meta.items[i].key, "event_type_info") != 0) // It is a list of lines.
            spell(session, &info->meta.items[i].value);
    }
    spell(session, &info->machine);
    spell(session, &info->os_release);
    spell(session, &info->host_name);
    spell(session, &info->cpu_description);
}

sc_error *sc_session_check(const sc_session *session)
{
    SC_TRY(sc_regex_list_check(&session->aggregate_threads));
    SC_TRY(sc_reshaper_check(&session->reshaper));
    return sc_filter_check(session->filter);
}

void sc_session_warn(const sc_session *session)
{
    sc_reshaper_warn(&session->reshaper, session->log);
    if (sc_filter_has_empty_file(session->filter))
        sc_log_message(session->log, SC_LOG_WARNING,
                       "%s: the filter file has no time range, so it keeps every sample; write "
                       "lines such as GLOBAL_BEGIN TIME_IN_NS",
                       session->options->filter.filter_file);
}
