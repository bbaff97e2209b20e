#include "output/summary/wording.h"

#include <math.h>

#include "analysis/events.h"
#include "analysis/summary/recipe.h"
#include "analysis/thinned.h"
#include "base/words.h"
#include "output/summary/commands.h"

static const char *const kind_words[] = {
    [SC_CAVEAT_DAMAGED] = "damaged",
    [SC_CAVEAT_LOST_SAMPLES] = "lost_samples",
    [SC_CAVEAT_UNNAMED] = "unnamed",
    [SC_CAVEAT_NO_CALL_CHAINS] = "no_call_chains",
    [SC_CAVEAT_CUT_OFF_STACKS] = "cut_off_stacks",
    [SC_CAVEAT_FEW_SAMPLES] = "few_samples",
    [SC_CAVEAT_UNEVEN_WEIGHTS] = "uneven_weights",
    [SC_CAVEAT_COUNTED_SWITCHES] = "counted_switches",
    [SC_CAVEAT_STACKLESS_WAITS] = "stackless_waits",
    [SC_CAVEAT_UNSAMPLED_WAITS] = "unsampled_waits",
    [SC_CAVEAT_CUT_OFF_WAITS] = "cut_off_waits",
    [SC_CAVEAT_MOSTLY_WAITING] = "mostly_waiting",
    [SC_CAVEAT_OBFUSCATED] = "obfuscated",
    [SC_CAVEAT_INTERPRETED] = "interpreted",
    [SC_CAVEAT_SKIPPED_TRACE] = "skipped_trace",
    [SC_CAVEAT_NO_SAMPLES] = "no_samples",
};

static void add_part(sc_buffer *out, size_t start, const char *label, const char *value)
{
    if (value && *value)
        sc_buffer_printf(out, "%s%s%s", out->count > start ? ", " : "", label, value);
}

static void add_command(sc_buffer *out, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sc_span word = sc_span_of(words[i]);
        sc_buffer_repeat(out, ' ', i > 0);
        sc_buffer_add(out, i ? word : sc_span_base_name(word));
    }
}

void sc_wording_add_target(sc_buffer *out, const sc_recording_info *info)
{
    const char *package = sc_recording_meta(info, "app_package_name");
    if (package && *package)
        sc_buffer_add_text(out, package);
    else
        add_command(out, info->command_line.items, info->command_line.count);
}

void sc_wording_add_program_first(sc_buffer *out, const sc_recording_info *info)
{
    sc_recipe recipe = sc_recipe_of(info);
    if (!recipe.program || recipe.pids || recipe.tids || recipe.is_system_wide) {
        sc_wording_add_target(out, info);
        return;
    }
    const char *const *words = info->command_line.items;
    size_t count = info->command_line.count - recipe.program_size;
    add_command(out, recipe.program, recipe.program_size);
    sc_buffer_add_text(out, ", by ");
    add_command(out, words, strcmp(words[count - 1], "--") == 0 ? count - 1 : count);
}

void sc_wording_add_machine(sc_buffer *out, const sc_recording_info *info)
{
    size_t start = out->count;
    const char *product = sc_recording_meta(info, "product_props");
    sc_span rest = sc_span_of(product ? product : "");
    sc_span maker = sc_span_next_field(&rest, ':');
    sc_span model = sc_span_next_field(&rest, ':');
    if (model.size)
        sc_buffer_printf(out, "%.*s %.*s", SC_SPAN_ARGS(maker), SC_SPAN_ARGS(model));
    add_part(out, start, "", info->cpu_description);
    add_part(out, start, "", info->machine);
    const char *android = sc_recording_meta(info, "android_version");
    if (android && *android)
        add_part(out, start, "Android ", android);
    else
        add_part(out, start, "Linux ", info->os_release);
}

const char *sc_wording_of_kind(sc_caveat_kind kind)
{
    return kind_words[kind];
}

static void add_waiting(sc_buffer *out, sc_caveat caveat)
{
    bool omits_kernel = sc_span_contains(sc_name_span(caveat.in.event->name), ":u");
    sc_buffer_printf(out,
                     "The threads ran for %s%.0f%% of the time: the program mostly waits%s, which "
                     "this does not show.",
                     caveat.in.event->is_time ? "" : "at most ", ceil(100 * caveat.amount),
                     omits_kernel ? " or is in the kernel" : "");
}

void sc_wording_add_problem(sc_buffer *out, sc_caveat caveat)
{
    double percent = 100 * caveat.amount;
    switch (caveat.kind) {
    case SC_CAVEAT_DAMAGED:
        sc_buffer_add_text(out, "A recording is damaged, and part of it is missing.");
        break;
    case SC_CAVEAT_LOST_SAMPLES:
        sc_buffer_printf(out, "%s%.1f%% of the samples were lost.", percent < 0.1 ? "Under " : "",
                         fmax(percent, 0.1));
        break;
    case SC_CAVEAT_UNNAMED:
        sc_buffer_printf(out, "%.0f%% of the cost is in code without a name.", percent);
        break;
    case SC_CAVEAT_NO_CALL_CHAINS:
        sc_buffer_add_text(out, "There are no call chains, so callers are unknown.");
        break;
    case SC_CAVEAT_CUT_OFF_STACKS:
        sc_buffer_printf(out, "%.0f%% of the cost is in stacks cut off before their root.",
                         percent);
        break;
    case SC_CAVEAT_FEW_SAMPLES:
        sc_buffer_printf(out, "There are few samples: a share can be off by %.0f points.", percent);
        break;
    case SC_CAVEAT_UNEVEN_WEIGHTS:
        sc_buffer_printf(out,
                         "A few samples hold most of the weight: all are worth %.0f even ones.",
                         caveat.amount);
        break;
    case SC_CAVEAT_COUNTED_SWITCHES:
        sc_buffer_add_text(
            out, "Context switches are counted, which says nothing of how long the waits were.");
        break;
    case SC_CAVEAT_STACKLESS_WAITS:
        sc_buffer_add_text(out,
                           "Waits have times but no stacks, because switches were not sampled.");
        break;
    case SC_CAVEAT_UNSAMPLED_WAITS:
        sc_buffer_printf(out, "%.0f%% of the time off the CPU has no stack.", percent);
        break;
    case SC_CAVEAT_CUT_OFF_WAITS:
        sc_buffer_printf(
            out, "%.0f%% of the time off the CPU is in stacks that end in the C library.", percent);
        break;
    case SC_CAVEAT_MOSTLY_WAITING:
        add_waiting(out, caveat);
        break;
    case SC_CAVEAT_OBFUSCATED:
        sc_buffer_printf(out, "%.0f%% of the cost is in or below methods with obfuscated names.",
                         percent);
        break;
    case SC_CAVEAT_INTERPRETED:
        sc_buffer_printf(out, "%.0f%% of the cost is in interpreted functions that are not named.",
                         percent);
        break;
    case SC_CAVEAT_SKIPPED_TRACE:
        sc_buffer_add_text(out, "There is a hardware trace, which scorch skips.");
        break;
    case SC_CAVEAT_NO_SAMPLES:
        sc_buffer_add_text(out, caveat.amount > 0 ? "No sample is left to sum up."
                                                  : "There are no samples to sum up.");
        break;
    }
}

void sc_wording_add_hidden(sc_buffer *out, const sc_runtime_cost *cost, uint64_t whole)
{
    if (!cost->with_hidden_frames)
        return;
    double moved = 100 * sc_share(cost->in_hidden_frames, whole);
    if (moved >= 1)
        sc_buffer_printf(out, "runtime's frames; their %.0f%% goes to callers", moved);
    else
        sc_buffer_printf(out, "runtime's frames, in %.0f%% of the stacks",
                         ceil(100 * sc_share(cost->with_hidden_frames, whole)));
    sc_buffer_add_text(out, " (--show-runtime-frames)");
}

void sc_wording_add_runtime_work(sc_buffer *out, const sc_runtime_cost *cost, uint64_t whole)
{
    static const char *const names[] = {[SC_ROLE_COLLECTOR] = "garbage collection",
                                        [SC_ROLE_COMPILER] = "JIT compilation",
                                        [SC_ROLE_LOADER] = "loading code"};
    size_t start = out->count;
    for (sc_role role = SC_ROLE_COLLECTOR; role <= SC_ROLE_LOADER; role++) {
        double percent = 100 * sc_share(cost->work[role], whole);
        if (percent >= 1)
            sc_buffer_printf(out, "%s%.1f%% %s", out->count > start ? ", " : "", percent,
                             names[role]);
    }
}

void sc_wording_warn(const sc_profile *profile)
{
    if (!profile->stacks.count)
        return;
    sc_caveat_list caveats = sc_caveats_glance(profile, sc_events_default(profile));
    sc_buffer line = {0};
    for (size_t i = 0; i < caveats.count; i++) {
        sc_wording_add_problem(&line, caveats.items[i]);
        sc_buffer_add_char(&line, ' ');
    }
    if (caveats.count) {
        sc_command_add_reading(&line, "summary", profile, SC_ARGV(NULL));
        sc_log_message(profile->session->log, SC_LOG_WARNING, "%s: %s says what to do",
                       sc_profile_subject(profile), sc_buffer_text(&line));
    }
    sc_buffer_deinit(&line);
    SC_ARRAY_DEINIT(&caveats);
}

sc_error *sc_wording_run_and_warn(const sc_session *session, sc_stream *stream,
                                  const sc_sample_consumer *consumer)
{
    sc_profile *thinned;
    SC_TRY(sc_thinned_run(session, stream, consumer, &thinned));
    sc_wording_warn(thinned);
    sc_profile_destroy(thinned);
    return NULL;
}
