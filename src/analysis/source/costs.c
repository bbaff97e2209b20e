#include "analysis/source/costs.h"

#include "analysis/source/levels.h"
#include "symbols/code_kind.h"

// The kinds of account, and what their keys hold.
enum {
    BINARY,         // The name.
    FILE_OF_CODE,   // The source file.
    FUNCTION,       // The file's account, and the name.
    LINE,           // The file's account, and the number.
    INNERMOST_LINE, // The line's account, and the name of the function.
    WITHOUT_LINES,  // The binary's account, and the name of the function.
    UNPLACED,       // The outcome.
};

typedef struct {
    const sc_session *session;
    sc_source_files *files;
    sc_ledger ledger;
} counter;

static uint32_t touch_file(counter *state, const sc_level *level)
{
    return sc_ledger_touch(&state->ledger, (sc_account_key){FILE_OF_CODE, 0, level->file}, 0);
}

static bool is_method(const sc_frame *frame)
{
    sc_code_kind kind = sc_code_kind_of(frame);
    return kind == SC_CODE_GENERATED || sc_code_is_android_java(kind);
}

static void describe(void *context, const sc_frame *frame, uint64_t vaddr)
{
    counter *state = context;
    sc_ledger *ledger = &state->ledger;
    uint32_t binary = sc_ledger_touch(ledger, (sc_account_key){BINARY, 0, frame->binary->shown}, 0);
    sc_levels levels;
    sc_levels_find(state->session, state->files, frame, vaddr, &levels);
    if (!levels.count)
        sc_ledger_touch(ledger, (sc_account_key){WITHOUT_LINES, binary, frame->name}, 0);
    if (!levels.count && is_method(frame))
        sc_ledger_touch(ledger, (sc_account_key){UNPLACED, 0, NULL, levels.outcome}, 0);
    for (const sc_level *level = levels.items; level < levels.items + levels.count; level++) {
        sc_account_key key = {LINE, touch_file(state, level), NULL, level->line};
        uint32_t line = sc_ledger_touch(ledger, key, level->line);
        if (level == levels.items)
            sc_ledger_touch(ledger, (sc_account_key){INNERMOST_LINE, line, level->function},
                            level->line);
    }
    if (!frame->raw_name)
        return;
    sc_levels_find(state->session, state->files, frame, frame->symbol_vaddr, &levels);
    for (const sc_level *level = levels.items; level < levels.items + levels.count; level++) {
        sc_account_key key = {FUNCTION, touch_file(state, level), level->function};
        sc_ledger_touch(ledger, key, level->line);
    }
}

static const sc_frame *frame_of(const counter *state, const sc_account *account)
{
    return sc_frame_at(state->session->frames, account->frame);
}

static sc_cost_row row_of(const counter *state, const sc_account *account)
{
    return (sc_cost_row){account->key.subject, account->line, account->cost,
                         (size_t)(account - state->ledger.accounts.items),
                         frame_of(state, account)};
}

// Replaces the contents of `out`.
static void list_accounts(const counter *state, uint32_t kind,
                          int (*compare)(const void *, const void *), sc_account_list *out)
{
    out->count = 0;
    for (size_t i = 0; i < state->ledger.accounts.count; i++)
        if (state->ledger.accounts.items[i].key.kind == kind)
            SC_PUSH(out, &state->ledger.accounts.items[i]);
    SC_SORT(out, compare);
}

static void add_files(sc_source_costs *costs, const counter *state, sc_account_list *list)
{
    size_t *rank = sc_alloc(state->ledger.accounts.count, sizeof *rank);
    list_accounts(state, FILE_OF_CODE, sc_account_compare_total, list);
    for (size_t i = 0; i < list->count; i++) {
        const sc_account *file = list->items[i];
        rank[file - state->ledger.accounts.items] = i;
        SC_PUSH(&costs->files,
                (sc_file_costs){file->key.subject, frame_of(state, file)->binary, file->cost});
    }
    list_accounts(state, FUNCTION, sc_account_compare_total, list);
    for (size_t i = 0; i < list->count; i++) {
        sc_file_costs *file = &costs->files.items[rank[list->items[i]->key.parent]];
        SC_PUSH(&file->functions, row_of(state, list->items[i]));
    }
    list_accounts(state, LINE, sc_account_compare_number, list);
    for (size_t i = 0; i < list->count; i++) {
        sc_file_costs *file = &costs->files.items[rank[list->items[i]->key.parent]];
        SC_PUSH(&file->lines, row_of(state, list->items[i]));
    }
    free(rank);
}

static void add_rankings(sc_source_costs *costs, const counter *state, sc_account_list *list)
{
    const sc_account *accounts = state->ledger.accounts.items;
    list_accounts(state, INNERMOST_LINE, sc_account_compare_self, list);
    for (size_t i = 0; i < list->count; i++) {
        const sc_account *file = &accounts[accounts[list->items[i]->key.parent].key.parent];
        SC_PUSH(&costs->hot_lines, (sc_hot_line){file->key.subject, row_of(state, list->items[i])});
    }
    list_accounts(state, WITHOUT_LINES, sc_account_compare_self, list);
    for (size_t i = 0; i < list->count; i++) {
        sc_cost_rows *rows = is_method(frame_of(state, list->items[i]))
                                 ? &costs->methods_without_lines
                                 : &costs->functions_without_lines;
        SC_PUSH(rows, row_of(state, list->items[i]));
    }
    list_accounts(state, UNPLACED, sc_account_compare_number, list);
    for (size_t i = 0; i < list->count; i++)
        costs->unplaced[list->items[i]->key.number] = list->items[i]->cost;
}

void sc_source_costs_init(sc_source_costs *costs, const sc_profile *profile, uint32_t event,
                          sc_source_files *files, const sc_text_list *binaries)
{
    counter state = {profile->session, files};
    sc_ledger_fill(&state.ledger, profile, event, (sc_ledger_rules){binaries, describe, &state});
    *costs = (sc_source_costs){.weight = state.ledger.weight};
    sc_account_list list = {0};
    list_accounts(&state, BINARY, sc_account_compare_total, &list);
    for (size_t i = 0; i < list.count; i++)
        SC_PUSH(&costs->binaries, row_of(&state, list.items[i]));
    add_files(costs, &state, &list);
    add_rankings(costs, &state, &list);
    SC_ARRAY_DEINIT(&list);
    sc_ledger_deinit(&state.ledger);
}

void sc_source_costs_deinit(sc_source_costs *costs)
{
    for (size_t i = 0; i < costs->files.count; i++) {
        SC_ARRAY_DEINIT(&costs->files.items[i].functions);
        SC_ARRAY_DEINIT(&costs->files.items[i].lines);
    }
    SC_ARRAY_DEINIT(&costs->binaries);
    SC_ARRAY_DEINIT(&costs->files);
    SC_ARRAY_DEINIT(&costs->hot_lines);
    SC_ARRAY_DEINIT(&costs->methods_without_lines);
    SC_ARRAY_DEINIT(&costs->functions_without_lines);
}
