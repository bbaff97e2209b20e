// Prints how much of a recording's first event was spent in one function.
//
//     cc function_cost.c $(pkg-config --cflags --libs scorch) -o function_cost
//     ./function_cost perf.data main
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <scorch.h>

typedef struct {
    uint64_t all;
    uint64_t self;
    uint64_t with_callees;
} weights;

static void print_message(void *context, scorch_level level, const char *text)
{
    fprintf(context, "%s: %s\n", level == SCORCH_NOTE ? "note" : "warning", text);
}

static void add_sample(weights *sum, const scorch_sample *sample, const char *function)
{
    sum->all += sample->weight;
    for (size_t level = 0; level < sample->depth; level++) {
        if (strcmp(sample->frames[level]->name, function) == 0) {
            sum->self += level == 0 ? sample->weight : 0;
            sum->with_callees += sample->weight;
            return;
        }
    }
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: %s RECORDING FUNCTION\n", argv[0]);
        return 2;
    }
    scorch_options options = {
        .size = sizeof options, .on_message = print_message, .context = stderr};
    scorch_reader *reader;
    scorch_error error;
    weights sum = {0};
    if (scorch_reader_open(argv[1], &options, &reader, &error) == SCORCH_OK) {
        const scorch_sample *sample;
        while (scorch_reader_next(reader, &sample, &error) == SCORCH_OK)
            if (sample->event->index == 0)
                add_sample(&sum, sample, argv[2]);
        scorch_reader_close(reader);
    }
    if (error.status != SCORCH_END) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("self %" PRIu64 ", with callees %" PRIu64 ", of %" PRIu64 "\n", sum.self,
           sum.with_callees, sum.all);
    return 0;
}
