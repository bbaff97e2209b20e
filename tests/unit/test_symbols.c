// Symbol tables, kallsyms lists and ELF files.
#include "unit.h"

#include "base/file.h"
#include "binary/elf/plt.h"
#include "binary/elf/symbols.h"
#include "binary/kallsyms.h"

static sc_symbol_table *table_of(sc_precedence precedence, const sc_symbol *symbols, size_t count)
{
    sc_symbol_table *table = sc_symbol_table_create(precedence);
    for (size_t i = 0; i < count; i++)
        sc_symbol_table_add(table, symbols[i]);
    return sc_symbol_table_finish(table);
}

static const char *name_at(const sc_symbol_table *table, uint64_t vaddr)
{
    const sc_symbol *symbol = sc_symbol_table_find(table, vaddr);
    return symbol ? symbol->name : "none";
}

TEST(a_function_goes_on_after_what_is_nested_in_it)
{
    const sc_symbol symbols[] = {
        {0x100, 0x100, "outer"},
        {0x120, 0x10, "inner"},
        {0x150, 0x1000, "label_inside", .is_label = true},
        {0x300, 0x1000, "label", .is_label = true},
        {0x400, 0x20, "last_label", .is_label = true},
    };
    sc_symbol_table *table = table_of(SC_PREFER_LAST_ALIAS, symbols, SC_COUNT(symbols));
    assert_string_equal(name_at(table, 0xff), "none");
    assert_string_equal(name_at(table, 0x12f), "inner");
    assert_string_equal(name_at(table, 0x130), "outer");
    assert_string_equal(name_at(table, 0x160), "outer");
    assert_string_equal(name_at(table, 0x3ff), "label");
    assert_string_equal(name_at(table, 0x41f), "last_label");
    assert_string_equal(name_at(table, 0x420), "none");
    sc_symbol_table_destroy(table);
}

TEST(each_recorder_has_its_choice_of_alias)
{
    const sc_symbol symbols[] = {
        {1, 1, "__libc_malloc", .binding = SC_BINDING_GLOBAL},
        {1, 1, "malloc", .binding = SC_BINDING_GLOBAL},
        {1, 1, "hidden_malloc", .binding = SC_BINDING_LOCAL},
        {1, 1, "weak_malloc", .binding = SC_BINDING_WEAK},
    };
    sc_symbol_table *last = table_of(SC_PREFER_LAST_ALIAS, symbols, SC_COUNT(symbols));
    sc_symbol_table *public = table_of(SC_PREFER_PUBLIC_ALIAS, symbols, SC_COUNT(symbols));
    assert_string_equal(name_at(last, 1), "weak_malloc");
    assert_string_equal(name_at(public, 1), "malloc");
    sc_symbol_table_destroy(last);
    sc_symbol_table_destroy(public);
}

static size_t find_slowly(sc_precedence precedence, const sc_symbol *symbols, size_t count,
                          uint64_t vaddr)
{
    size_t best = count;
    for (size_t i = 0; i < count; i++) {
        bool prevails = best == count || precedence == SC_PREFER_NEWEST ||
                        symbols[i].vaddr >= symbols[best].vaddr;
        if (vaddr >= symbols[i].vaddr && vaddr - symbols[i].vaddr < symbols[i].size && prevails)
            best = i;
    }
    return best;
}

TEST(any_overlaps_resolve_as_a_linear_search_does)
{
    enum { COUNT = 60, SPAN = 300 };
    uint64_t seed = 1;
    for (unsigned round = 0; round < 200; round++) {
        sc_precedence precedence = round % 2 ? SC_PREFER_NEWEST : SC_PREFER_LAST_ALIAS;
        uint64_t scale = (uint64_t)1 << (next_random(&seed) % 54);
        sc_symbol symbols[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            symbols[i] = (sc_symbol){next_random(&seed) % SPAN * scale, 0, "any"};
            symbols[i].size = next_random(&seed) % 20 * scale;
        }
        sc_symbol_table *table = table_of(precedence, symbols, COUNT);
        for (uint64_t at = 0; at < SPAN + 30; at++) {
            const sc_symbol *found = sc_symbol_table_find(table, at * scale);
            assert_int_equal(found ? found->order : COUNT,
                             find_slowly(precedence, symbols, COUNT, at * scale));
        }
        sc_symbol_table_destroy(table);
    }
}

TEST(kallsyms_keeps_code_and_names_modules)
{
    sc_kallsyms kallsyms = sc_kallsyms_parse(sc_span_of("\xef\xbb\xbf"
                                                        "2000 t second \r\n"
                                                        "\n"
                                                        "1000 T first\r\n"
                                                        "1800 D data\n"
                                                        "1900 t $x.1\n"
                                                        "what is this\n"
                                                        "3000 W probe\t[wifi]"));
    assert_string_equal(name_at(kallsyms.table, 0x1fff), "first");
    assert_string_equal(name_at(kallsyms.table, 0x2000), "second");
    assert_string_equal(name_at(kallsyms.table, UINT64_MAX - 1), "probe [wifi]");
    assert_int_equal(kallsyms.first_bad_line, 6);
    assert_false(kallsyms.hides_addresses);
    sc_symbol_table_destroy(kallsyms.table);
}

TEST(kallsyms_of_zeros_is_hidden)
{
    sc_kallsyms kallsyms = sc_kallsyms_parse(sc_span_of("0000 T first\n0000 T second\n"));
    assert_null(kallsyms.table);
    assert_true(kallsyms.hides_addresses);
}

TEST(mapping_symbols_are_told_from_functions)
{
    const char *const mapping[] = {"$x", "$d.12", "__dl_$t", "$xrv64i2p1_m2p0"};
    const char *const other[] = {"x", "$", "$data", "$_0"};
    for (size_t i = 0; i < SC_COUNT(mapping); i++) {
        assert_true(sc_is_mapping_symbol(sc_span_of(mapping[i])));
        assert_false(sc_is_mapping_symbol(sc_span_of(other[i])));
    }
}

// Returns whether the bytes, which are some of this program's, still name `main` and a stub.
static bool names_own_code(sc_span bytes)
{
    sc_elf *elf = NULL;
    sc_error_destroy(sc_elf_open_bytes("program", bytes, &elf));
    if (!elf)
        return false;
    sc_symbol_table *functions = sc_elf_load_functions(elf, SC_PREFER_PUBLIC_ALIAS);
    sc_symbol_table *stubs = sc_plt_load(elf);
    bool names = sc_symbol_table_named(functions, sc_span_of("main")) &&
                 sc_symbol_table_named(stubs, sc_span_of("_cmocka_run_group_tests@plt"));
    sc_symbol_table_destroy(stubs);
    sc_symbol_table_destroy(functions);
    sc_elf_close(elf);
    return names;
}

TEST(a_cut_or_damaged_elf_file_is_survived)
{
    enum { HEADERS = 2500 };
    sc_buffer own = {0};
    assert_ok(sc_file_read("/proc/self/exe", &own));
    sc_span bytes = sc_buffer_span(&own);
    assert_true(names_own_code(bytes));
    for (size_t size = 0; size < HEADERS; size += 7)
        assert_false(names_own_code(sc_span_head(bytes, size)));

    uint64_t seed = 2;
    char *writable = own.items;
    for (unsigned round = 0; round < 300; round++) {
        size_t from_edge = next_random(&seed) % HEADERS;
        size_t at = round % 4 ? bytes.size - 1 - from_edge : from_edge;
        char intact = writable[at];
        writable[at] = (char)next_random(&seed);
        (void)names_own_code(bytes);
        writable[at] = intact;
    }
    sc_buffer_deinit(&own);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_function_goes_on_after_what_is_nested_in_it),
        cmocka_unit_test(each_recorder_has_its_choice_of_alias),
        cmocka_unit_test(any_overlaps_resolve_as_a_linear_search_does),
        cmocka_unit_test(kallsyms_keeps_code_and_names_modules),
        cmocka_unit_test(kallsyms_of_zeros_is_hidden),
        cmocka_unit_test(mapping_symbols_are_told_from_functions),
        cmocka_unit_test(a_cut_or_damaged_elf_file_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
