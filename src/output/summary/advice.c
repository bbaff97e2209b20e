#include "output/summary/advice.h"

#include <math.h>

#include "base/file.h"
#include "base/words.h"
#include "output/summary/commands.h"
#include "recording/format.h"
#include "symbols/cause.h"

#define NANOSECONDS 1e9
#define GRADLES_MAPPING "app/build/outputs/mapping/release/mapping.txt"
#define JAVA_MAP "-XX:+PreserveFramePointer -XX:+UnlockDiagnosticVMOptions -XX:+DumpPerfMapAtExit"

enum {
    WANTED_SAMPLES = 2000,
    RECORDERS_FREQUENCY = 4000, // The default of perf and of simpleperf.
    HIGHEST_FREQUENCY = 10000,  // Beyond it, copying stacks loses samples.
    DEFAULT_SECONDS = 10,
    LONGEST_SECONDS = 120,
    LOSS_DIVISOR = 4,
};

// What makes a runtime name its generated code, and keep the frame pointers in it.
static const sc_runtime_options naming[SC_RUNTIME_COUNT] = {
    [SC_RUNTIME_HOTSPOT] = {"java", JAVA_MAP, "JAVA_TOOL_OPTIONS=" JAVA_MAP},
    [SC_RUNTIME_PYTHON] = {"python", "-X perf", "PYTHONPERFSUPPORT=1"},
    [SC_RUNTIME_V8] = {"node", "--perf-basic-prof", "NODE_OPTIONS=--perf-basic-prof"},
};

// What gives a frame of its own to each function that would be interpreted.
static const sc_runtime_options compiling[SC_RUNTIME_COUNT] = {
    [SC_RUNTIME_HOTSPOT] = {"java", "-Xcomp", "JAVA_TOOL_OPTIONS=-Xcomp", "-Xint"},
    [SC_RUNTIME_V8] = {"node", "--always-sparkplug",
                       "NODE_OPTIONS=--interpreted-frames-native-stack", "--no-sparkplug"},
};

typedef struct {
    sc_buffer *out;
    const sc_profile *profile;
    sc_caveat caveat;
    sc_retake retake; // At first, the recording as it was made.
} adviser;

static void say_retake(const adviser *a, const char *lead)
{
    sc_buffer_printf(a->out, "%s: ", lead);
    sc_command_add_retake(a->out, &a->retake);
    sc_buffer_add_char(a->out, '.');
}

static void say_reading(const adviser *a, const char *lead, const char *command,
                        const char *const *more)
{
    sc_buffer_printf(a->out, "%s: ", lead);
    sc_command_add_reading(a->out, command, a->profile, more);
    sc_buffer_add_char(a->out, '.');
}

// Where the stacks never reach the runtime's own code, the program's name tells.
static sc_runtime runtime_of(const adviser *a)
{
    const sc_recipe *recipe = &a->retake.recipe;
    sc_span file = sc_span_base_name(sc_span_of(recipe->program ? recipe->program[0] : ""));
    for (sc_runtime runtime = 0; !a->caveat.in.runtime && runtime < SC_RUNTIME_COUNT; runtime++)
        if (naming[runtime].program && sc_span_starts_with(file, naming[runtime].program))
            return runtime;
    return a->caveat.in.runtime;
}

static bool walks_frame_pointers(sc_runtime runtime)
{
    return runtime == SC_RUNTIME_HOTSPOT || runtime == SC_RUNTIME_V8;
}

static void name_generated_code(adviser *a, sc_runtime runtime)
{
    a->retake.runtime = &naming[runtime];
    a->retake.recipe.chains =
        walks_frame_pointers(runtime) ? SC_CHAINS_BY_POINTER : SC_CHAINS_UNWOUND;
}

static double frequency_of(const adviser *a)
{
    sc_circumstances in = a->caveat.in;
    if (a->retake.recipe.frequency)
        return (double)a->retake.recipe.frequency;
    return in.event->is_time && in.work.weight && !in.has_waits
               ? NANOSECONDS * (double)in.work.samples / (double)in.work.weight
               : RECORDERS_FREQUENCY;
}

// Returns the factor that could be had.
static double scale_rate(adviser *a, double factor)
{
    sc_recipe *recipe = &a->retake.recipe;
    if (recipe->period && !a->caveat.in.event->is_time) {
        double period = (double)recipe->period;
        recipe->period = (uint64_t)fmin(fmax(period / factor, 1), UINT32_MAX);
        return period / (double)recipe->period;
    }
    double old = fmax(frequency_of(a), 1);
    double highest = fmin(fmax(old, HIGHEST_FREQUENCY), INT32_MAX);
    recipe->frequency = (uint64_t)lround(fmin(fmax(old * factor, 1), highest));
    return (double)recipe->frequency / old;
}

static void advise_on_few_samples(adviser *a)
{
    sc_recipe *recipe = &a->retake.recipe;
    double wanted = ceil(WANTED_SAMPLES / fmax((double)a->caveat.in.work.samples, 1));
    bool samples_all = a->caveat.in.event->type == SC_TYPE_TRACEPOINT && !recipe->frequency;
    double seconds = (double)sc_profile_duration_ns(a->profile) / NANOSECONDS;
    if (!recipe->program) { // The recording can simply be longer.
        a->retake.seconds =
            (unsigned)fmin(fmax(ceil(seconds * wanted), DEFAULT_SECONDS), LONGEST_SECONDS);
        wanted = fmax(ceil(wanted * seconds / a->retake.seconds), 1);
    }
    double got = samples_all || wanted <= 1 ? 1 : scale_rate(a, wanted);
    say_retake(a, !recipe->program    ? "Record for longer"
                  : 2 * got >= wanted ? "Sample more often"
                                      : "Give the program more to do, and record again");
}

static void advise_on_uneven_weights(adviser *a)
{
    sc_circumstances in = a->caveat.in;
    uint64_t period = in.work.weight / SC_MAX(in.work.samples, WANTED_SAMPLES);
    uint64_t least = in.event->is_time ? (uint64_t)NANOSECONDS / HIGHEST_FREQUENCY : 1;
    a->retake.recipe.frequency = 0;
    a->retake.recipe.period = SC_MIN(SC_MAX(period, least), INT32_MAX);
    say_retake(a, "Sample at a fixed period");
}

static void advise_on_names(adviser *a)
{
    const sc_binary *binary = a->caveat.binary;
    sc_cause cause = binary ? sc_cause_of(binary) : SC_CAUSE_NONE;
    sc_runtime runtime = runtime_of(a);
    if (cause == SC_CAUSE_NO_JIT_MAP && naming[runtime].program && a->retake.recipe.program) {
        name_generated_code(a, runtime);
        say_retake(a, "Have the runtime name the code that it generates");
        return;
    }
    if (binary && binary->kind != SC_BINARY_UNKNOWN)
        sc_buffer_printf(a->out, "The largest part is in %.*s (%s). ",
                         SC_SPAN_ARGS(sc_library_of(binary)), sc_cause_text(cause));
    say_reading(a, "See why, and what to pass", "symbols", SC_ARGV(NULL));
}

static void advise_on_cut_offs(adviser *a)
{
    sc_recipe *recipe = &a->retake.recipe;
    sc_runtime runtime = runtime_of(a);
    bool was_unwound = recipe->chains == SC_CHAINS_UNWOUND;
    bool lacks_pointers =
        runtime == SC_RUNTIME_HOTSPOT && !sc_recipe_has_options(recipe, &naming[runtime]);
    if (a->caveat.reason == SC_CUT_MISSING_FILE && a->caveat.binary) {
        sc_buffer_printf(a->out, "They end in %.*s (%s), which unwinding needs. ",
                         SC_SPAN_ARGS(sc_library_of(a->caveat.binary)),
                         sc_cause_text(sc_cause_of(a->caveat.binary)));
        say_reading(a, "See where it was sought, and what to pass", "symbols", SC_ARGV(NULL));
    } else if (lacks_pointers || (was_unwound && walks_frame_pointers(runtime))) {
        name_generated_code(a, runtime);
        say_retake(a, "Generated code can only be followed by its frame pointers");
    } else if (a->caveat.reason == SC_CUT_GENERATED_CODE && runtime != SC_RUNTIME_PYTHON) {
        recipe->chains = SC_CHAINS_BY_POINTER;
        say_retake(a, "They end in generated code without unwind tables; follow frame pointers");
    } else if (!was_unwound) {
        recipe->chains = SC_CHAINS_UNWOUND;
        say_retake(a, "Unwind the stacks, which needs no frame pointers");
    } else if (recipe->stack_size < SC_LARGEST_STACK_COPY) {
        recipe->stack_size = SC_LARGEST_STACK_COPY;
        say_retake(a, "Save more of each stack");
    } else {
        recipe->chains = SC_CHAINS_BY_POINTER;
        say_retake(a, "They are too deep to unwind, or their code has no unwind tables. Build with "
                      "-fno-omit-frame-pointer, then");
    }
}

static void advise_on_missing_chains(adviser *a)
{
    sc_recipe *recipe = &a->retake.recipe;
    if (recipe->chains == SC_CHAINS_BY_POINTER) {
        advise_on_cut_offs(a);
        return;
    }
    recipe->chains = walks_frame_pointers(runtime_of(a)) ? SC_CHAINS_BY_POINTER : SC_CHAINS_UNWOUND;
    say_retake(a, "Record them");
}

static void advise_on_interpreter(adviser *a)
{
    sc_runtime runtime = runtime_of(a);
    if (runtime == SC_RUNTIME_PYTHON) {
        name_generated_code(a, runtime);
        say_retake(a, "Python 3.12 and later name them, in stacks that are unwound");
        return;
    }
    a->retake.runtime = compiling[runtime].program ? &compiling[runtime] : NULL;
    say_retake(a, "Let it warm up, or have all of it compiled, which changes its speed");
}

static void advise_on_obfuscation(const adviser *a)
{
    sc_span folder = sc_span_of(a->profile->inputs.items[0].info.path);
    folder.size -= sc_span_base_name(folder).size;
    char *beside = sc_format("%.*smapping.txt", SC_SPAN_ARGS(folder));
    const char *mapping = sc_file_is_regular(beside)          ? beside
                          : sc_file_is_regular("mapping.txt") ? "mapping.txt"
                                                              : NULL;
    say_reading(a, mapping ? "Give the build's mapping" : "In the app's project, give its mapping",
                "summary", SC_ARGV("--proguard-mapping-file", mapping ? mapping : GRADLES_MAPPING));
    free(beside);
}

static void advise_on_waits(adviser *a)
{
    sc_caveat_kind kind = a->caveat.kind;
    a->retake.off_cpu = true;
    a->retake.recipe.period = 0;
    say_retake(a, kind == SC_CAVEAT_MOSTLY_WAITING     ? "Record where it waits"
                  : kind == SC_CAVEAT_COUNTED_SWITCHES ? "To time them, name no --event, and record"
                  : kind == SC_CAVEAT_STACKLESS_WAITS
                      ? "As root, or with kernel.perf_event_paranoid below 2, record"
                      : "Sample every switch, with a larger -m if records were lost");
}

static void advise_on_emptiness(adviser *a)
{
    if (a->caveat.kind == SC_CAVEAT_NO_SAMPLES && a->caveat.amount > 0) {
        say_reading(a, "See what there is without filters", "summary", SC_ARGV(NULL));
        return;
    }
    a->retake.recipe.event_count = 0;
    a->retake.recipe.frequency = RECORDERS_FREQUENCY;
    say_retake(a, a->caveat.kind == SC_CAVEAT_NO_SAMPLES
                      ? "Record while the program is busy"
                      : "Decode it with its recorder, or take samples instead");
}

void sc_advice_add(sc_buffer *out, const sc_profile *profile, sc_caveat caveat)
{
    adviser a = {
        out, profile, caveat, {sc_recipe_of(&profile->inputs.items[0].info), caveat.in.has_waits}};
    switch (caveat.kind) {
    case SC_CAVEAT_DAMAGED:
        say_retake(&a, "Copy it again, or with room on the disk, record again");
        break;
    case SC_CAVEAT_LOST_SAMPLES:
        scale_rate(&a, 1.0 / LOSS_DIVISOR);
        say_retake(&a, "Give a larger buffer (-m), or sample less often");
        break;
    case SC_CAVEAT_UNNAMED:
        advise_on_names(&a);
        break;
    case SC_CAVEAT_NO_CALL_CHAINS:
        advise_on_missing_chains(&a);
        break;
    case SC_CAVEAT_CUT_OFF_STACKS:
    case SC_CAVEAT_CUT_OFF_WAITS:
        advise_on_cut_offs(&a);
        break;
    case SC_CAVEAT_FEW_SAMPLES:
        advise_on_few_samples(&a);
        break;
    case SC_CAVEAT_UNEVEN_WEIGHTS:
        advise_on_uneven_weights(&a);
        break;
    case SC_CAVEAT_COUNTED_SWITCHES:
    case SC_CAVEAT_STACKLESS_WAITS:
    case SC_CAVEAT_UNSAMPLED_WAITS:
    case SC_CAVEAT_MOSTLY_WAITING:
        advise_on_waits(&a);
        break;
    case SC_CAVEAT_OBFUSCATED:
        advise_on_obfuscation(&a);
        break;
    case SC_CAVEAT_INTERPRETED:
        advise_on_interpreter(&a);
        break;
    case SC_CAVEAT_SKIPPED_TRACE:
    case SC_CAVEAT_NO_SAMPLES:
        advise_on_emptiness(&a);
        break;
    }
}
