// Steps on a finished profile, and as the words of a command line.
#include "analysis/load.h"
#include "analysis/reshape.h"
#include "base/buffer.h"
#include "unit.h"

#define DEMO SC_SOURCE_FOLDER "/examples/demo/perf.data"
#define STEPS(...)                                                                                 \
    (&(sc_step_list){(sc_stack_step[]){__VA_ARGS__},                                               \
                     sizeof((sc_stack_step[]){__VA_ARGS__}) / sizeof(sc_stack_step)})

typedef struct {
    sc_options options;
    sc_log log;
    sc_session *session;
    sc_profile *profile;
} reading;

static void read_demo(reading *work)
{
    const char *path = DEMO;
    assert_null(
        sc_session_create(&work->options, sc_rules_of_scripts(), &work->log, &work->session));
    assert_null(sc_profile_load(work->session, &(sc_text_list){&path, 1, 1},
                                (sc_profile_request){.timeline = true}, &work->profile));
}

static void finish(reading *work)
{
    sc_profile_destroy(work->profile);
    sc_session_destroy(work->session);
}

static void assert_same_samples(const sc_profile *a, const sc_profile *b)
{
    assert_int_equal(a->events.items[0].weight, b->events.items[0].weight);
    assert_int_equal(a->timeline.count, b->timeline.count);
    for (size_t i = 0; i < a->timeline.count; i++) {
        assert_int_equal(a->timeline.items[i].time_ns, b->timeline.items[i].time_ns);
        const sc_stack *x = &a->stacks.items[a->timeline.items[i].stack];
        const sc_stack *y = &b->stacks.items[b->timeline.items[i].stack];
        assert_int_equal(x->depth, y->depth);
        for (size_t level = 0; level < x->depth; level++)
            assert_string_equal(sc_stack_frame(a, x, level)->name->text,
                                sc_stack_frame(b, y, level)->name->text);
    }
}

TEST(a_finished_profile_is_reshaped_as_samples_are)
{
    static const char *const patterns[] = {"main", "a",       "^[a-m]", "lib",
                                           "s$",   "[other]", "unknown"};
    reading whole = {0};
    read_demo(&whole);
    uint64_t seed = 1;
    size_t changed = 0;
    for (int round = 0; round < 30; round++) {
        sc_stack_step steps[3];
        reading direct = {.options.steps = {steps, 1 + next_random(&seed) % SC_COUNT(steps)}};
        for (size_t i = 0; i < direct.options.steps.count; i++) {
            steps[i] = (sc_stack_step){next_random(&seed) % (SC_STEP_COLLAPSE_LIBRARY + 1)};
            steps[i].pattern = patterns[next_random(&seed) % SC_COUNT(patterns)];
        }
        read_demo(&direct);
        sc_profile *reshaped;
        assert_null(sc_profile_reshape(whole.profile, &direct.options.steps, &reshaped));
        assert_same_samples(reshaped, direct.profile);
        changed += reshaped->stacks.count && reshaped->stacks.count < whole.profile->stacks.count;
        sc_profile_destroy(reshaped);
        finish(&direct);
    }
    assert_in_range(changed, 10, 30);
    finish(&whole);
}

TEST(an_exact_pattern_takes_no_other_name)
{
    sc_patterns patterns = {0};
    sc_patterns_add_exact(&patterns, "read");
    assert_true(sc_patterns_match_name(&patterns, sc_span_of("read")));
    assert_false(sc_patterns_match_name(&patterns, sc_span_of("read(int)")));
    assert_false(sc_patterns_match_name(&patterns, sc_span_of("pthread_create")));
    sc_patterns_deinit(&patterns);
}

static void assert_words(const sc_step_list *steps, const char *expected, bool is_faithful)
{
    sc_arena arena = {0};
    sc_text_list words = {0};
    sc_buffer line = {0};
    assert_int_equal(sc_steps_add_words(steps, &arena, &words), is_faithful);
    for (size_t i = 0; i < words.count; i++)
        sc_buffer_printf(&line, "%s%s", i ? " " : "", words.items[i]);
    assert_span(sc_buffer_span(&line), expected);
    sc_buffer_deinit(&line);
    SC_ARRAY_DEINIT(&words);
    sc_arena_deinit(&arena);
}

TEST(steps_print_as_a_command_line)
{
    assert_words(STEPS({SC_STEP_REMOVE, "a"}, {SC_STEP_FOCUS, "f(int)", .is_exact = true},
                       {SC_STEP_ONLY, "x"}, {SC_STEP_ONLY, "y", .is_alternative = true},
                       {SC_STEP_COLLAPSE_RECURSION}),
                 "--remove-method a --focus ^f\\(int\\)$ --only x y --collapse-recursion", true);
    assert_words(STEPS({SC_STEP_ROOT, "a.so[+1f]", .is_exact = true}), "--root a.so[+1f]", true);
    assert_words(STEPS({SC_STEP_PRUNE, "a"}, {SC_STEP_FOCUS, "b"}), "--prune a --focus b", false);
    assert_words(STEPS({SC_STEP_FOCUS, "a"}, {SC_STEP_FOCUS, "b"}), "--focus a --focus b", false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_finished_profile_is_reshaped_as_samples_are),
        cmocka_unit_test(an_exact_pattern_takes_no_other_name),
        cmocka_unit_test(steps_print_as_a_command_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
