// ProGuard and R8 mappings.
#include "unit.h"

#include "binary/proguard.h"

enum { LAST = 0, ALL = 1, SYNTHESIZED = 2 };

static void assert_renamed(const char *mapping, const char *from, unsigned how, const char *to)
{
    sc_proguard *proguard = sc_proguard_create();
    assert_ok(sc_proguard_add_text(proguard, sc_span_of(mapping)));
    sc_buffer out = {0};
    bool synthesized = false;
    bool renamed = sc_proguard_rename(proguard, sc_span_of(from), how & ALL, &out, &synthesized);
    assert_int_equal(renamed, to != NULL);
    assert_span(sc_buffer_span(&out), to ? to : "");
    assert_int_equal(synthesized, (how & SYNTHESIZED) != 0);
    sc_buffer_deinit(&out);
    sc_proguard_destroy(proguard);
}

TEST(classes_and_methods_get_their_names_back)
{
    const char *mapping = "com.Bar -> a.b:\n"
                          "    int count -> a\n"
                          "    3:9:void real(int,long):10:16 -> a\n"
                          "    void other() -> real\n"
                          "    void com.Bar.own() -> c\n"
                          "    void com.BarBaz.inlined() -> d\n";
    assert_renamed(mapping, "a.b.a", LAST, "com.Bar.real");
    assert_renamed(mapping, "a.b.real", LAST, "com.Bar.other");
    assert_renamed(mapping, "a.b.c", LAST, "com.Bar.own");
    assert_renamed(mapping, "a.b.d", LAST, "com.BarBaz.inlined");
    assert_renamed(mapping, "a.b.unlisted", LAST, "com.Bar.unlisted");
    assert_renamed(mapping, "a.c.a", LAST, NULL);
    assert_renamed(mapping, "a", LAST, NULL);
}

TEST(all_overloads_leave_out_repeats_and_inlined_calls)
{
    const char *mapping = "com.Bar -> a:\n"
                          "    1:2:int com.Util.max(int):5:6 -> a\n"
                          "    1:2:void draw():20 -> a\n"
                          "    3:3:void draw():21:21 -> a\n"
                          "    4:8:void hide(int):30:34 -> a\n"
                          "    9:9:void com.Moved.run():1:1 -> a\n"
                          "    void show(long) -> a\n";
    assert_renamed(mapping, "a.a", LAST, "com.Bar.show");
    assert_renamed(mapping, "a.a", ALL, "com.Bar.draw|hide|com.Moved.run|com.Bar.show");
}

TEST(a_comment_marks_the_line_before_it_as_synthesized)
{
#define MARK "      # {\"id\":\"com.android.tools.r8.synthesized\"}\n"
    const char *mapping = "# compiler: R8 -> 8\n"
                          "com.Outline -> a:\n"
                          "# {\"id\":\"sourceFile\",\"fileName\":\"R8$$SyntheticClass\"}\n" MARK
                          "    int field -> f\n" MARK "    void real() -> a\n"
                          "    void bridge(int) -> a\n" MARK "    1:2:void m():0:1 -> b\n" MARK
                          "      # {\"id\":\"com.android.tools.r8.outline\"}\n"
                          "    1:1:void com.Bar.body():7:7 -> c\n"
                          "    1:1:void run():0 -> c\n" MARK;
    assert_renamed(mapping, "a.unlisted", SYNTHESIZED, "com.Outline.unlisted");
    assert_renamed(mapping, "a.a", LAST, "com.Outline.real");
    assert_renamed(mapping, "a.b", SYNTHESIZED, "com.Outline.m");
    assert_renamed(mapping, "a.c", LAST, "com.Bar.body");
}

TEST(the_way_a_file_was_saved_makes_no_difference)
{
    const char *mapping = "\xef\xbb\xbf"
                          "com.Bar -> a:  \r\n\r\n\tvoid one() -> a \r\n void two() -> b";
    assert_renamed(mapping, "a.a", LAST, "com.Bar.one");
    assert_renamed(mapping, "a.b", LAST, "com.Bar.two");
}

TEST(a_line_that_makes_no_sense_is_named)
{
    sc_proguard *proguard = sc_proguard_create();
    assert_error(sc_proguard_add_text(proguard, sc_span_of("A -> a:\n#\n\nwords\n#\n")), "line 4:");
    assert_error(sc_proguard_add_text(proguard, sc_span_of(" void f() -> a\n")), "line 1:");
    assert_error(sc_proguard_add_text(proguard, sc_span_of("A -> a:\nB -> b\n")), "line 2:");
    assert_error(sc_proguard_add_file(proguard, "/no/mapping.txt"), "/no/mapping.txt");
    sc_proguard_destroy(proguard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes_and_methods_get_their_names_back),
        cmocka_unit_test(all_overloads_leave_out_repeats_and_inlined_calls),
        cmocka_unit_test(a_comment_marks_the_line_before_it_as_synthesized),
        cmocka_unit_test(the_way_a_file_was_saved_makes_no_difference),
        cmocka_unit_test(a_line_that_makes_no_sense_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
