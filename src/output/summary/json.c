// The summary as JSON. Its lists are whole, where the text has room only for their tops.
#include "output/cost_json.h"
#include "output/summary/advice.h"
#include "output/summary/summary.h"
#include "output/summary/waits.h"
#include "output/summary/wording.h"

static void add_phrase(sc_json *json, const char *key, sc_buffer *phrase)
{
    sc_json_string(sc_json_key(json, key), sc_buffer_span(phrase));
    sc_buffer_deinit(phrase);
}

static void add_weights(sc_json *json, const sc_slice *on_cpu, const sc_slice *off_cpu)
{
    sc_json_tally_members(json, (sc_tally){on_cpu->all.weight + off_cpu->all.weight,
                                           on_cpu->all.samples + off_cpu->all.samples});
    sc_json_unsigned(sc_json_key(json, "off_cpu_weight"), off_cpu->all.weight);
    sc_json_unsigned(sc_json_key(json, "preempted_weight"),
                     sc_slice_weight_with(off_cpu, SC_SAMPLE_PREEMPTED));
}

static void add_subtrees(sc_json *json, const sc_summary *summary, size_t thread)
{
    sc_json_open(sc_json_key(json, "subtrees"), '[');
    for (size_t i = 0; i < summary->subtrees.count; i++) {
        const sc_subtree *subtree = &summary->subtrees.items[i];
        if (subtree->thread != thread)
            continue;
        sc_json_open(json, '{');
        const sc_function *via = subtree->caller ? subtree->caller : subtree->entry;
        sc_json_function_members(json, subtree->function);
        sc_json_text(sc_json_key(json, "via"), via ? via->name->text : NULL);
        sc_json_unsigned(sc_json_key(json, "weight"), subtree->weight);
        sc_json_unsigned(sc_json_key(json, "level"), subtree->level);
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
}

static void add_threads(sc_json *json, const sc_summary *summary)
{
    sc_json_open(sc_json_key(json, "threads"), '[');
    for (size_t i = 0; i < summary->threads.count; i++) {
        const sc_thread_group *thread = &summary->threads.items[i];
        sc_json_open(json, '{');
        sc_json_string(sc_json_key(json, "name"), sc_name_span(thread->first->name));
        sc_json_signed(sc_json_key(json, "pid"), (int32_t)thread->first->pid);
        sc_json_signed(sc_json_key(json, "tid"), (int32_t)thread->first->tid);
        sc_json_unsigned(sc_json_key(json, "count"), thread->thread_count);
        add_weights(json, &thread->on_cpu, &thread->off_cpu);
        add_subtrees(json, summary, i);
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
}

static void add_functions(sc_json *json, const sc_summary *summary)
{
    sc_json_open(sc_json_key(json, "functions"), '[');
    for (size_t i = 0; i < summary->hottest.count; i++) {
        sc_json_open(json, '{');
        sc_json_cost_members(json, &summary->hottest.items[i]);
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
}

static void add_libraries(sc_json *json, const sc_summary *summary)
{
    sc_json_open(sc_json_key(json, "libraries"), '[');
    for (size_t i = 0; i < summary->libraries.count; i++) {
        sc_json_open(json, '{');
        sc_json_string(sc_json_key(json, "name"), sc_name_span(summary->libraries.items[i].name));
        sc_json_unsigned(sc_json_key(json, "weight"), summary->libraries.items[i].weight);
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
}

static void add_app_functions(sc_json *json, const sc_summary *summary)
{
    sc_json_open(sc_json_key(json, "app_functions"), '[');
    for (size_t i = 0; i < summary->app_functions.count; i++) {
        const sc_app_function *function = &summary->app_functions.items[i];
        sc_json_open(json, '{');
        sc_json_cost_members(json, &function->cost);
        sc_json_unsigned(sc_json_key(json, "last"), function->last_weight);
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
}

static void add_runtime(sc_json *json, const sc_runtime_cost *cost)
{
    sc_json_open(sc_json_key(json, "runtime"), '{');
    sc_json_unsigned(sc_json_key(json, "with_hidden_frames"), cost->with_hidden_frames);
    sc_json_unsigned(sc_json_key(json, "in_hidden_frames"), cost->in_hidden_frames);
    sc_json_unsigned(sc_json_key(json, "garbage_collection"), cost->work[SC_ROLE_COLLECTOR]);
    sc_json_unsigned(sc_json_key(json, "compilation"), cost->work[SC_ROLE_COMPILER]);
    sc_json_unsigned(sc_json_key(json, "loading"), cost->work[SC_ROLE_LOADER]);
    sc_json_close(json, '}');
}

static void add_caveats(sc_json *json, const sc_summary *summary)
{
    sc_json_open(sc_json_key(json, "caveats"), '[');
    for (size_t i = 0; i < summary->caveats.count; i++) {
        sc_caveat caveat = summary->caveats.items[i];
        sc_json_open(json, '{');
        sc_json_text(sc_json_key(json, "kind"), sc_wording_of_kind(caveat.kind));
        sc_json_double(sc_json_key(json, "amount"), caveat.amount);
        sc_buffer phrase = {0};
        sc_wording_add_problem(&phrase, caveat);
        add_phrase(json, "problem", &phrase);
        sc_advice_add(&phrase, summary->profile, caveat);
        add_phrase(json, "fix", &phrase);
        sc_json_close(json, '}');
    }
    sc_json_close(json, ']');
}

void sc_summary_add_json(const sc_summary *summary, sc_buffer *out)
{
    const sc_recording_info *info = &summary->profile->inputs.items[0].info;
    sc_json json = {out};
    sc_json_open(&json, '{');
    sc_json_files_member(&json, summary->profile);
    sc_buffer phrase = {0};
    sc_wording_add_target(&phrase, info);
    add_phrase(&json, "target", &phrase);
    sc_wording_add_machine(&phrase, info);
    add_phrase(&json, "machine", &phrase);
    sc_json_unsigned(sc_json_key(&json, "duration_ns"), summary->duration_ns);
    sc_json_unsigned(sc_json_key(&json, "recorded_samples"), summary->recorded_samples);
    sc_json_event_members(&json, summary->event);
    add_weights(&json, &summary->on_cpu, &summary->off_cpu);
    add_threads(&json, summary);
    sc_summary_add_waits_json(summary, &json);
    add_functions(&json, summary);
    add_libraries(&json, summary);
    add_app_functions(&json, summary);
    add_runtime(&json, &summary->runtime);
    add_caveats(&json, summary);
    sc_json_close(&json, '}');
    sc_json_end_line(&json);
}
