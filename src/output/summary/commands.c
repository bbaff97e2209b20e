#include "output/summary/commands.h"

#include <inttypes.h>

#include "base/words.h"

// Not perf.data, which may be the recording at hand.
#define NEW_RECORDING "new.data"

static void add_in_backticks(sc_buffer *out, sc_words *words)
{
    sc_buffer_add_char(out, '`');
    sc_words_quote(out, sc_words_argv(words));
    sc_buffer_add_char(out, '`');
}

static void add_number(sc_words *words, const char *flag, uint64_t number)
{
    sc_words_add(words, SC_ARGV(flag));
    sc_words_printf(words, "%" PRIu64, number);
}

static void add_call_graph(sc_words *words, const sc_recipe *recipe)
{
    enum { USUAL_STACK_COPY = 16384 };
    sc_words_add(words, SC_ARGV("--call-graph"));
    if (recipe->chains == SC_CHAINS_BY_POINTER)
        sc_words_add(words, SC_ARGV("fp"));
    else if (recipe->is_on_android || recipe->stack_size <= USUAL_STACK_COPY)
        sc_words_add(words, SC_ARGV("dwarf"));
    else
        sc_words_printf(words, "dwarf,%" PRIu64, SC_MIN(recipe->stack_size, SC_LARGEST_STACK_COPY));
}

static void add_sampling(sc_words *words, const sc_retake *retake)
{
    const sc_recipe *recipe = &retake->recipe;
    if (retake->off_cpu) // It chooses the events.
        sc_words_add(words, SC_ARGV("--off-cpu"));
    for (size_t i = 0; !retake->off_cpu && i < recipe->event_count; i++)
        sc_words_add(words, SC_ARGV("-e", recipe->events[i]));
    if (recipe->frequency)
        add_number(words, "-F", recipe->frequency);
    else if (recipe->period)
        add_number(words, "-c", recipe->period);
    if (recipe->chains)
        add_call_graph(words, recipe);
    if (retake->seconds)
        add_number(words, "-t", retake->seconds);
}

bool sc_recipe_has_options(const sc_recipe *recipe, const sc_runtime_options *runtime)
{
    sc_span rest = sc_span_of(runtime->options);
    for (sc_span option; (option = sc_span_next_word(&rest)).size;) {
        bool has_it = false;
        for (size_t i = 1; i < recipe->program_size; i++)
            has_it |=
                sc_span_equal(sc_span_head(sc_span_of(recipe->program[i]), option.size), option);
        if (!has_it)
            return false;
    }
    return true;
}

static void add_program(sc_words *words, const sc_retake *retake)
{
    const sc_recipe *recipe = &retake->recipe;
    const sc_runtime_options *runtime = retake->runtime;
    if (runtime && sc_recipe_has_options(recipe, runtime))
        runtime = NULL;
    sc_span file = sc_span_base_name(sc_span_of(recipe->program[0]));
    bool is_runtime = runtime && sc_span_starts_with(file, runtime->program);
    if (runtime && !is_runtime)
        sc_words_add(words, SC_ARGV("env", runtime->variable));
    sc_words_add(words, SC_ARGV(recipe->program[0]));
    if (is_runtime)
        sc_error_destroy(sc_words_add_line(words, runtime->options));
    for (size_t i = 1; i < recipe->program_size; i++)
        if (!is_runtime || !runtime->opposite || strcmp(recipe->program[i], runtime->opposite) != 0)
            sc_words_add(words, SC_ARGV(recipe->program[i]));
}

static void add_device_command(sc_words *words, const sc_retake *retake)
{
    sc_words program = {0};
    sc_buffer line = {0};
    add_program(&program, retake);
    sc_words_quote(&line, sc_words_argv(&program));
    sc_words_add(words, SC_ARGV("-cmd", sc_buffer_text(&line)));
    sc_buffer_deinit(&line);
    sc_words_deinit(&program);
}

static void add_target(sc_words *words, const sc_retake *retake)
{
    const sc_recipe *recipe = &retake->recipe;
    bool attaches = recipe->pids || recipe->tids || recipe->is_system_wide;
    if (recipe->app) {
        sc_words_add(words, SC_ARGV("-p", recipe->app));
        return;
    }
    if (attaches && !recipe->is_on_android)
        sc_words_add(words, SC_ARGV("--local"));
    if (recipe->pids || recipe->tids)
        sc_words_add(words, recipe->pids ? SC_ARGV("--pid", recipe->pids)
                                         : SC_ARGV("--tid", recipe->tids));
    else if (recipe->is_system_wide)
        sc_words_add(words, SC_ARGV("--system-wide"));
    if (recipe->program && !recipe->is_on_android) {
        sc_words_add(words, SC_ARGV("--"));
        add_program(words, retake);
    } else if (!attaches) {
        add_device_command(words, retake);
    }
}

void sc_command_add_retake(sc_buffer *out, const sc_retake *retake)
{
    const sc_recipe *recipe = &retake->recipe;
    sc_words words = {0};
    if (recipe->app || recipe->pids || recipe->tids || recipe->is_system_wide || recipe->program) {
        sc_words_add(&words, SC_ARGV("scorch", "record", "-o", NEW_RECORDING));
        add_sampling(&words, retake);
        add_target(&words, retake);
        add_in_backticks(out, &words);
    } else {
        add_sampling(&words, retake);
        if (sc_words_argv(&words)[0]) {
            sc_buffer_add_text(out, "use ");
            sc_words_quote(out, sc_words_argv(&words));
            sc_buffer_add_text(out, "; ");
        }
        sc_buffer_add_text(out, "see `scorch record --help`");
    }
    sc_words_deinit(&words);
}

void sc_command_add_reading(sc_buffer *out, const char *command, const sc_profile *profile,
                            const char *const *more)
{
    const char *path = profile->inputs.items[0].info.path;
    const sc_symbol_options *symbols = &profile->session->options->symbols;
    sc_words words = {0};
    sc_words_add(&words, SC_ARGV("scorch", command));
    sc_words_printf(&words, "%s%s", path[0] == '-' && path[1] ? "./" : "", path);
    if (symbols->symfs)
        sc_words_add(&words, SC_ARGV("--symfs", symbols->symfs));
    for (size_t i = 0; i < symbols->symdirs.count; i++)
        sc_words_add(&words, SC_ARGV("--symdir", symbols->symdirs.items[i]));
    sc_words_add(&words, more);
    add_in_backticks(out, &words);
    sc_words_deinit(&words);
}
