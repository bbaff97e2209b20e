// The protobuf wire format: known bytes, and round trips.
#include "base/protobuf.h"
#include "unit.h"

TEST(fields_have_their_published_encoding)
{
    sc_buffer out = {0};
    sc_proto_add_number(&out, 1, 150);
    sc_proto_add_string(&out, 2, sc_span_of("caf\xe9"));
    assert_span(sc_buffer_span(&out), "\x08\x96\x01\x12\x06"
                                      "caf\xef\xbf\xbd");
    sc_buffer_deinit(&out);
}

TEST(nested_messages_survive_each_length_of_their_size)
{
    static const size_t sizes[] = {0, 1, 125, 126, 127, 128, 16381, 16383, 16384, 1 << 21};
    for (size_t i = 0; i < SC_COUNT(sizes); i++) {
        sc_buffer out = {0};
        size_t outer = sc_proto_begin(&out, 3);
        size_t inner = sc_proto_begin(&out, 1000);
        sc_buffer_repeat(&out, 'x', sizes[i]);
        sc_proto_end(&out, inner);
        sc_proto_end(&out, outer);
        sc_proto_add_number(&out, 4, UINT64_MAX);

        sc_cursor message = sc_cursor_of(sc_buffer_span(&out));
        sc_proto_field field;
        assert_true(sc_proto_next(&message, &field));
        sc_cursor nested = sc_cursor_of(field.bytes);
        assert_true(sc_proto_next(&nested, &field));
        assert_int_equal(field.number, 1000);
        assert_int_equal(field.bytes.size, sizes[i]);
        assert_int_equal(nested.left, 0);
        assert_true(sc_proto_next(&message, &field));
        assert_int_equal(field.value, UINT64_MAX);
        assert_false(sc_proto_next(&message, &field) || message.overran);
        sc_buffer_deinit(&out);
    }
}

TEST(malformed_fields_overrun)
{
    static const char *const messages[] = {"\x08",     "\x08\x80", "\x12\x05xx", "\x0b",
                                           "\x09xxxx", "\x0dxx",   "\x02\x01x"};
    for (size_t i = 0; i < SC_COUNT(messages); i++) {
        sc_cursor message = sc_cursor_of(sc_span_of(messages[i]));
        sc_proto_field field;
        assert_false(sc_proto_next(&message, &field));
        assert_true(message.overran);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_have_their_published_encoding),
        cmocka_unit_test(nested_messages_survive_each_length_of_their_size),
        cmocka_unit_test(malformed_fields_overrun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
