// A cook waits for a lock, a pipe and a timer, and prints how long it was off the CPU in each, in
// nanoseconds. Its own clocks see preemption too, so the figures hold on a loaded machine.
#include <atomic>
#include <cstdio>
#include <ctime>
#include <mutex>
#include <thread>

#include <pthread.h>
#include <unistd.h>

#define FUNCTION extern "C" __attribute__((noipa))

static std::mutex oven;
static std::atomic<bool> oven_is_taken;
static int deliveries[2];

static long long now(clockid_t clock)
{
    timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static void timed(const char *name, void (*action)())
{
    long long start = now(CLOCK_MONOTONIC);
    long long running = now(CLOCK_THREAD_CPUTIME_ID);
    action();
    running = now(CLOCK_THREAD_CPUTIME_ID) - running;
    printf("%s %lld\n", name, now(CLOCK_MONOTONIC) - start - running);
}

FUNCTION void take_oven()
{
    std::lock_guard<std::mutex> lock(oven);
}

FUNCTION void free_oven()
{
    oven.unlock();
}

FUNCTION void await_flour()
{
    char flour;
    (void)!read(deliveries[0], &flour, 1);
}

FUNCTION void bring_flour()
{
    (void)!write(deliveries[1], "", 1);
}

FUNCTION void check_dough()
{
    for (int i = 0; i < 40; i++)
        usleep(5000);
}

FUNCTION void help()
{
    pthread_setname_np(pthread_self(), "helper");
    oven.lock();
    oven_is_taken = true;
    usleep(500000);
    free_oven();
    usleep(400000);
    bring_flour();
}

int main()
{
    if (pipe(deliveries))
        return 1;
    std::thread helper(help);
    while (!oven_is_taken)
        usleep(1000);
    timed("take_oven", take_oven);
    timed("await_flour", await_flour);
    timed("check_dough", check_dough);
    helper.join();
}
