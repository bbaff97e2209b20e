#include "output/flame/findings.h"

#include <inttypes.h>

enum { MOST_FUNCTIONS = 8, MOST_WAITS = 3 };

typedef struct {
    sc_json *json;
    const sc_flame *flame;
    const sc_summary *summary;
    const sc_map *places;
} listing;

static void add_threads(const listing *list, const sc_slice *slice)
{
    const sc_flame *flame = list->flame;
    bool *is_listed = sc_alloc_zeroed(flame->threads.count, sizeof *is_listed);
    sc_json_open(sc_json_key(list->json, "threads"), '[');
    for (size_t i = 0; i < slice->stacks.count; i++) {
        uint32_t thread =
            flame->thread_of_stack.items[slice->stacks.items[i] - flame->profile->stacks.items];
        if (!is_listed[thread])
            sc_json_unsigned(list->json, thread);
        is_listed[thread] = true;
    }
    sc_json_close(list->json, ']');
    free(is_listed);
}

// A topic is about one part of the time, in one group of threads or, with NULL, in all.
static void open_topic(const listing *list, const char *title, const sc_thread_group *group,
                       const sc_slice *part, bool is_self)
{
    sc_json *json = list->json;
    bool is_waiting = part == &list->summary->off_cpu;
    sc_buffer text = {0};
    sc_buffer_add_text(&text, title);
    if (group && group->first->name->size)
        sc_buffer_printf(&text, " in %s", group->first->name->text);
    if (group && group->thread_count > 1)
        sc_buffer_printf(&text, " (%" PRIu32 " threads)", group->thread_count);
    sc_json_open(json, '{');
    sc_json_string(sc_json_key(json, "title"), sc_buffer_span(&text));
    sc_buffer_deinit(&text);
    sc_json_text(sc_json_key(json, "base"),
                 is_waiting ? "all threads' waits" : "all threads' work");
    sc_json_unsigned(sc_json_key(json, "whole"), part->all.weight);
    sc_json_unsigned(sc_json_key(json, "part"), is_waiting);
    sc_json_bool(sc_json_key(json, "isSelf"), is_self);
    if (group)
        add_threads(list, is_waiting ? &group->off_cpu : &group->on_cpu);
    sc_json_open(sc_json_key(json, "findings"), '[');
}

static void close_topic(const listing *list)
{
    sc_json_close(list->json, ']');
    sc_json_close(list->json, '}');
}

static void add_finding(const listing *list, const sc_function *function, uint64_t weight,
                        uint32_t level)
{
    const uint32_t *place =
        function
            ? sc_map_find(list->places, (size_t)(function - list->flame->functions->list.items))
            : NULL;
    if (!place)
        return;
    sc_json_open(list->json, '{');
    sc_json_unsigned(sc_json_key(list->json, "routine"), *place);
    sc_json_unsigned(sc_json_key(list->json, "weight"), weight);
    sc_json_unsigned(sc_json_key(list->json, "level"), level);
    sc_json_close(list->json, '}');
}

static void add_subtrees(const listing *list)
{
    const sc_summary *summary = list->summary;
    const sc_subtree *subtrees = summary->subtrees.items;
    for (size_t i = 0; i < summary->subtrees.count;) {
        uint32_t thread = subtrees[i].thread;
        open_topic(list, "Heaviest subtrees", &summary->threads.items[thread], summary->work,
                   false);
        for (; i < summary->subtrees.count && subtrees[i].thread == thread; i++)
            add_finding(list, subtrees[i].function, subtrees[i].weight, subtrees[i].level);
        close_topic(list);
    }
}

static void add_app_functions(const listing *list)
{
    const sc_app_functions *own = &list->summary->app_functions;
    if (!own->count)
        return;
    open_topic(list, "The app's own functions", NULL, list->summary->work, false);
    for (size_t i = 0; i < SC_MIN(own->count, MOST_FUNCTIONS); i++)
        add_finding(list, own->items[i].cost.function, own->items[i].cost.total.weight, 0);
    close_topic(list);
}

static void add_hottest(const listing *list)
{
    const sc_cost_list *hottest = &list->summary->hottest;
    if (!hottest->count)
        return;
    open_topic(list, "Hottest functions, by self", NULL, list->summary->work, true);
    for (size_t i = 0; i < SC_MIN(hottest->count, MOST_FUNCTIONS); i++)
        add_finding(list, hottest->items[i].function, hottest->items[i].self.weight, 0);
    close_topic(list);
}

static void add_waits(const listing *list)
{
    const sc_summary *summary = list->summary;
    for (size_t i = 0; i < SC_MIN(summary->waits.list.count, MOST_WAITS); i++) {
        const sc_wait *wait = &summary->waits.list.items[i];
        open_topic(list, wait->is_idle ? "Idle" : "Waiting", &summary->threads.items[wait->thread],
                   &summary->off_cpu, false);
        add_finding(list, wait->function, wait->time.weight, 0);
        close_topic(list);
    }
}

void sc_flame_findings_add(sc_json *json, const sc_flame *flame, const sc_map *places)
{
    listing list = {json, flame, flame->summary, places};
    sc_json_open(json, '[');
    // A summary weighs samples, so its shares are not those of a graph that counts them.
    if (flame->summary && !flame->counts_samples) {
        add_subtrees(&list);
        add_app_functions(&list);
        add_hottest(&list);
        add_waits(&list);
    }
    sc_json_close(json, ']');
}
