// Prints the model's call tree, for the tests that hold other arithmetic to it.
//
//     print_call_tree FILE [inverted] [event=N] [pid=N] [tid=N] [on-cpu|off-cpu] [from=NS] [to=NS]
//
// Each line is a node: its level from 1, its weight, its library and its name, apart by tabs.
#include <inttypes.h>
#include <stdio.h>

#include "analysis/load.h"
#include "analysis/model/call_tree.h"
#include "analysis/model/slice.h"

typedef struct {
    sc_slice_request slice;
    sc_direction direction;
    sc_thread thread;
    sc_range times;
} question;

static bool take_word(question *asked, sc_span word)
{
    sc_span digits;
    uint64_t number = 0;
    if (sc_span_split(word, "=", &word, &digits) && !sc_span_parse_u64(digits, &number))
        return false;
    if (sc_span_is(word, "inverted")) {
        asked->direction = SC_INVERTED;
    } else if (sc_span_is(word, "on-cpu") || sc_span_is(word, "off-cpu")) {
        asked->slice.state = sc_span_is(word, "on-cpu") ? SC_ON_CPU : SC_OFF_CPU;
    } else if (sc_span_is(word, "event")) {
        asked->slice.event = (uint32_t)number;
    } else if (sc_span_is(word, "pid")) {
        asked->thread.pid = (uint32_t)number;
        asked->slice.process = &asked->thread;
    } else if (sc_span_is(word, "tid")) {
        asked->thread.tid = (uint32_t)number;
        asked->slice.thread = &asked->thread;
    } else if (sc_span_is(word, "from") || sc_span_is(word, "to")) {
        *(sc_span_is(word, "from") ? &asked->times.first : &asked->times.last) = number;
        asked->slice.times = &asked->times;
    } else {
        return false;
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): the tests' stacks are shallow.
static void print_below(sc_call_node *node, const sc_functions *functions, sc_direction direction,
                        unsigned level)
{
    sc_call_nodes children = sc_call_node_split(node, functions, direction);
    for (size_t i = 0; i < children.count; i++) {
        const sc_function *function = children.items[i].function;
        printf("%u\t%" PRIu64 "\t%s\t%s\n", level, children.items[i].weight,
               function->library->text, function->name->text);
        print_below(&children.items[i], functions, direction, level + 1);
    }
    SC_ARRAY_DEINIT(&children);
}

static void print_tree(const sc_profile *profile, const question *asked)
{
    sc_functions functions;
    sc_functions_init(&functions, profile->session, NULL);
    sc_slice slice = sc_slice_of(profile, asked->slice);
    sc_call_node root = sc_call_tree_root(&slice.stacks);
    print_below(&root, &functions, asked->direction, 1);
    sc_slice_deinit(&slice);
    sc_functions_deinit(&functions);
}

int main(int argc, char **argv)
{
    question asked = {.times.last = UINT64_MAX};
    for (int i = 2; i < argc; i++)
        if (!take_word(&asked, sc_span_of(argv[i])))
            return 2;
    if (argc < 2)
        return 2;
    const char *path = argv[1];
    sc_options options = {.jobs = 1};
    sc_log log = {0};
    sc_rules rules = sc_rules_of_scripts();
    rules.frames.unnamed = SC_UNNAMED_BY_ADDRESS;
    sc_session *session = NULL;
    sc_profile *profile = NULL;
    sc_error *error = sc_session_create(&options, rules, &log, &session);
    if (!error)
        error = sc_profile_load(session, &(sc_text_list){&path, 1},
                                (sc_profile_request){.timeline = true}, &profile);
    int status = error != NULL;
    if (!error)
        print_tree(profile, &asked);
    sc_error_destroy(error);
    sc_profile_destroy(profile);
    sc_session_destroy(session);
    return status;
}
