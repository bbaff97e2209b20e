#include "samples/steps.h"

#include "base/regex.h"
#include "samples/frames/patterns.h"

const char *sc_step_option(sc_step_kind kind)
{
    static const char *const options[] = {
        [SC_STEP_FOCUS] = "--focus",
        [SC_STEP_IGNORE] = "--ignore",
        [SC_STEP_REMOVE] = "--remove-method",
        [SC_STEP_ROOT] = "--root",
        [SC_STEP_PRUNE] = "--prune",
        [SC_STEP_ONLY] = "--only",
        [SC_STEP_COLLAPSE_RECURSION] = "--collapse-recursion",
        [SC_STEP_COLLAPSE_LIBRARY] = "--collapse-library",
    };
    return options[kind];
}

// As it is, "read" would also match "pthread_create".
static const char *word_for_name(const char *name, sc_arena *arena)
{
    sc_span text = sc_span_of(name);
    if (sc_pattern_is_only_name(text) ||
        (sc_span_contains(text, "[+") && sc_span_ends_with(text, "]")))
        return name;
    sc_buffer word = {0};
    sc_regex_add_whole(&word, text);
    const char *kept = sc_arena_copy_span(arena, sc_buffer_span(&word)).data;
    sc_buffer_deinit(&word);
    return kept;
}

static bool is_in_order_of_command_line(const sc_step_list *steps)
{
    int reached = 0;
    size_t focus_count = 0;
    for (size_t i = 0; i < steps->count; i++) {
        sc_step_kind kind = steps->items[i].kind;
        int stage = (kind != SC_STEP_REMOVE) + (kind >= SC_STEP_ROOT);
        if (stage < reached)
            return false;
        reached = stage;
        focus_count += kind == SC_STEP_FOCUS && !steps->items[i].is_alternative;
    }
    return focus_count <= 1;
}

bool sc_steps_add_words(const sc_step_list *steps, sc_arena *arena, sc_text_list *words)
{
    for (size_t i = 0; i < steps->count; i++) {
        const sc_stack_step *step = &steps->items[i];
        if (!step->is_alternative)
            SC_PUSH(words, sc_step_option(step->kind));
        if (step->pattern)
            SC_PUSH(words, step->is_exact ? word_for_name(step->pattern, arena) : step->pattern);
    }
    return is_in_order_of_command_line(steps);
}
