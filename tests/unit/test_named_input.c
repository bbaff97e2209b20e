// The readers of folded stacks and Android Studio traces.
#include <inttypes.h>

#include "base/protobuf.h"
#include "recording/named_input.h"
#include "recording/trace_schema.h"
#include "unit.h"

typedef struct {
    sc_buffer text; // A line per sample.
    size_t samples;
    size_t damage_reports;
} reading;

static void count_damage(void *context, sc_log_level level, const char *text SC_UNUSED)
{
    ((reading *)context)->damage_reports += level == SC_LOG_DAMAGE;
}

static void describe(sc_buffer *out, const sc_named_sample *sample)
{
    sc_buffer_printf(out, "%" PRIu64 " %.*s x%" PRIu64, sample->time_ns,
                     SC_SPAN_ARGS(sample->thread_name), sample->period);
    sc_buffer_add_text(out, sample->kind == SC_NAMED_SWITCH_IN ? " in" : "");
    for (size_t i = 0; i < sample->depth; i++) {
        const sc_named_frame *frame = &sample->frames[i];
        sc_buffer_printf(out, " <%.*s>%s%s%s", SC_SPAN_ARGS(frame->name),
                         frame->in_kernel ? "k" : "", frame->is_jit ? "j" : "",
                         frame->is_inlined ? "i" : "");
    }
    sc_buffer_add_char(out, '\n');
}

static sc_error *read_all(sc_span bytes, reading *out)
{
    out->text.count = out->samples = out->damage_reports = 0;
    sc_log log = {.message = count_damage, .context = out};
    const sc_input_format *format = sc_input_format_of_head(bytes);
    if (!format)
        format = sc_input_format_of_name("input.folded");
    sc_named_input *input;
    SC_TRY(sc_named_input_open(format, "input", bytes, &log, &input));
    const sc_named_sample *sample;
    sc_error *error;
    while (!(error = sc_named_input_next(input, &sample)) && sample) {
        assert_in_range(sample->event, 0, sc_named_input_info(input)->attrs.count - 1);
        assert_int_equal(sample->depth > 0, sample->kind == SC_NAMED_SAMPLE);
        describe(&out->text, sample);
        out->samples += sample->kind == SC_NAMED_SAMPLE;
    }
    assert_int_equal(sc_named_input_losses(input).damaged, out->damage_reports);
    sc_named_input_close(input);
    return error;
}

static void assert_reads_as(sc_span bytes, const char *expected, size_t damage_reports)
{
    reading result = {0};
    assert_non_null(sc_input_format_of_head(bytes));
    assert_ok(read_all(bytes, &result));
    assert_span(sc_buffer_span(&result.text), expected);
    assert_int_equal(result.damage_reports, damage_reports);
    sc_buffer_deinit(&result.text);
}

static void assert_refused(const char *text, const char *words)
{
    reading result = {0};
    assert_error(read_all(sc_span_of(text), &result), words);
    sc_buffer_deinit(&result.text);
}

TEST(folded_suffixes_become_marks)
{
    assert_reads_as(sc_span_of("app;f(int, 2)_[j];g_[k]_[i];a[] 12\nidle 3\n"),
                    "0  x12 <a[]> <g>ki <f(int, 2)>j <app>\n0  x3 <idle>\n", 0);
}

TEST(folded_stacks_may_be_saved_by_any_editor)
{
    assert_reads_as(sc_span_of("\xef\xbb\xbf# a note 1\r\n\r\n  a;b \t 5  \r\n#1;c 6"),
                    "0  x5 <b> <a>\n0  x6 <c> <#1>\n", 0);
}

TEST(stray_folded_lines_are_reported_once)
{
    assert_reads_as(sc_span_of("a 1\ra;b\rc 2\ra;b -1\r"), "0  x1 <a>\n0  x2 <c>\n", 1);
}

TEST(decimal_counts_are_rounded_to_a_unit_that_suits_their_total)
{
    assert_reads_as(sc_span_of("a 1.\nb 2.000"), "0  x1 <a>\n0  x2 <b>\n", 0);
    assert_reads_as(sc_span_of("a 1\nb 0.2999999999"), "0  x1000000 <a>\n0  x300000 <b>\n", 0);
    assert_reads_as(sc_span_of("a 0.000000123"), "0  x123 <a>\n", 0);
    assert_reads_as(sc_span_of("a 5000000000000.5"), "0  x5000000000000500 <a>\n", 0);
    assert_reads_as(sc_span_of("a 5000000000000000.5"), "0  x5000000000000001 <a>\n", 0);
}

TEST(folded_counts_must_fit)
{
    assert_refused("a 1\na;b 18446744073709551616\n", "input: line 2");
    assert_refused("a 18446744073709551615\nb 1\n", "64 bits");
}

TEST(a_cut_folded_line_is_damage)
{
    assert_reads_as(sc_span_of("a;b 1\na;c"), "0  x1 <b> <a>\n", 1);
}

TEST(other_text_is_not_folded_stacks)
{
    static const char *const texts[] = {
        "",
        "\n\n",
        "hello\n",
        "int main(void);\n",
        "{\"a\": 1}\n",
        "Cmdline: record -f 1000\nArch: arm64\nSamples: 3\nEvent count: 5\n",
    };
    for (size_t i = 0; i < SC_COUNT(texts); i++)
        assert_null(sc_input_format_of_head(sc_span_of(texts[i])));
    assert_null(sc_input_format_of_head((sc_span){"a\0;b 1\n", 7}));
}

TEST(a_stack_longer_than_the_head_is_recognized)
{
    sc_buffer text = {0};
    while (text.count < SC_INPUT_HEAD_SIZE)
        sc_buffer_add_text(&text, "recurse;");
    assert_non_null(sc_input_format_of_head(sc_buffer_span(&text)));
    sc_buffer_deinit(&text);
}

// Moves the fields in `body` into a record.
static void add_record(sc_buffer *trace, unsigned kind, sc_buffer *body)
{
    sc_buffer record = {0};
    size_t message = sc_proto_begin(&record, kind);
    sc_buffer_add(&record, sc_buffer_span(body));
    sc_proto_end(&record, message);
    sc_buffer_add_bytes(trace, &(uint32_t){(uint32_t)record.count}, sizeof(uint32_t));
    sc_buffer_add(trace, sc_buffer_span(&record));
    sc_buffer_deinit(&record);
    sc_buffer_deinit(body);
}

static void add_sample(sc_buffer *trace, uint64_t time_ns, int64_t symbol)
{
    sc_buffer body = {0};
    sc_proto_add_number(&body, SC_TRACE_SAMPLE_TIME, time_ns);
    sc_proto_add_number(&body, SC_TRACE_SAMPLE_TID, 7);
    size_t frame = sc_proto_begin(&body, SC_TRACE_SAMPLE_FRAME);
    sc_proto_add_number(&body, SC_TRACE_FRAME_SYMBOL, (uint64_t)symbol);
    sc_proto_end(&body, frame);
    sc_proto_add_number(&body, SC_TRACE_SAMPLE_PERIOD, 100);
    add_record(trace, SC_TRACE_SAMPLE, &body);
}

// As simpleperf writes it: the switch comes ahead of the earlier samples that it held back.
static sc_buffer make_trace(bool off_cpu, int64_t second_symbol, size_t *out_first_sample_end)
{
    sc_buffer trace = {0};
    sc_buffer body = {0};
    sc_buffer_add_bytes(&trace, SC_TRACE_MAGIC "\1", sizeof SC_TRACE_MAGIC + 1);
    sc_proto_add_string(&body, SC_TRACE_META_EVENT, sc_span_of("cpu-clock"));
    sc_proto_add_number(&body, SC_TRACE_META_OFF_CPU, off_cpu);
    add_record(&trace, SC_TRACE_META, &body);
    sc_proto_add_number(&body, SC_TRACE_SWITCH_IN, true);
    sc_proto_add_number(&body, SC_TRACE_SWITCH_TIME, 15);
    sc_proto_add_number(&body, SC_TRACE_SWITCH_TID, 7);
    add_record(&trace, SC_TRACE_SWITCH, &body);
    add_sample(&trace, 10, 0);
    *out_first_sample_end = trace.count;
    add_sample(&trace, 20, second_symbol);
    sc_proto_add_string(&body, SC_TRACE_FILE_PATH, sc_span_of("[kernel.kallsyms]"));
    sc_proto_add_string(&body, SC_TRACE_FILE_NAME, sc_span_of("schedule"));
    add_record(&trace, SC_TRACE_FILE, &body);
    sc_proto_add_number(&body, SC_TRACE_THREAD_TID, 7);
    sc_proto_add_string(&body, SC_TRACE_THREAD_NAME, sc_span_of("app"));
    add_record(&trace, SC_TRACE_THREAD, &body);
    sc_buffer_repeat(&trace, 0, sizeof(uint32_t));
    return trace;
}

static void assert_trace(bool off_cpu, int64_t second_symbol, const char *expected, size_t damage)
{
    size_t first_sample_end;
    sc_buffer trace = make_trace(off_cpu, second_symbol, &first_sample_end);
    assert_reads_as(sc_buffer_span(&trace), expected, damage);
    sc_buffer_deinit(&trace);
}

TEST(only_off_cpu_traces_are_put_in_order_of_time)
{
    assert_trace(false, -1, "15 app x0 in\n10 app x100 <schedule>k\n20 app x100 <>k\n", 0);
    assert_trace(true, -1, "10 app x100 <schedule>k\n15 app x0 in\n20 app x100 <>k\n", 0);
}

TEST(a_symbol_that_the_trace_lacks_is_damage)
{
    assert_trace(true, 1, "10 app x100 <schedule>k\n15 app x0 in\n20 app x100 <>k\n", 1);
}

TEST(a_trace_cut_anywhere_keeps_its_whole_samples)
{
    size_t first_sample_end;
    sc_buffer trace = make_trace(true, 0, &first_sample_end);
    reading result = {0};
    for (size_t size = strlen(SC_TRACE_MAGIC); size < trace.count; size++) {
        sc_error *error = read_all((sc_span){trace.items, size}, &result);
        if (size < first_sample_end) {
            assert_error(error, "cut short");
            continue;
        }
        assert_ok(error);
        assert_in_range(result.samples, 1, 2);
        assert_int_equal(result.damage_reports, 1);
    }
    assert_int_equal(result.samples, 2);
    sc_buffer_deinit(&result.text);
    sc_buffer_deinit(&trace);
}

TEST(a_trace_with_any_byte_changed_yields_sound_samples_or_an_error)
{
    size_t first_sample_end;
    sc_buffer trace = make_trace(true, 0, &first_sample_end);
    reading result = {0};
    uint64_t seed = 1;
    for (size_t round = 0; round < 20 * trace.count; round++) {
        char *byte = &trace.items[round % trace.count];
        char original = *byte;
        *byte = (char)next_random(&seed);
        sc_error_destroy(read_all(sc_buffer_span(&trace), &result));
        *byte = original;
    }
    sc_buffer_deinit(&result.text);
    sc_buffer_deinit(&trace);
}

TEST(another_version_of_traces_is_refused)
{
    assert_refused(SC_TRACE_MAGIC "\2\1", "version 258");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folded_suffixes_become_marks),
        cmocka_unit_test(folded_stacks_may_be_saved_by_any_editor),
        cmocka_unit_test(stray_folded_lines_are_reported_once),
        cmocka_unit_test(decimal_counts_are_rounded_to_a_unit_that_suits_their_total),
        cmocka_unit_test(folded_counts_must_fit),
        cmocka_unit_test(a_cut_folded_line_is_damage),
        cmocka_unit_test(other_text_is_not_folded_stacks),
        cmocka_unit_test(a_stack_longer_than_the_head_is_recognized),
        cmocka_unit_test(only_off_cpu_traces_are_put_in_order_of_time),
        cmocka_unit_test(a_symbol_that_the_trace_lacks_is_damage),
        cmocka_unit_test(a_trace_cut_anywhere_keeps_its_whole_samples),
        cmocka_unit_test(a_trace_with_any_byte_changed_yields_sound_samples_or_an_error),
        cmocka_unit_test(another_version_of_traces_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
