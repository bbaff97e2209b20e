/* Prints the weight and the sampled position of each sample. */
#include <inttypes.h>
#include <scorch.h>
#include <stdio.h>

int main(void)
{
    scorch_options options = {.size = sizeof options, .flags = SCORCH_SOURCE_LINES};
    scorch_reader *reader;
    scorch_error error;
    if (scorch_reader_open("perf.data", &options, &reader, &error) != SCORCH_OK)
        return 1;
    const scorch_sample *sample;
    while (scorch_reader_next(reader, &sample, &error) == SCORCH_OK) {
        const scorch_frame *frame = sample->frames[0];
        printf("%" PRIu64 " %s:%" PRIu32 "\n", sample->weight,
               frame->source_file ? frame->source_file : "??", frame->source_line);
    }
    scorch_reader_close(reader);
    return 0;
}
