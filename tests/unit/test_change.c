// The statistics of a diff: critical values against tables, and error rates by simulation.
#include "unit.h"

#include <math.h>

#include "analysis/diff/diff.h"
#include "analysis/diff/distributions.h"

enum { FUNCTIONS = 1000, SAMPLES = 50000, TRIALS = 200, MOST_RUNS = 5, PERIOD = 250000 };

static void assert_near(double actual, double expected)
{
    if (!(fabs(actual - expected) <= expected * 1e-4))
        fail_msg("wanted %f, got %f", expected, actual);
}

TEST(critical_values_are_those_of_the_tables)
{
    assert_near(sc_normal_critical_value(0.05), 1.959964);
    assert_near(sc_normal_critical_value(1e-9), 6.109410);
    assert_near(sc_student_critical_value(0.05, 1), 12.7062);
    assert_near(sc_student_critical_value(0.001, 1), 636.619);
    assert_near(sc_student_critical_value(0.01, 2), 9.92484);
    assert_near(sc_student_critical_value(0.001, 4), 8.61030);
    assert_near(sc_student_critical_value(0.05, 9), 2.26216);
    assert_near(sc_student_critical_value(0.001, 60), 3.46020);
}

TEST(a_smaller_risk_never_narrows_the_margin)
{
    for (uint32_t degrees = 1; degrees < 100; degrees += 7) {
        double previous = 0;
        for (int digits = 1; digits < 30; digits++) {
            double value = sc_student_critical_value(pow(10, -digits), degrees);
            assert_true(isfinite(value) && value >= previous * (1 - 1e-3));
            previous = value;
        }
    }
}

// How the runs of one side are drawn. Function 0 has a tenth of the cost, and the rest follow
// Zipf's law. Function i is called by function i / 10, and those below 10 by a main.
typedef struct {
    uint32_t runs;
    double slowdown; // Of function 0.
    double jitter;   // The standard deviation of a function's cost between runs, as a part of it.
    double drift;    // The same for a whole run.
    uint32_t coarseness; // Multiplies the period.
    bool uneven;         // Periods follow an exponential distribution.
} recipe;

typedef struct {
    sc_session session;
    sc_binary binary;
    sc_frame_id chains[FUNCTIONS][4];
    uint32_t depths[FUNCTIONS];
    double shares[FUNCTIONS];
    uint64_t seed;
} simulation;

static double uniform(simulation *s)
{
    return ldexp((double)(next_random(&s->seed) >> 11) + 0.5, -53);
}

static double normal(simulation *s)
{
    double radius = sqrt(-2 * log(uniform(s)));
    return radius * cos(2 * acos(-1) * uniform(s));
}

static uint64_t poisson(simulation *s, double mean)
{
    if (mean > 200)
        return (uint64_t)(mean + sqrt(mean) * normal(s) + 0.5);
    uint64_t count = 0;
    double limit = exp(-mean);
    double product = uniform(s);
    for (; product > limit; count++)
        product *= uniform(s);
    return count;
}

static sc_frame_id frame_of(simulation *s, int function)
{
    char *text = sc_format("f%d", function);
    sc_frame frame;
    memset(&frame, 0, sizeof frame);
    frame.binary = &s->binary;
    frame.name = frame.raw_name = sc_name_of_text(s->session.names, text);
    free(text);
    return sc_frames_add(s->session.frames, &frame);
}

static simulation *start_simulation(void)
{
    simulation *s = SC_NEW(simulation);
    s->session.names = sc_interner_create();
    s->session.frames = sc_interner_create();
    s->binary.path = s->binary.shown = sc_name_of_text(s->session.names, "app");
    double harmonic = 0;
    for (int i = 1; i < FUNCTIONS; i++)
        harmonic += 1.0 / i;
    for (int i = 0; i < FUNCTIONS; i++) {
        s->shares[i] = i ? 0.9 / i / harmonic : 0.1;
        for (int function = i; !s->depths[i] || function; function /= 10)
            s->chains[i][s->depths[i]++] = frame_of(s, function);
        s->chains[i][s->depths[i]++] = frame_of(s, -1);
    }
    return s;
}

static void end_simulation(simulation *s)
{
    sc_interner_destroy(s->session.names);
    sc_interner_destroy(s->session.frames);
    free(s);
}

static sc_stack draw_stack(simulation *s, recipe how, int function, double speed)
{
    double cost = s->shares[function] * speed * (function ? 1 : 1 + how.slowdown);
    cost *= how.jitter > 0 ? exp(how.jitter * normal(s)) : 1;
    uint64_t period = PERIOD * SC_MAX(how.coarseness, 1);
    sc_stack stack = {.frames = s->chains[function], .depth = s->depths[function]};
    stack.samples = poisson(s, cost * SAMPLES * PERIOD / (double)period);
    uint64_t batch = how.uneven ? 1 : stack.samples;
    for (uint64_t drawn = 0; drawn < stack.samples; drawn += batch) {
        uint64_t weight = how.uneven ? (uint64_t)(-log(uniform(s)) * (double)period) : period;
        stack.weight += batch * weight;
        stack.squared_weights += (double)batch * (double)weight * (double)weight;
    }
    return stack;
}

static sc_profile *draw_profile(simulation *s, recipe how)
{
    sc_profile *profile = SC_NEW(sc_profile);
    profile->session = &s->session;
    SC_PUSH(&profile->events, (sc_event){sc_name_of_text(s->session.names, "cpu-clock")});
    for (uint32_t run = 0; run < how.runs; run++) {
        SC_PUSH(&profile->inputs,
                (sc_input){.info.recorder = &sc_linux_perf, .totals.recorded_samples = SAMPLES});
        double speed = exp(how.drift * normal(s));
        for (int function = 0; function < FUNCTIONS; function++) {
            sc_stack stack = draw_stack(s, how, function, speed);
            stack.input = run;
            if (stack.samples)
                SC_PUSH(&profile->stacks, stack);
        }
    }
    return profile;
}

typedef struct {
    int alarms; // Trials in which any function changed.
    int finds;  // Those in which function 0 is the first row, and slower.
} outcome;

static outcome simulate(recipe before_recipe, recipe after_recipe, bool normalize)
{
    simulation *s = start_simulation();
    outcome result = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        sc_profile *before = draw_profile(s, before_recipe);
        sc_profile *after = draw_profile(s, after_recipe);
        sc_diff diff;
        assert_ok(sc_diff_init(&diff, before, after, normalize, (sc_gate){.limit = -1}));
        result.alarms += diff.self_changes + diff.total_changes > 0;
        result.finds += diff.rows.items[0].verdict == SC_VERDICT_SLOWER &&
                        sc_span_is(sc_name_span(diff.rows.items[0].function->name), "f0");
        sc_diff_deinit(&diff);
        sc_profile_destroy(before);
        sc_profile_destroy(after);
    }
    end_simulation(s);
    print_message("%d alarms and %d finds in %d trials\n", result.alarms, result.finds, TRIALS);
    return result;
}

static void assert_quiet(recipe before, recipe after, bool normalize)
{
    assert_in_range(simulate(before, after, normalize).alarms, 0, TRIALS * 5 / 100);
}

static void assert_found(recipe before, bool normalize)
{
    recipe after = before;
    after.slowdown = 0.2;
    assert_in_range(simulate(before, after, normalize).finds, TRIALS * 95 / 100, TRIALS);
}

TEST(two_draws_from_one_profile_seldom_raise_an_alarm)
{
    assert_quiet((recipe){1}, (recipe){1}, false);
    assert_quiet((recipe){1, .drift = 0.3}, (recipe){1, .drift = 0.3}, true);
}

TEST(nor_do_uneven_weights_or_unlike_rates)
{
    recipe uneven = {1, .coarseness = 10, .uneven = true};
    assert_quiet(uneven, uneven, false);
    assert_quiet((recipe){1, .coarseness = 20}, (recipe){1}, false);
}

TEST(nor_does_the_spread_of_repeated_runs)
{
    recipe noisy = {3, .jitter = 0.1, .drift = 0.1};
    assert_quiet(noisy, noisy, false);
    assert_quiet((recipe){MOST_RUNS}, (recipe){MOST_RUNS}, false); // Where the spread decides.
    assert_quiet((recipe){1, .jitter = 0.1}, (recipe){MOST_RUNS, .jitter = 0.1}, true);
}

TEST(a_fifth_more_in_a_tenth_of_the_samples_is_found)
{
    assert_found((recipe){1}, false);
    assert_found((recipe){1}, true);
    assert_found((recipe){MOST_RUNS, .jitter = 0.03}, false);
}

TEST(a_drifting_machine_neither_hides_it_nor_raises_alarms)
{
    recipe drifting = {MOST_RUNS, .drift = 0.15};
    assert_quiet(drifting, drifting, false);
    recipe slower = {MOST_RUNS, .slowdown = 0.2, .drift = 0.15};
    assert_in_range(simulate(drifting, slower, false).finds, TRIALS * 80 / 100, TRIALS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(critical_values_are_those_of_the_tables),
        cmocka_unit_test(a_smaller_risk_never_narrows_the_margin),
        cmocka_unit_test(two_draws_from_one_profile_seldom_raise_an_alarm),
        cmocka_unit_test(nor_do_uneven_weights_or_unlike_rates),
        cmocka_unit_test(nor_does_the_spread_of_repeated_runs),
        cmocka_unit_test(a_fifth_more_in_a_tenth_of_the_samples_is_found),
        cmocka_unit_test(a_drifting_machine_neither_hides_it_nor_raises_alarms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
