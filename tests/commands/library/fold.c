// Prints each sample of a recording as a folded stack, through libscorch with its options set, and
// on standard error what the library says. Exits with 9 if a file is left open.
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "scorch.h"

enum { LEFT_OPEN = 9, FILES_TO_CHECK = 64 };

static int count_open_files(void)
{
    int count = 0;
    for (int fd = 0; fd < FILES_TO_CHECK; fd++)
        count += fcntl(fd, F_GETFD) != -1;
    return count;
}

static void print_message(void *context, scorch_level level, const char *text)
{
    (void)level;
    (void)fprintf(context, "%s\n", text);
}

// RECORDING MAPPING FOCUS IGNORE STEP [PATTERN...]
int main(int argc, char **argv)
{
    if (argc < 6)
        return 2;
    scorch_options options = {
        .size = sizeof options,
        .flags = SCORCH_SHORT_NAMES,
        .proguard_mapping_files = (const char *[]){argv[2], NULL},
        .focus = (const char *[]){argv[3], NULL},
        .ignore = (const char *[]){argv[4], NULL},
        .steps = (scorch_step[]){{argv[5], (scorch_texts)argv + 6}, {"--collapse-recursion"}, {0}},
        .on_message = print_message,
        .context = stderr,
    };
    int open_before = count_open_files();
    scorch_reader *reader;
    scorch_error error;
    const scorch_sample *sample;
    if (scorch_reader_open(argv[1], &options, &reader, &error) == SCORCH_OK) {
        while (scorch_reader_next(reader, &sample, &error) == SCORCH_OK) {
            printf("%s", sample->thread.name);
            for (size_t level = sample->depth; level--;)
                printf(";%s", sample->frames[level]->name);
            printf(" %llu\n", (unsigned long long)sample->weight);
        }
        scorch_reader_close(reader);
    }
    if (error.status != SCORCH_END)
        (void)fprintf(stderr, "%s\n", error.message);
    return count_open_files() > open_before ? LEFT_OPEN : error.status != SCORCH_END;
}
