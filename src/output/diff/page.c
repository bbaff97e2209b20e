// The page that compares two profiles: red for slower, blue for faster and grey for noise. A box is
// as wide as both sides together, so code that vanished is there too.
#include "output/flame/page.h"
#include "output/diff/diff.h"
#include "output/screen/cells.h"

static void add_side(sc_flame_heading *heading, const char *label, const sc_diff_side *side)
{
    char *files = sc_files_label(side->profile);
    sc_buffer_add_text(sc_flame_heading_add(heading, label), files);
    free(files);
}

void sc_diff_write_page(const sc_diff *diff, sc_writer *out)
{
    sc_flame flame = sc_flame_of_diff(diff);
    sc_flame_heading heading = {0};
    add_side(&heading, "Before", &diff->before);
    add_side(&heading, "After", &diff->after);
    sc_buffer_add_text(sc_flame_heading_add(&heading, "Event"),
                       flame.profile->events.items[flame.first_event].name->text);
    sc_flame_style style = {
        .title = "What changed", .min_percent = SC_FLAME_USUAL_MIN_PERCENT, .one_graph = true};
    sc_flame_page_write(&flame, &heading, &style, NULL, out);
    sc_flame_heading_deinit(&heading);
    sc_flame_deinit(&flame);
}
