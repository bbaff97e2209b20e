// The page that compares two profiles: red for slower, blue for faster and grey for noise. A box is
// as wide as both sides together, so code that vanished is there too.
#include "output/flame/page.h"
#include "output/diff/diff.h"
#include "output/diff/verdict.h"
#include "output/screen/cells.h"
#include "output/summary/wording.h"

static void add_side(sc_flame_heading *heading, const char *label, const sc_diff_side *side)
{
    char *files = sc_files_label(side->profile);
    sc_buffer_add_text(sc_flame_heading_add(heading, label), files);
    free(files);
}

static void add_result(sc_flame_heading *heading, const sc_diff *diff)
{
    sc_buffer *result = sc_flame_heading_add_notice(heading, "result");
    sc_buffer_printf(result, "%s: ", sc_diff_headline(diff));
    sc_diff_add_reason(diff, false, result);
    sc_buffer_add_char(result, '.');
    sc_diff_add_limits(diff, result);
    if (diff->is_normalized)
        sc_buffer_add_text(sc_flame_heading_add_notice(heading, "caveat"),
                           "With --normalize, each cost is a share of its own side, and a change "
                           "is in percentage points (pt).");
}

// Whoever gets the page does not see the command's warnings.
static void add_caveats(sc_flame_heading *heading, const char *label, const sc_diff_side *side)
{
    sc_caveat_list caveats = sc_caveats_glance(side->profile, side->event);
    for (size_t i = 0; i < caveats.count; i++) {
        sc_buffer *notice = sc_flame_heading_add_notice(heading, "caveat");
        sc_buffer_printf(notice, "%s: ", label);
        sc_wording_add_problem(notice, caveats.items[i]);
    }
    SC_ARRAY_DEINIT(&caveats);
}

void sc_diff_write_page(const sc_diff *diff, const sc_spelled_options *options, sc_writer *out)
{
    sc_flame flame = sc_flame_of_diff(diff);
    sc_flame_heading heading = {0};
    add_side(&heading, "Before", &diff->before);
    add_side(&heading, "After", &diff->after);
    sc_buffer_add_text(sc_flame_heading_add(&heading, "Event"),
                       flame.profile->events.items[flame.first_event].name->text);
    sc_flame_heading_add_filters(&heading, options);
    add_result(&heading, diff);
    add_caveats(&heading, "Before", &diff->before);
    add_caveats(&heading, "After", &diff->after);
    sc_flame_style style = {
        .title = "What changed", .min_percent = SC_FLAME_USUAL_MIN_PERCENT, .one_graph = true};
    sc_flame_data data = sc_flame_data_of(&flame);
    sc_flame_page_write(&flame, &data, &heading, &style, NULL, out);
    sc_flame_data_deinit(&data);
    sc_flame_heading_deinit(&heading);
    sc_flame_deinit(&flame);
}
