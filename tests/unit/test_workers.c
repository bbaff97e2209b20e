// The pipeline's promises about order, for any number of threads.
#include <sched.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "base/once.h"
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
            assert_int_equal(producing.committed, at);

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

typedef struct {
    sc_once slow;
    sc_once outer;
    atomic_bool has_begun;
    atomic_int pastimes;
} waiting_room;

static bool count_pastime(void *room)
{
    return ++((waiting_room *)room)->pastimes < 3;
}

static void work_or_wait(void *context, size_t index, unsigned thread SC_UNUSED)
{
    waiting_room *room = context;
    if (index == 0 && sc_once_begin(&room->slow)) {
        room->has_begun = true;
        while (room->slow.state != SC_ONCE_AWAITED)
            sched_yield();
        sc_once_end(&room->slow);
        return;
    }
    while (!room->has_begun)
        sched_yield();
    sc_pastime before = sc_pastime_swap((sc_pastime){count_pastime, room});
    bool is_under_outer = sc_once_begin(&room->outer);
    (void)sc_once_begin(&room->slow);
    if (is_under_outer)
        sc_once_end(&room->outer);
    sc_pastime_swap(before);
}

TEST(a_thread_takes_up_its_pastime_unless_others_may_wait_for_it)
{
    waiting_room free_to_leave = {.outer.state = SC_ONCE_DONE};
    sc_parallel_for(2, 2, work_or_wait, &free_to_leave);
    assert_int_equal(free_to_leave.pastimes, 3);

    waiting_room under_a_once = {0};
    sc_parallel_for(2, 2, work_or_wait, &under_a_once);
    assert_int_equal(under_a_once.pastimes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_is_processed_once_and_committed_in_order),
        cmocka_unit_test(a_step_that_fails_stops_the_pipeline),
        cmocka_unit_test(parallel_for_visits_each_index_once),
        cmocka_unit_test(a_thread_takes_up_its_pastime_unless_others_may_wait_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
