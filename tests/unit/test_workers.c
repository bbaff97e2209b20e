// The pipeline's promises about order, for any number of threads.
#include <sched.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "base/workers.h"
#include "unit.h"

enum { ITEMS = 2000, MOST_JOBS = 8, NEVER = -1 };

// cmocka's checks may only run on the main thread, so the steps note what they see.
typedef struct {
    int *slots;
    int produced;
    int committed;
    int fail_production_at;
    int fail_commit_at;
    int last_seen[MOST_JOBS];
    atomic_int out_of_order;
} counting;

static sc_error *produce(void *context, unsigned slot, bool *done)
{
    counting *job = context;
    if (job->produced == job->fail_production_at)
        return sc_error_create(SC_ERROR_CORRUPT, "cannot produce");
    *done = job->produced == ITEMS;
    if (!*done)
        job->slots[slot] = ++job->produced;
    return NULL;
}

static void process(void *context, unsigned slot, unsigned thread)
{
    counting *job = context;
    int item = job->slots[slot];
    job->out_of_order += item <= job->last_seen[thread];
    job->last_seen[thread] = item;
    if (item % 97 == 0)
        sched_yield(); // Lets later items overtake this one.
    job->slots[slot] = -item;
}

static sc_error *commit(void *context, unsigned slot)
{
    counting *job = context;
    if (job->committed == job->fail_commit_at)
        return sc_error_create(SC_ERROR_SYSTEM, "cannot commit");
    job->out_of_order += job->slots[slot] != -++job->committed;
    return NULL;
}

static sc_error *run(counting *job, unsigned jobs)
{
    job->slots = sc_alloc_zeroed(sc_pipeline_slots(jobs), sizeof *job->slots);
    sc_error *error = sc_pipeline_run(&(sc_pipeline){produce, process, commit, job}, jobs);
    free(job->slots);
    assert_int_equal(job->out_of_order, 0);
    return error;
}

TEST(every_item_is_processed_once_and_committed_in_order)
{
    for (unsigned jobs = 1; jobs <= MOST_JOBS; jobs++) {
        counting job = {.fail_production_at = NEVER, .fail_commit_at = NEVER};
        assert_ok(run(&job, jobs));
        assert_int_equal(job.committed, ITEMS);
    }
}

TEST(a_step_that_fails_stops_the_pipeline)
{
    for (unsigned jobs = 1; jobs <= MOST_JOBS; jobs *= 2) {
        for (int at = 0; at < 500; at += 123) {
            counting producing = {.fail_production_at = at, .fail_commit_at = NEVER};
            assert_error(run(&producing, jobs), "cannot produce");
            assert_in_range(producing.committed, 0, at);

            counting committing = {.fail_production_at = NEVER, .fail_commit_at = at};
            assert_error(run(&committing, jobs), "cannot commit");
            assert_int_equal(committing.committed, at);
            assert_in_range(committing.produced, at, (unsigned)at + sc_pipeline_slots(jobs));
        }
    }
}

static void visit(void *context, size_t index, unsigned thread)
{
    ((int *)context)[index] += thread < 3 ? 1 : 100;
}

TEST(parallel_for_visits_each_index_once)
{
    const size_t counts[] = {0, 1, 2, ITEMS};
    for (size_t i = 0; i < SC_COUNT(counts); i++) {
        int visits[ITEMS] = {0};
        sc_parallel_for(3, counts[i], visit, visits);
        for (size_t at = 0; at < ITEMS; at++)
            assert_int_equal(visits[at], at < counts[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_is_processed_once_and_committed_in_order),
        cmocka_unit_test(a_step_that_fails_stops_the_pipeline),
        cmocka_unit_test(parallel_for_visits_each_index_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
