// Running programs, and passing words through a shell unharmed.
#include "base/subprocess.h"
#include "base/words.h"
#include "unit.h"

TEST(both_streams_and_the_status_are_collected)
{
    sc_subprocess process;
    const char *script = "head -c 300000 /dev/zero >&2; head -c 200000 /dev/zero; cat; exit 5";
    assert_ok(sc_subprocess_run(SC_ARGV("sh", "-c", script), 0, &process));
    assert_int_equal(process.errors.count, 300000);
    assert_int_equal(process.output.count, 200000);
    assert_int_equal(process.status, 5);
    sc_subprocess_deinit(&process);
}

TEST(a_signal_is_a_status_and_a_complaint_is_one_line)
{
    sc_subprocess process;
    const char *script = "printf 'one\\n  two\\n' >&2; kill -9 $$";
    assert_ok(sc_subprocess_run(SC_ARGV("sh", "-c", script), 0, &process));
    assert_int_equal(process.status, 128 + 9);
    char *complaint = sc_subprocess_complaint(&process);
    assert_string_equal(complaint, "one two");
    free(complaint);
    sc_subprocess_deinit(&process);
}

TEST(a_complaint_that_ends_in_a_long_word_is_not_empty)
{
    sc_subprocess process = {0};
    sc_buffer_repeat(&process.errors, 'x', 1000);
    char *complaint = sc_subprocess_complaint(&process);
    assert_true(sc_span_starts_with(sc_span_of(complaint), "xxx"));
    free(complaint);
    sc_subprocess_deinit(&process);
}

TEST(a_missing_program_is_an_error)
{
    assert_null(sc_subprocess_find("no such program"));
#ifndef SC_UNDER_QEMU // Its vfork is a fork, so posix_spawn never learns that exec failed.
    sc_subprocess process;
    assert_error(sc_subprocess_run(SC_ARGV("no such program"), 0, &process), "cannot run");
#endif
}

static void add_random_word(sc_words *words, uint64_t *seed)
{
    static const char alphabet[] = "a =\t\n'\"\\$`*?;&|<>(){}[]~#!%\xff";
    char word[8] = {0};
    for (uint64_t size = next_random(seed) % sizeof word; size-- > 0;)
        word[size] = alphabet[next_random(seed) % (sizeof alphabet - 1)];
    sc_words_add(words, SC_ARGV(word));
}

TEST(quoted_words_come_back_from_a_shell_and_from_splitting)
{
    uint64_t seed = 1;
    sc_words words = {0};
    sc_words_add(&words, SC_ARGV("printf", "%s\\0"));
    for (int i = 0; i < 2000; i++)
        add_random_word(&words, &seed);
    sc_buffer line = {0};
    sc_words_quote(&line, sc_words_argv(&words));

    sc_words split = {0};
    assert_ok(sc_words_add_line(&split, sc_buffer_text(&line)));
    assert_int_equal(split.list.count, words.list.count);
    sc_subprocess shell;
    assert_ok(sc_subprocess_run(SC_ARGV("sh", "-c", sc_buffer_text(&line)), 0, &shell));
    sc_span printed = sc_buffer_span(&shell.output);
    for (size_t i = 2; i < words.list.count; i++) {
        assert_string_equal(split.list.items[i], words.list.items[i]);
        assert_span(sc_span_next_field(&printed, '\0'), words.list.items[i]);
    }
    sc_subprocess_deinit(&shell);
    sc_words_deinit(&split);
    sc_buffer_deinit(&line);
    sc_words_deinit(&words);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_streams_and_the_status_are_collected),
        cmocka_unit_test(a_signal_is_a_status_and_a_complaint_is_one_line),
        cmocka_unit_test(a_complaint_that_ends_in_a_long_word_is_not_empty),
        cmocka_unit_test(a_missing_program_is_an_error),
        cmocka_unit_test(quoted_words_come_back_from_a_shell_and_from_splitting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
