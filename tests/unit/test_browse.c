// The browser's state, keys and drawing, without a terminal.
#include "analysis/load.h"
#include "base/text_width.h"
#include "browse/draw.h"
#include "browse/keys.h"
#include "unit.h"

typedef struct {
    const char *path;
    sc_text_list paths;
    sc_options options;
    sc_source_options sources;
    sc_log log;
    sc_session *session;
    sc_subject subject;
    sc_browser browser;
} visit;

static void open_demo(visit *at, size_t sides)
{
    *at = (visit){SC_SOURCE_FOLDER "/examples/demo/perf.data", {&at->path, 1}};
    at->subject = (sc_subject){.paths = &at->paths, .sources = &at->sources};
    assert_ok(sc_session_create(&at->options, sc_rules_of_views(), &at->log, &at->session));
    for (size_t side = 0; side < sides; side++)
        assert_ok(sc_profile_load(at->session, &at->paths, (sc_profile_request){true, true},
                                  &at->subject.profiles[side]));
    sc_browser_init(&at->browser, &at->subject);
    at->browser.columns = 80;
    at->browser.rows = 24;
    sc_browser_finish(&at->browser);
}

static void close_demo(visit *at)
{
    sc_browser_deinit(&at->browser);
    for (sc_side side = 0; side < SC_SIDES; side++)
        sc_profile_destroy(at->subject.profiles[side]);
    sc_session_destroy(at->session);
}

static void type(sc_browser *browser, const char *keys)
{
    for (; *keys; keys++)
        sc_keys_press(browser, (sc_key){*keys});
    do {
        sc_browser_finish(browser);
        sc_keys_catch_up(browser);
    } while (browser->typed_ahead.count || (!browser->is_ready && !sc_browser_failure(browser)));
}

static uint64_t whole_of(const sc_browser *browser)
{
    return browser->place.lens->study.slices[SC_NOW].all.weight;
}

TEST(going_back_restores_the_view_the_cursor_and_the_samples)
{
    visit at;
    open_demo(&at, 1);
    sc_browser *browser = &at.browser;
    type(browser, "2ek");
    sc_place left = sc_place_copy(&browser->place);
    sc_branch *branch = sc_place_branch(&left);
    uint64_t whole = whole_of(browser);
    type(browser, "\rfj+cs");
    assert_int_equal(browser->place.view, SC_VIEW_FUNCTIONS);
    assert_in_range(whole_of(browser), sc_branch_weight(branch), whole - 1);
    type(browser, "\x7f\x7f");
    assert_int_equal(whole_of(browser), whole);
    assert_ptr_equal(sc_place_branch(&browser->place), branch);
    assert_int_equal(browser->place.scrolls[SC_VIEW_TREE].top, left.scrolls[SC_VIEW_TREE].top);
    assert_int_equal(browser->place.outlines[0].count, left.outlines[0].count);
    sc_place_deinit(&left);
    close_demo(&at);
}

TEST(a_range_of_time_keeps_what_its_buckets_showed)
{
    visit at;
    open_demo(&at, 1);
    const sc_u64_list *weights = &at.browser.sight.timeline.weights;
    uint64_t all = 0;
    for (size_t i = 0; i < weights->count; i++)
        all += weights->items[i];
    assert_int_equal(all, whole_of(&at.browser));
    uint64_t chosen = weights->items[2] + weights->items[3] + weights->items[4];
    type(&at.browser, "Tllll\rhh\r");
    assert_int_equal(whole_of(&at.browser), chosen);
    type(&at.browser, "u");
    assert_int_equal(whole_of(&at.browser), all);
    close_demo(&at);
}

static void assert_drawn_inside(const sc_browser *browser, sc_canvas *canvas)
{
    sc_draw(browser, canvas);
    for (size_t i = 0; i < canvas->runs.count; i++) {
        sc_run run = canvas->runs.items[i];
        size_t width = sc_text_width((sc_span){canvas->text.items + run.start, run.size});
        assert_in_range(run.column + width, 1, browser->layout.columns);
        assert_in_range(run.row, 0, browser->layout.status_row + 1);
    }
}

TEST(any_keys_at_any_size_draw_inside_the_screen)
{
    static const char keys[] =
        "1234567\t\r\r\r\x7f\x7f\x1bjjjkhll +-egGacsi/nNvy?tPdDEoTuuUUfxmrzOCR";
    uint64_t seed = 1;
    for (size_t sides = 1; sides <= SC_SIDES; sides++) {
        visit at;
        open_demo(&at, sides);
        sc_browser *browser = &at.browser;
        sc_canvas canvas = {.is_unicode = sides == 1};
        for (int i = 0; i < 3000; i++) {
            uint64_t roll = next_random(&seed) % 100;
            if (roll < 2) {
                browser->columns = next_random(&seed) % 200;
                browser->rows = next_random(&seed) % 60;
                sc_keys_catch_up(browser);
            }
            sc_key key = {keys[next_random(&seed) % (sizeof keys - 1)]};
            if (roll >= 85)
                key = (sc_key){SC_KEY_PRESS + (int)roll % 2, next_random(&seed) % 25,
                               next_random(&seed) % 90};
            sc_keys_press(browser, key);
            assert_drawn_inside(browser, &canvas);
            if (roll % 2)
                type(browser, "");
            assert_drawn_inside(browser, &canvas);
        }
        sc_canvas_deinit(&canvas);
        close_demo(&at);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(going_back_restores_the_view_the_cursor_and_the_samples),
        cmocka_unit_test(a_range_of_time_keeps_what_its_buckets_showed),
        cmocka_unit_test(any_keys_at_any_size_draw_inside_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
