// Dex images, perf maps and jitdumps.
#include "unit.h"

#include <inttypes.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "binary/dex.h"
#include "binary/jitdump.h"
#include "binary/perf_map.h"

static void print_code(void *context, const sc_named_code *code)
{
    sc_buffer_printf(context, "%" PRIx64 "+%" PRIx64 " %.*s\n", code->address, code->size,
                     SC_SPAN_ARGS(code->name));
}

typedef sc_error *parser(sc_span bytes, sc_named_code_sink sink);

static sc_error *parse_expecting(parser *parse, sc_span bytes, const char *expected)
{
    sc_buffer found = {0};
    sc_error *error = parse(bytes, (sc_named_code_sink){print_code, &found});
    assert_span(sc_buffer_span(&found), expected);
    sc_buffer_deinit(&found);
    return error;
}

// However the bytes are cut, what is found is the start of what the whole gives.
static void assert_cuts_invent_nothing(parser *parse, sc_span bytes, const char *whole)
{
    for (size_t size = 0; size < bytes.size; size++) {
        char *cut = sc_span_copy(sc_span_head(bytes, size));
        sc_buffer found = {0};
        sc_error_destroy(parse((sc_span){cut, size}, (sc_named_code_sink){print_code, &found}));
        assert_true(sc_span_starts_with(sc_span_of(whole), sc_buffer_text(&found)));
        sc_buffer_deinit(&found);
        free(cut);
    }
}

static void put(sc_buffer *out, size_t at, uint64_t value, size_t size)
{
    SC_EXTEND(out, at + size);
    memcpy(out->items + at, &value, size);
}

static void add(sc_buffer *out, uint64_t value, size_t size)
{
    put(out, out->count, value, size);
}

TEST(a_perf_map_keeps_its_good_lines)
{
    const char *text = "\xef\xbb\xbf"
                       "7f00 20 JS:*run a.js:1 \r\n\r\n0x10 0x8 stub\nnonsense\n"
                       "ffffffffffffffff 2 wraps\n50 1\n30 4 last";
    assert_error(parse_expecting(sc_perf_map_parse, sc_span_of(text),
                                 "7f00+20 JS:*run a.js:1\n10+8 stub\n30+4 last\n"),
                 "line 4:");
}

static void add_record(sc_buffer *dump, uint32_t type, uint64_t time, const uint64_t *words,
                       size_t size)
{
    add(dump, type, 4);
    add(dump, 16 + size, 4);
    add(dump, time, 8);
    sc_buffer_add_bytes(dump, words, size);
}

static sc_buffer make_jitdump(uint64_t flags)
{
    sc_buffer dump = {0};
    put(&dump, 0, 0x4a695444, 4);
    put(&dump, 8, 40, 4);
    put(&dump, 32, flags, 8);
    const uint64_t load[] = {0, 0x100, 0x100, 8, 7, 'f', 0x9090909090909090};
    const uint64_t debug_info[] = {0x100, 0};
    const uint64_t move[] = {0, 0x200, 0x100, 0x200, 8, 7};
    add_record(&dump, 2, 4, debug_info, sizeof debug_info);
    add_record(&dump, 0, 5, load, sizeof load);
    add_record(&dump, 1, 6, move, sizeof move);
    return dump;
}

static sc_error *parse_jitdump(sc_span bytes, sc_named_code_sink sink)
{
    sc_jit_codes codes = {0};
    sc_error *error = sc_jitdump_parse(bytes, &codes);
    for (size_t i = 0; i < codes.count; i++) {
        const sc_jit_code *code = &codes.items[i];
        char *label = sc_format("%.*s@%" PRIu64, SC_SPAN_ARGS(code->name), code->time_ns);
        sink.add(sink.context, &(sc_named_code){code->address, code->size, sc_span_of(label)});
        free(label);
    }
    SC_ARRAY_DEINIT(&codes);
    return error;
}

TEST(moved_code_keeps_its_name)
{
    const char *expected = "100+8 f@5\n200+8 f@6\n";
    sc_buffer dump = make_jitdump(0);
    assert_ok(parse_expecting(parse_jitdump, sc_buffer_span(&dump), expected));
    assert_cuts_invent_nothing(parse_jitdump, sc_buffer_span(&dump), expected);
    dump.count--;
    assert_error(parse_expecting(parse_jitdump, sc_buffer_span(&dump), "100+8 f@5\n"), "at 0x90");
    dump.items[0] = 'x';
    assert_error(parse_expecting(parse_jitdump, sc_buffer_span(&dump), ""), "not a");
    sc_buffer_deinit(&dump);
}

TEST(a_processor_counter_is_no_time)
{
    sc_buffer dump = make_jitdump(1);
    assert_ok(parse_expecting(parse_jitdump, sc_buffer_span(&dump), "100+8 f@0\n200+8 f@0\n"));
    sc_buffer_deinit(&dump);
}

enum { IMAGE_AT = 0x10, CLASS_DEF_AT = 0xc0 };

// One class with a field, the direct method <init>, and the virtual methods `none` and `run`.
static sc_buffer make_dex(bool is_compact)
{
    static const uint32_t tables[] = {4, 0x88, 1, 0x98, 0, 0, 1, 0x9c, 3, 0xa4, 1, CLASS_DEF_AT};
    static const char strings[] = "\7La/B$C;\0\6<init>\0\4none\0\3run";
    static const uint32_t string_offsets[] = {0, 9, 17, 23};
    const size_t data = is_compact ? 0x100 : 0; // What offsets count from.
    sc_buffer image = {0};
    SC_EXTEND(&image, 0x200);
    memcpy(image.items, is_compact ? "cdex001" : "dex\n035", 8);
    memcpy(image.items + 56, tables, sizeof tables);
    put(&image, 108, 0x100, 4);
    memcpy(image.items + 0x110, strings, sizeof strings);
    for (size_t i = 0; i < 4; i++)
        put(&image, 0x88 + 4 * i, 0x110 - data + string_offsets[i], 4);
    for (size_t i = 0; i < 3; i++)
        put(&image, 0xa4 + 8 * i + 4, i + 1, 4);
    put(&image, CLASS_DEF_AT + 24, 0x200 - data, 4);
    const uint64_t class_data[] = {1, 0, 1, 2, 0, 0,           0, 0, 0x140 - data,
                                   1, 0, 0, 1, 0, 0x160 - data};
    for (size_t i = 0; i < SC_COUNT(class_data); i++)
        sc_buffer_add_uleb(&image, class_data[i]);
    if (is_compact) {
        put(&image, 0x142, 3 << 5, 2);
        put(&image, 0x162, 1 << 5 | 1 << 4, 2); // One unit, and four more in the count before it.
        put(&image, 0x15e, 4, 2);
    } else {
        put(&image, 0x14c, 3, 4);
        put(&image, 0x16c, 5, 4);
    }

    sc_buffer container = {0};
    SC_EXTEND(&container, IMAGE_AT);
    sc_buffer_add(&container, sc_buffer_span(&image));
    sc_buffer_deinit(&image);
    return container;
}

static sc_error *parse_dex(sc_span container, sc_named_code_sink sink)
{
    sc_dex *dex;
    SC_TRY(sc_dex_open(container, IMAGE_AT, &dex));
    size_t count;
    const sc_dex_method *methods = sc_dex_all_methods(dex, &count);
    for (size_t i = 0; i < count; i++) {
        sc_buffer name = {0};
        sc_dex_add_name(dex, &methods[i], &name);
        sink.add(sink.context,
                 &(sc_named_code){methods[i].address, methods[i].size, sc_buffer_span(&name)});
        sc_buffer_deinit(&name);
    }
    sc_dex_close(dex);
    return NULL;
}

TEST(dex_methods_with_code_are_found)
{
    static const char *const expected[] = {"160+6 a.B$C.<init>\n180+a a.B$C.run\n",
                                           "154+6 a.B$C.<init>\n174+a a.B$C.run\n"};
    for (int is_compact = 0; is_compact < 2; is_compact++) {
        sc_buffer dex = make_dex(is_compact);
        assert_ok(parse_expecting(parse_dex, sc_buffer_span(&dex), expected[is_compact]));
        assert_cuts_invent_nothing(parse_dex, sc_buffer_span(&dex), expected[is_compact]);
        sc_buffer_deinit(&dex);
    }
}

TEST(dex_classes_cannot_share_their_members)
{
    sc_buffer dex = make_dex(false);
    put(&dex, IMAGE_AT + 96, 2, 4);
    put(&dex, IMAGE_AT + CLASS_DEF_AT + 32 + 24, 0x200, 4);
    assert_error(parse_expecting(parse_dex, sc_buffer_span(&dex), ""), "image at 0x10 is damaged");
    sc_buffer_deinit(&dex);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_perf_map_keeps_its_good_lines),
        cmocka_unit_test(moved_code_keeps_its_name),
        cmocka_unit_test(a_processor_counter_is_no_time),
        cmocka_unit_test(dex_methods_with_code_are_found),
        cmocka_unit_test(dex_classes_cannot_share_their_members),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
