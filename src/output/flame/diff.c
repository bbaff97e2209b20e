#include "output/flame/diff.h"

#include "output/flame/page.h"

static void add_side(sc_flame *flame, const sc_flame_side *side, uint32_t part)
{
    flame->scales[part] = side->scale;
    for (size_t i = 0; i < side->profile->stacks.count; i++) {
        const sc_stack *stack = &side->profile->stacks.items[i];
        if (stack->event != side->event)
            continue;
        sc_thread thread = {.name = stack->thread->name}; // Ids differ from run to run.
        uint32_t node = sc_flame_add_stack(flame, &thread, stack);
        SC_PUSH(&flame->samples,
                (sc_flame_sample){.weight = stack->weight, .node = node, .part = part});
    }
}

void sc_flame_diff_write(const sc_flame_diff *diff, sc_writer *out)
{
    const sc_profile *after = diff->after.profile;
    const sc_event *event = &after->events.items[diff->after.event];
    sc_flame flame;
    sc_flame_init(&flame, after->session->frames, diff->matcher);
    flame.is_comparison = true;
    SC_PUSH(&flame.events, (sc_flame_event){event->name->text, sc_flame_unit_of(after, event)});
    add_side(&flame, &diff->before, 0);
    add_side(&flame, &diff->after, 1);

    sc_flame_heading heading = {0};
    sc_buffer_add_text(sc_flame_heading_add(&heading, "Before"), diff->before.name);
    sc_buffer_add_text(sc_flame_heading_add(&heading, "After"), diff->after.name);
    sc_buffer_add_text(sc_flame_heading_add(&heading, "Event"), event->name->text);
    sc_flame_style style = {
        .title = "What changed", .min_percent = SC_FLAME_USUAL_MIN_PERCENT, .one_graph = true};
    sc_flame_page_write(&flame, &heading, &style, (sc_span){0}, out);
    sc_flame_heading_deinit(&heading);
    sc_flame_deinit(&flame);
}
