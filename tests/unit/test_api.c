// libscorch through its public header, on the demo recording and on folded stacks.
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "api/guard.h"
#include "api/simpleperf/abi.h"
#include "base/hash.h"
#include "base/memory.h"
#include "scorch.h"
#include "unit.h"

#define DEMO SC_SOURCE_FOLDER "/examples/demo/perf.data"

typedef struct {
    scorch_options options;
    const char *path;
    scorch_error error;
    size_t samples;
    uint64_t fingerprint; // Of every time and name, in order.
    size_t damage_reports;
} reading;

static void count_damage(void *context, scorch_level level, const char *text SC_UNUSED)
{
    ((reading *)context)->damage_reports += level == SCORCH_DAMAGE;
}

static void *read_all(void *context)
{
    reading *result = context;
    result->options.size = sizeof result->options;
    result->options.on_message = count_damage;
    result->options.context = result;
    scorch_reader *reader;
    if (scorch_reader_open(result->path, &result->options, &reader, &result->error) != SCORCH_OK)
        return NULL;
    const scorch_sample *sample;
    while (scorch_reader_next(reader, &sample, &result->error) == SCORCH_OK) {
        result->samples++;
        result->fingerprint += sample->time_ns;
        for (size_t level = 0; level < sample->depth; level++) {
            const char *name = sample->frames[level]->name;
            result->fingerprint =
                sc_hash_u64(result->fingerprint) + sc_hash_bytes(name, strlen(name));
        }
    }
    scorch_reader_close(reader);
    return NULL;
}

static reading read_text(const char *text, uint64_t flags)
{
    char path[] = "/tmp/scorch-test-XXXXXX";
    int fd = mkstemp(path);
    assert_int_equal(write(fd, text, strlen(text)), strlen(text));
    close(fd);
    reading result = {.path = path, .options.flags = flags};
    read_all(&result);
    unlink(path);
    result.path = NULL;
    return result;
}

TEST(two_threads_read_as_one_does)
{
    reading alone[] = {{.path = DEMO}, {.path = DEMO, .options.time = "50%-"}};
    reading together[] = {alone[0], alone[1]};
    pthread_t threads[2];
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, read_all, &together[i]), 0);
    for (size_t i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
        read_all(&alone[i]);
        assert_int_equal(together[i].error.status, SCORCH_END);
        assert_int_equal(together[i].fingerprint, alone[i].fingerprint);
    }
    assert_in_range(alone[1].samples, 1, alone[0].samples - 1);
}

TEST(a_reader_keeps_its_own_copy_of_the_options)
{
    char *pattern = sc_format("%s", "^main$");
    char *path = sc_format("%s", DEMO);
    scorch_options options = {.size = sizeof options,
                              .remove_methods = (const char *[]){pattern, NULL}};
    scorch_reader *reader;
    assert_int_equal(scorch_reader_open(path, &options, &reader, NULL), SCORCH_OK);
    free(pattern);
    free(path);

    const scorch_sample *sample;
    assert_int_equal(scorch_reader_next(reader, &sample, NULL), SCORCH_OK);
    const scorch_frame *first = sample->frames[0];
    while (scorch_reader_next(reader, &sample, NULL) == SCORCH_OK)
        for (size_t level = 0; level < sample->depth; level++)
            assert_string_not_equal(sample->frames[level]->name, "main");
    assert_null(sample);
    assert_int_equal(scorch_reader_next(reader, &sample, NULL), SCORCH_END);
    assert_in_range(first->ip, first->map_start, first->map_end - 1);
    assert_string_equal(scorch_reader_info(reader)->events[0]->name, "cpu-clock:u");
    assert_true(scorch_reader_info(reader)->events[0]->is_time);
    scorch_reader_close(reader);
}

TEST(failures_have_a_status_and_a_message)
{
    scorch_reader *reader;
    scorch_error error;
    assert_int_equal(scorch_reader_open("no/such.data", NULL, &reader, &error), SCORCH_SYSTEM);
    assert_null(reader);
    assert_non_null(strstr(error.message, "no/such.data"));
    scorch_reader_close(NULL);

    scorch_options options = {.size = sizeof options,
                              .aggregate_threads = (const char *[]){"(", NULL}};
    assert_int_equal(scorch_options_check(&options, NULL), SCORCH_BAD_OPTION);
    assert_int_equal(read_text("a 1\nb\nc 2\n", 0).damage_reports, 1);
    assert_int_equal(read_text("a 1\nb\nc 2\n", SCORCH_STRICT).error.status, SCORCH_CORRUPT);
}

TEST(a_window_of_timestamps_keeps_its_samples)
{
    scorch_reader *reader;
    const scorch_sample *sample;
    assert_int_equal(scorch_reader_open(DEMO, NULL, &reader, NULL), SCORCH_OK);
    assert_int_equal(scorch_reader_next(reader, &sample, NULL), SCORCH_OK);
    char window[64];
    unsigned long long time_ns = sample->time_ns;
    snprintf(window, sizeof window, "%lluns,%lluns", time_ns, time_ns);
    scorch_reader_close(reader);
    reading result = {.path = DEMO, .options.time = window};
    read_all(&result);
    assert_int_equal(result.samples, 1);
}

TEST(a_runtimes_glue_is_hidden_on_request)
{
    static const char glued[] = "_PyEval_Vector;py::f:/a.py 1\n";
    uint64_t bare = read_text("py::f:/a.py 1\n", 0).fingerprint;
    assert_int_equal(read_text(glued, SCORCH_HIDE_RUNTIME_FRAMES).fingerprint, bare);
    assert_int_not_equal(read_text(glued, SCORCH_SHOW_RUNTIME_FRAMES).fingerprint, bare);
}

TEST(a_long_message_is_cut_to_fit)
{
    char path[4000] = {0};
    memset(path, 'x', sizeof path - 1);
    scorch_reader *reader;
    scorch_error error;
    assert_int_equal(scorch_reader_open(path, NULL, &reader, &error), SCORCH_SYSTEM);
    assert_int_equal(strlen(error.message), sizeof error.message - 1);
}

TEST(damage_is_a_message_unless_reading_is_strict)
{
    reading lenient = read_text("a 1\na;b", 0);
    assert_int_equal(lenient.error.status, SCORCH_END);
    assert_int_equal(lenient.samples, 1);
    assert_int_equal(lenient.damage_reports, 1);
    assert_int_equal(read_text("a 1\na;b", SCORCH_STRICT).error.status, SCORCH_CORRUPT);
}

TEST(options_of_a_later_version_work_until_a_new_one_is_set)
{
    struct {
        scorch_options known;
        uint64_t later;
    } options = {.known.size = sizeof options};
    assert_int_equal(scorch_options_check(&options.known, NULL), SCORCH_OK);
    options.later = 1;
    assert_int_equal(scorch_options_check(&options.known, NULL), SCORCH_UNSUPPORTED);
    options.known = (scorch_options){.size = sizeof options.known, .flags = 1 << 30};
    assert_int_equal(scorch_options_check(&options.known, NULL), SCORCH_UNSUPPORTED);
    assert_int_equal(scorch_options_check(&(scorch_options){0}, NULL), SCORCH_BAD_OPTION);
}

static sc_error *run_out_of_memory(void *context SC_UNUSED)
{
    sc_out_of_memory();
}

static sc_error *survive_it_once(void *context)
{
    *(scorch_status *)context = sc_api_guard(run_out_of_memory, NULL, NULL);
    return run_out_of_memory(NULL);
}

TEST(running_out_of_memory_fails_the_innermost_call)
{
    scorch_status inner = SCORCH_OK;
    scorch_error error;
    assert_int_equal(sc_api_guard(survive_it_once, &inner, &error), SCORCH_NO_MEMORY);
    assert_int_equal(inner, SCORCH_NO_MEMORY);
    assert_non_null(strstr(error.message, "memory"));
    assert_null(sc_abandon_handler_get().run);
}

// The drop-in's own tests are in Python, which cannot load a build with sanitizers.
TEST(the_drop_in_reads_what_libscorch_reads)
{
    reading expected = {.path = DEMO};
    read_all(&expected);
    sc_report_lib *lib = CreateReportLib();
    assert_true(SetRecordFile(lib, DEMO));
    assert_non_null(GetFeatureSection(lib, "meta_info"));
    assert_true(SetSampleFilter(lib, (const char *[]){"--exclude-tid", "0"}, 2));
    size_t samples = 0;
    const char *binary = NULL;
    for (; GetNextSample(lib); samples++)
        binary = GetSymbolOfCurrentSample(lib)->binary;
    assert_int_equal(samples, expected.samples);
    assert_non_null(ReadSymbolsForPath(lib, binary));
    assert_non_null(GetAllBuildIds(lib));
    DestroyReportLib(lib);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_threads_read_as_one_does),
        cmocka_unit_test(a_reader_keeps_its_own_copy_of_the_options),
        cmocka_unit_test(failures_have_a_status_and_a_message),
        cmocka_unit_test(a_window_of_timestamps_keeps_its_samples),
        cmocka_unit_test(a_runtimes_glue_is_hidden_on_request),
        cmocka_unit_test(a_long_message_is_cut_to_fit),
        cmocka_unit_test(damage_is_a_message_unless_reading_is_strict),
        cmocka_unit_test(options_of_a_later_version_work_until_a_new_one_is_set),
        cmocka_unit_test(running_out_of_memory_fails_the_innermost_call),
        cmocka_unit_test(the_drop_in_reads_what_libscorch_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
