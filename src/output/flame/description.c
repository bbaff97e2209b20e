#include "output/flame/description.h"

#include "output/flame/colors.h"
#include "output/flame/findings.h"
#include "output/flame/sources.h"

static void describe_style(sc_json *json, const sc_flame_style *style)
{
    static const char *const schemes[] = {"kind", "hot", "dso", "legacy"};
    sc_json_open(sc_json_key(json, "style"), '{');
    sc_json_text(sc_json_key(json, "colors"), schemes[style->colors]);
    sc_json_unsigned(sc_json_key(json, "width"), style->width);
    sc_json_unsigned(sc_json_key(json, "maxDepth"), style->max_depth);
    sc_json_double(sc_json_key(json, "minPercent"), style->min_percent);
    sc_json_bool(sc_json_key(json, "oneGraph"), style->one_graph);
    sc_json_bool(sc_json_key(json, "mainThreadFirst"), style->main_thread_first);
    sc_json_close(json, '}');
}

static void describe_events(sc_json *json, const sc_flame *flame)
{
    static const char *const units[] = {"event", "sample", "ns"};
    bool is_share = flame->diff && flame->diff->is_normalized;
    sc_json_open(sc_json_key(json, "events"), '[');
    for (uint32_t i = 0; i < flame->profile->events.count; i++) {
        sc_json_open(json, '{');
        sc_json_text(sc_json_key(json, "name"), flame->profile->events.items[i].name->text);
        sc_json_text(sc_json_key(json, "unit"),
                     is_share ? "share" : units[sc_flame_unit_of(flame, i)]);
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
    sc_json_unsigned(sc_json_key(json, "firstEvent"), flame->first_event);
}

static void describe_threads(sc_json *json, const sc_flame *flame)
{
    sc_json_open(sc_json_key(json, "threads"), '[');
    for (size_t i = 0; i < flame->threads.count; i++) {
        const sc_thread *thread = &flame->threads.items[i];
        sc_json_open(json, '{');
        sc_json_string(sc_json_key(json, "name"), sc_name_span(thread->name));
        sc_json_signed(sc_json_key(json, "pid"), (int32_t)thread->pid);
        sc_json_signed(sc_json_key(json, "tid"), (int32_t)thread->tid);
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
}

static void describe_judgement(sc_json *json, const sc_diff *diff, sc_change change)
{
    static const char *const trends[] = {"faster", "noise", "slower"};
    sc_json_open(json, '[');
    sc_json_text(json, change.verdict == SC_VERDICT_MOVED
                           ? "moved"
                           : trends[sc_verdict_direction(change.verdict) + 1]);
    sc_json_double(json, change.margin * (diff->is_normalized ? 100 : 1));
    sc_json_close(json, ']');
}

// By function, a comparison's row plus one, or 0. To be freed.
static uint32_t *rows_of(const sc_flame *flame)
{
    uint32_t *rows = sc_alloc_zeroed(flame->functions->list.count, sizeof *rows);
    for (uint32_t i = 0; flame->diff && i < flame->diff->rows.count; i++)
        rows[flame->diff->rows.items[i].function - flame->functions->list.items] = i + 1;
    return rows;
}

static void describe_libraries(sc_json *json, const sc_keys *libraries)
{
    sc_json_open(sc_json_key(json, "libraries"), '[');
    for (size_t i = 0; i < libraries->list.count; i++) {
        sc_json_open(json, '[');
        sc_json_string(json, libraries->list.items[i]);
        sc_json_text(json, sc_flame_library_color(libraries->list.items[i]).text);
        sc_json_close(json, ']');
    }
    sc_json_close(json, ']');
}

// Each is a list, whose members web/src/decode.js names. A label that is the name is left empty.
static void describe_functions(sc_json *json, const sc_flame *flame, const sc_u32_list *numbers)
{
    sc_keys libraries = {0};
    uint32_t *rows = rows_of(flame);
    sc_json_open(sc_json_key(json, "functions"), '[');
    for (size_t i = 0; i < numbers->count; i++) {
        const sc_function *function = &flame->functions->list.items[numbers->items[i]];
        const sc_name *library = flame->diff ? function->library : function->path;
        sc_json_open(json, '[');
        sc_json_string(json, sc_name_span(function->name));
        sc_json_text(json,
                     function->short_name == function->name ? "" : function->short_name->text);
        sc_json_unsigned(json, sc_keys_number(&libraries, library->text, library->size));
        sc_json_unsigned(json, sc_flame_shade_of(function));
        sc_json_unsigned(json, !function->is_named);
        if (flame->diff && rows[numbers->items[i]]) {
            const sc_diff_row *row = &flame->diff->rows.items[rows[numbers->items[i]] - 1];
            describe_judgement(json, flame->diff, row->self);
            describe_judgement(json, flame->diff, row->total);
        }
        sc_json_close(json, ']');
    }
    sc_json_close(json, ']');
    describe_libraries(json, &libraries);
    free(rows);
    sc_keys_deinit(&libraries);
}

static void describe_command(sc_json *json, const sc_flame_command *command)
{
    sc_json_open(sc_json_key(json, "inputs"), '[');
    for (size_t i = 0; i < command->inputs.count; i++)
        sc_json_text(json, command->inputs.items[i]);
    sc_json_close(json, ']');
    sc_json_open(sc_json_key(json, "options"), '[');
    for (size_t i = 0; i < command->options.count; i++) {
        sc_json_open(json, '[');
        sc_json_text(json, command->options.items[i].flag);
        if (command->options.items[i].value)
            sc_json_text(json, command->options.items[i].value);
        sc_json_close(json, ']');
    }
    sc_json_close(json, ']');
}

// What makes a side's weights the mean of its runs, or per cent of its whole.
static void describe_scales(sc_json *json, const sc_diff *diff)
{
    const sc_diff_side *sides[] = {&diff->before, &diff->after};
    sc_json_open(sc_json_key(json, "scales"), '[');
    for (size_t i = 0; i < SC_COUNT(sides); i++)
        sc_json_double(json, diff->is_normalized ? sc_share(100, sides[i]->all.weight)
                                                 : sc_share(1, sides[i]->profile->inputs.count));
    sc_json_close(json, ']');
}

void sc_flame_describe(const sc_flame *flame, const sc_flame_style *style,
                       const sc_flame_contents *contents, const sc_listings *sources,
                       sc_buffer *out)
{
    sc_json json = {out};
    sc_json_open(&json, '{');
    describe_style(&json, style);
    sc_flame_describe_palette(sc_json_key(&json, "palette"));
    describe_command(&json, &flame->command);
    describe_events(&json, flame);
    describe_threads(&json, flame);
    describe_functions(&json, flame, &contents->functions);
    sc_json_unsigned(sc_json_key(&json, "nodeCount"), contents->node_count);
    sc_json_unsigned(sc_json_key(&json, "sampleCount"), contents->sample_count);
    sc_json_unsigned(sc_json_key(&json, "duration"), flame->duration_ns);
    sc_json_bool(sc_json_key(&json, "hasRealSamples"), flame->has_real_samples);
    sc_flame_findings_add(sc_json_key(&json, "topics"), flame, &contents->places);
    if (flame->diff)
        describe_scales(&json, flame->diff);
    if (sources)
        sc_flame_sources_add(sc_json_key(&json, "sources"), flame, &contents->places, sources);
    sc_json_close(&json, '}');
}
