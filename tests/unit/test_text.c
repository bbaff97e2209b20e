// Bytes and text: spans, cursors, buffers, typed lines, UTF-8 and regular expressions.
#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <wchar.h>

#include "base/arch.h"
#include "base/buffer.h"
#include "base/build_id.h"
#include "base/cursor.h"
#include "base/lines.h"
#include "base/regex.h"
#include "base/text_width.h"
#include "base/utf8.h"
#include "unit.h"

#define BYTES(literal) ((sc_span){literal, sizeof(literal) - 1})

// Of any length, so that every size of an encoding is met.
static uint64_t random_number(uint64_t *seed)
{
    uint64_t value = next_random(seed);
    return value >> next_random(seed) % 64;
}

TEST(spans_are_split_and_trimmed)
{
    sc_span before = {0}, after = {0};
    assert_true(sc_span_split(BYTES("a.apk!/lib!/x"), "!/", &before, &after));
    assert_span(before, "a.apk");
    assert_span(after, "lib!/x");
    assert_false(sc_span_split_last(BYTES("plain"), '.', &before, &after));
    assert_span(before, "a.apk");
    assert_true(sc_span_split_last(BYTES("a.B.c"), '.', &before, &after));
    assert_span(before, "a.B");

    sc_span rest = BYTES("a,,b");
    assert_span(sc_span_next_field(&rest, ','), "a");
    assert_span(sc_span_next_field(&rest, ','), "");
    assert_span(sc_span_next_field(&rest, ','), "b");
    rest = BYTES(" one\t two ");
    assert_span(sc_span_next_word(&rest), "one");
    assert_span(sc_span_next_word(&rest), "two");
    assert_span(sc_span_next_word(&rest), "");

    assert_span(sc_span_trim(BYTES(" \t a b \r\n")), "a b");
    assert_span(sc_span_until_nul(BYTES("ab\0c")), "ab");
    assert_span(sc_span_base_name(BYTES("/a/b\\c.so")), "c.so");
    assert_false(sc_span_ends_with(BYTES("o"), ".so"));
    assert_false(sc_span_contains((sc_span){0}, "x"));
}

TEST(spans_order_by_unsigned_bytes)
{
    assert_true(sc_span_compare(BYTES("z"), BYTES("\xc3")) < 0);
    assert_true(sc_span_compare(BYTES("ab"), BYTES("a")) > 0);
    assert_int_equal(sc_span_compare((sc_span){0}, BYTES("")), 0);
}

TEST(only_whole_numbers_that_fit_are_parsed)
{
    uint64_t value = 0;
    assert_true(sc_span_parse_u64(BYTES("010"), &value));
    assert_int_equal(value, 10);
    assert_true(sc_span_parse_u64(BYTES("18446744073709551615"), &value));
    assert_int_equal(value, UINT64_MAX);
    assert_true(sc_span_parse_u64(BYTES("0xfF"), &value));
    assert_int_equal(value, 255);
    const char *bad[] = {"", "0x", "-1", "1 ", "1f", "18446744073709551616", "0x10000000000000000"};
    for (size_t i = 0; i < SC_COUNT(bad); i++)
        assert_false(sc_span_parse_u64(sc_span_of(bad[i]), &value));
    assert_int_equal(value, 255);
}

TEST(numbers_print_as_printf_does_and_parse_back)
{
    uint64_t seed = 1;
    sc_buffer text = {0};
    for (int i = 0; i < 5000; i++) {
        uint64_t value = i ? random_number(&seed) : (uint64_t)1 << 63, parsed = 0;
        char expected[100];
        snprintf(expected, sizeof expected, "%" PRIu64 " %" PRId64 " %06" PRIu64 " %" PRIx64, value,
                 (int64_t)(0 - value), value, value);
        text.count = 0;
        sc_buffer_add_decimal(&text, value);
        sc_buffer_add_char(&text, ' ');
        sc_buffer_add_signed(&text, (int64_t)(0 - value));
        sc_buffer_add_char(&text, ' ');
        sc_buffer_add_padded(&text, value, 6);
        sc_buffer_add_char(&text, ' ');
        sc_buffer_add_hex(&text, value);
        assert_string_equal(sc_buffer_text(&text), expected);
        assert_true(sc_span_parse_hex(sc_span_of(strrchr(expected, ' ') + 1), &parsed));
        assert_int_equal(parsed, value);
    }
    sc_buffer_deinit(&text);
}

TEST(printf_grows_the_buffer)
{
    sc_buffer text = {0};
    sc_buffer_printf(&text, "%5000s|", "end");
    assert_int_equal(text.count, 5001);
    assert_true(sc_span_ends_with(sc_buffer_span(&text), " end|"));
    sc_buffer_deinit(&text);
}

TEST(an_overrun_is_sticky)
{
    sc_cursor cursor = sc_cursor_of(BYTES("\1\2\3\4\5\6"));
    assert_int_equal(sc_cursor_u8(&cursor), 1);
    assert_int_equal(sc_cursor_u16(&cursor), 0x302);
    assert_false(cursor.overran);
    assert_int_equal(sc_cursor_u32(&cursor), 0);
    assert_int_equal(sc_cursor_u8(&cursor), 0);
    assert_true(cursor.overran);

    cursor = sc_cursor_of(BYTES("12345678"));
    sc_cursor_items(&cursor, ((uint64_t)1 << 61) + 1, 8); // The product wraps to 8.
    assert_true(cursor.overran);

    cursor = sc_cursor_of(BYTES("ok\0cut"));
    assert_span(sc_cursor_cstring(&cursor), "ok");
    assert_span(sc_cursor_cstring(&cursor), "");
    assert_true(cursor.overran);
}

TEST(leb128_reads_back_and_notices_a_cut)
{
    uint64_t seed = 2;
    sc_buffer bytes = {0};
    for (int i = 0; i < 5000; i++) {
        uint64_t value = random_number(&seed);
        bytes.count = 0;
        sc_buffer_add_uleb(&bytes, value);
        sc_cursor cursor = sc_cursor_of(sc_buffer_span(&bytes));
        assert_int_equal(sc_cursor_uleb(&cursor), value);
        assert_true(cursor.left == 0 && !cursor.overran);
        cursor = sc_cursor_of((sc_span){bytes.items, bytes.count - 1});
        assert_int_equal(sc_cursor_uleb(&cursor), 0);
        assert_true(cursor.overran);
    }
    sc_buffer_deinit(&bytes);

    sc_cursor cursor = sc_cursor_of(BYTES("\x7e\x80\x7f\xff\x00"));
    assert_int_equal(sc_cursor_sleb(&cursor), -2);
    assert_int_equal(sc_cursor_sleb(&cursor), -128);
    assert_int_equal(sc_cursor_sleb(&cursor), 127);
}

TEST(typed_lines_lose_their_clutter_but_keep_their_numbers)
{
    sc_lines lines = sc_lines_of(BYTES("\xef\xbb\xbfone \r\n\r\n \t\n  two words"));
    sc_span line;
    assert_true(sc_lines_next(&lines, &line));
    assert_span(line, "one");
    assert_true(sc_lines_next(&lines, &line));
    assert_span(line, "two words");
    assert_int_equal(lines.number, 4);
    assert_false(sc_lines_next(&lines, &line));
}

TEST(utf8_is_judged_as_the_c_library_judges_it)
{
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    const unsigned char edges[] = {0x41, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1,
                                   0xc2, 0xdf, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xf5, 0xff};
    uint64_t seed = 3;
    for (int i = 0; i < 50000; i++) {
        char bytes[4];
        size_t size = 1 + next_random(&seed) % sizeof bytes;
        for (size_t at = 0; at < size; at++)
            bytes[at] = (char)edges[next_random(&seed) % SC_COUNT(edges)];
        wchar_t character = 0;
        size_t expected = mbrtowc(&character, bytes, size, &(mbstate_t){0});
        if (expected > size || character > 0x10ffff)
            expected = 0;
        assert_int_equal(sc_utf8_character_size((sc_span){bytes, size}), expected);
    }

    sc_buffer text = {0};
    sc_utf8_add(&text, BYTES("caf\xc3\xa9 \xe2\x82"));
    assert_string_equal(sc_buffer_text(&text), "caf\u00e9 \ufffd\ufffd");
    sc_buffer_deinit(&text);
}

TEST(text_is_measured_and_cut_in_columns)
{
    assert_int_equal(sc_text_width(BYTES("a\xff\t")), 3);
    assert_int_equal(sc_text_width(sc_span_of("\u4e16\u754c\U0001f525")), 6);
    assert_int_equal(sc_text_width(sc_span_of("\uff71\ufffd")), 2); // Narrow, though high.
    assert_int_equal(sc_text_width(sc_span_of("\u231a")), 2);       // Wide, though low.

    sc_span text = sc_span_of("e\u0301\u4e16z");
    assert_int_equal(sc_text_width(text), 4);
    assert_int_equal(sc_text_head(text, 2).size, strlen("e\u0301"));
    assert_int_equal(sc_text_head(text, 4).size, text.size);
    assert_string_equal(sc_text_tail(text, 2).data, "z");
    assert_string_equal(sc_text_tail(text, 3).data, "\u4e16z");
}

static sc_error *add_pattern(sc_regex_list *list, const char *pattern, sc_match_extent extent)
{
    return sc_regex_list_add(list, &(sc_text_list){&pattern, 1, 1}, extent);
}

TEST(the_first_matching_expression_is_named)
{
    sc_regex_list list = {0};
    assert_ok(add_pattern(&list, "pool|pool-\\d+", SC_MATCH_WHOLE));
    assert_ok(add_pattern(&list, "ool$", SC_MATCH_ANYWHERE));
    assert_error(add_pattern(&list, "f(", SC_MATCH_ANYWHERE), "'f(' is not a regular expression");
    assert_string_equal(sc_regex_list_match(&list, BYTES("pool-12")), "pool|pool-\\d+");
    assert_string_equal(sc_regex_list_match(&list, BYTES("\xff pool")), "ool$");
    assert_null(sc_regex_list_match(&list, BYTES("pool\n")));
    assert_ok(sc_regex_list_check(&list));
    sc_regex_list_deinit(&list);
}

TEST(an_expression_that_explodes_is_an_error_and_not_a_mismatch)
{
    sc_regex_list list = {0};
    assert_ok(add_pattern(&list, "(a+)+$", SC_MATCH_ANYWHERE));
    assert_null(sc_regex_list_match(&list, BYTES("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!")));
    assert_error(sc_regex_list_check(&list), "(a+)+$");
    sc_regex_list_deinit(&list);
}

TEST(build_ids_are_padded_or_cut_to_twenty_bytes)
{
    sc_build_id short_id = sc_build_id_of(BYTES("\xab\x01"));
    assert_string_equal(sc_build_id_format(&short_id).hex,
                        "ab01000000000000000000000000000000000000");
    sc_build_id a = sc_build_id_of(BYTES("01234567890123456789 and more"));
    sc_build_id b = sc_build_id_of(BYTES("01234567890123456789"));
    assert_true(sc_build_id_equal(&a, &b));
    assert_false(sc_build_id_equal(&a, &short_id));
    assert_false(sc_build_id_is_set(&(sc_build_id){0}));
}

TEST(machine_names_give_architectures)
{
    const char *cases[][2] = {{"i686", "x86"},      {"x86_64", "x86_64"}, {"aarch64", "arm64"},
                              {"armv8l", "arm64"},  {"armv7l", "arm"},    {"riscv64", "riscv64"},
                              {"s390x", "unknown"}, {"", "unknown"}};
    for (size_t i = 0; i < SC_COUNT(cases); i++)
        assert_string_equal(sc_arch_name(sc_arch_of_machine(sc_span_of(cases[i][0]))), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spans_are_split_and_trimmed),
        cmocka_unit_test(spans_order_by_unsigned_bytes),
        cmocka_unit_test(only_whole_numbers_that_fit_are_parsed),
        cmocka_unit_test(numbers_print_as_printf_does_and_parse_back),
        cmocka_unit_test(printf_grows_the_buffer),
        cmocka_unit_test(an_overrun_is_sticky),
        cmocka_unit_test(leb128_reads_back_and_notices_a_cut),
        cmocka_unit_test(typed_lines_lose_their_clutter_but_keep_their_numbers),
        cmocka_unit_test(utf8_is_judged_as_the_c_library_judges_it),
        cmocka_unit_test(text_is_measured_and_cut_in_columns),
        cmocka_unit_test(the_first_matching_expression_is_named),
        cmocka_unit_test(an_expression_that_explodes_is_an_error_and_not_a_mismatch),
        cmocka_unit_test(build_ids_are_padded_or_cut_to_twenty_bytes),
        cmocka_unit_test(machine_names_give_architectures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
