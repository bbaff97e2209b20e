#include "output/summary/wording.h"

#include <math.h>

static const struct {
    const char *word;
    const char *fix;
    const char *android_fix; // Where it differs.
} caveat_texts[] = {
    [SC_CAVEAT_DAMAGED] = {"damaged", "Copy it again, or record again with room on the disk."},
    [SC_CAVEAT_LOST_SAMPLES] = {"lost_samples",
                                "Record at a lower rate (-F) or with a larger buffer (-m).",
                                "Record at a lower rate (-f) or with a larger buffer (-m)."},
    [SC_CAVEAT_UNNAMED] = {"unnamed", "Run 'scorch symbols' to see why, and what to pass."},
    [SC_CAVEAT_NO_CALL_CHAINS] = {"no_call_chains", "Record with -g."},
    [SC_CAVEAT_CUT_OFF_STACKS] = {"cut_off_stacks",
                                  "Use -fno-omit-frame-pointer or --call-graph dwarf,65528.",
                                  "Record with -g, and keep the libraries' unwind tables."},
    [SC_CAVEAT_FEW_SAMPLES] = {"few_samples", "Record for longer or at a higher rate (-F).",
                               "Record for longer or at a higher rate (-f)."},
    [SC_CAVEAT_UNEVEN_WEIGHTS] = {"uneven_weights",
                                  "Record for longer, or with a fixed period (-c)."},
    [SC_CAVEAT_COUNTED_SWITCHES] =
        {"counted_switches", "To time them, run 'scorch record --off-cpu', and name no --event.",
         "To time them, run 'scorch record --off-cpu'."},
    [SC_CAVEAT_STACKLESS_WAITS] =
        {"stackless_waits",
         "The kernel allows that only to root, or with kernel.perf_event_paranoid below 2; then "
         "run 'scorch record --off-cpu'."},
    [SC_CAVEAT_UNSAMPLED_WAITS] = {"unsampled_waits",
                                   "Sample every switch: run 'scorch record --off-cpu', with a "
                                   "larger buffer (-m) if records were lost."},
};

static void add_part(sc_buffer *out, size_t start, const char *label, const char *value)
{
    if (value && *value)
        sc_buffer_printf(out, "%s%s%s", out->count > start ? ", " : "", label, value);
}

void sc_wording_add_target(sc_buffer *out, const sc_recording_info *info)
{
    const char *package = sc_recording_meta(info, "app_package_name");
    if (package && *package) {
        sc_buffer_add_text(out, package);
        return;
    }
    for (size_t i = 0; i < info->command_line.count; i++) {
        sc_span word = sc_span_of(info->command_line.items[i]);
        sc_buffer_repeat(out, ' ', i > 0);
        sc_buffer_add(out, i ? word : sc_span_base_name(word));
    }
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
    return caveat_texts[kind].word;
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
    }
}

const char *sc_wording_of_fix(sc_caveat_kind kind, const sc_recorder *recorder)
{
    bool is_android = recorder->is_on_android && caveat_texts[kind].android_fix;
    return is_android ? caveat_texts[kind].android_fix : caveat_texts[kind].fix;
}
