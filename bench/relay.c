// Threads that pass a byte round a ring of pipes, so that each hand-over is a context switch.
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { THREADS = 8, DEEPEST = 16 };

typedef struct {
    int inbox[2];
    int next;
    long turns;
    pthread_t thread;
} runner;

// The depth varies, so that the waits have many stacks.
__attribute__((noinline)) static int receive(const runner *self, long depth)
{
    char byte;
    volatile int received = depth ? receive(self, depth - 1) : read(self->inbox[0], &byte, 1) == 1;
    return received;
}

static void *run(void *context)
{
    const runner *self = context;
    for (long turn = 0; turn < self->turns; turn++)
        if (!receive(self, turn % DEEPEST) || write(self->next, "", 1) != 1)
            abort();
    return NULL;
}

int main(int argc, char **argv)
{
    runner runners[THREADS];
    for (int i = 0; i < THREADS; i++)
        if (argc != 2 || pipe(runners[i].inbox))
            return 1;
    for (int i = 0; i < THREADS; i++) {
        runners[i].next = runners[(i + 1) % THREADS].inbox[1];
        runners[i].turns = strtol(argv[1], NULL, 10) / THREADS;
        if (pthread_create(&runners[i].thread, NULL, run, &runners[i]))
            return 1;
    }
    if (write(runners[0].inbox[1], "", 1) != 1)
        return 1;
    for (int i = 0; i < THREADS; i++)
        pthread_join(runners[i].thread, NULL);
    return 0;
}
