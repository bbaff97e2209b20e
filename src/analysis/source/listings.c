#include "analysis/source/listings.h"

#include "analysis/source/levels.h"

enum {
    CONTEXT_LINES = 3,
    MOST_SIGNATURE_LINES = 3,
    LONGEST_IN_FULL = 150,  // Lines.
    MOST_SCANNED = 1 << 16, // Bytes of a symbol that are searched for its lines.
};

// The kinds of account, and what their keys hold.
enum {
    LISTING,  // The name, and the binary as the number.
    SYMBOL,   // The listing's account, and the vaddr.
    ADDRESS,  // The same.
    UNPLACED, // The listing's account, and the outcome.
    PASSAGE,  // The listing's account, the name, and the file as the number.
    LINE,     // The passage's account, and the number.
};

typedef struct {
    uint32_t first;
    uint32_t last;
} line_range;

// What belongs to a listing's or a passage's account.
typedef struct {
    sc_account_list children;
    const sc_source_file *file;
    line_range range;
} account_notes;

typedef struct {
    const sc_session *session;
    sc_source_files *files;
    sc_listing_request request;
    sc_ledger ledger;
    SC_ARRAY(account_notes) notes; // By account.
} lister;

static sc_account_key passage_key(uint32_t listing, const sc_level *level)
{
    return (sc_account_key){PASSAGE, listing, level->function, (uintptr_t)level->file};
}

static bool is_wanted(const lister *state, const sc_frame *frame, const sc_level *level)
{
    const sc_patterns *names = state->request.names;
    if (!level || !level->is_inlined)
        return !names || sc_patterns_match_frame(names, frame) ||
               (level && sc_patterns_match_name(names, sc_name_span(level->function)));
    return names ? sc_patterns_match_name(names, sc_name_span(level->function))
                 : state->session->rules.frames.inlined;
}

static void touch_listing(lister *state, const sc_frame *frame, uint64_t vaddr, const sc_name *name,
                          const sc_levels *found, size_t level_count)
{
    const sc_level *levels = found->items;
    sc_ledger *ledger = &state->ledger;
    uint32_t listing =
        sc_ledger_touch(ledger, (sc_account_key){LISTING, 0, name, (uintptr_t)frame->binary}, 0);
    sc_ledger_touch(ledger, (sc_account_key){ADDRESS, listing, NULL, vaddr}, 0);
    if (!level_count)
        sc_ledger_touch(ledger, (sc_account_key){UNPLACED, listing, NULL, found->outcome}, 0);
    // A dex frame without a line leads neither to other lines nor to machine code.
    if (frame->raw_name && (level_count || frame->binary->kind != SC_BINARY_DEX))
        sc_ledger_touch(ledger, (sc_account_key){SYMBOL, listing, NULL, frame->symbol_vaddr}, 0);
    for (size_t i = level_count; i-- > 0;) {
        uint32_t line = levels[i].line;
        uint32_t passage = sc_ledger_touch(ledger, passage_key(listing, &levels[i]), line);
        sc_ledger_touch(ledger, (sc_account_key){LINE, passage, NULL, line}, line);
        SC_EXTEND(&state->notes, passage + 1);
        state->notes.items[passage].file = levels[i].file;
    }
}

static void describe(void *context, const sc_frame *frame, uint64_t vaddr)
{
    lister *state = context;
    sc_levels levels;
    sc_levels_find(state->session, state->files, frame, vaddr, &levels);
    for (size_t i = 0; i < levels.count; i++)
        if (is_wanted(state, frame, &levels.items[i]))
            touch_listing(state, frame, vaddr, levels.items[i].function, &levels, i + 1);
    bool has_own_line = levels.count && !levels.items[levels.count - 1].is_inlined;
    if (!has_own_line && is_wanted(state, frame, NULL))
        touch_listing(state, frame, vaddr, frame->name, &levels, levels.count);
}

static uint32_t number_of(const lister *state, const sc_account *account)
{
    return (uint32_t)(account - state->ledger.accounts.items);
}

static account_notes *notes_of(const lister *state, const sc_account *account)
{
    return &state->notes.items[number_of(state, account)];
}

static void widen(line_range *range, uint32_t line)
{
    range->first = range->first ? SC_MIN(range->first, line) : line;
    range->last = SC_MAX(range->last, line);
}

// Samples hit only some lines of a function. Its other instructions tell how far it reaches.
static void scan_symbol(lister *state, uint32_t listing, const sc_frame *symbol)
{
    sc_levels levels;
    for (uint64_t at = 0; at < SC_MIN(symbol->symbol_size, MOST_SCANNED); at++) {
        sc_levels_find(state->session, state->files, symbol, symbol->symbol_vaddr + at, &levels);
        for (size_t i = 0; i < levels.count; i++) {
            const sc_account *passage =
                sc_ledger_find(&state->ledger, passage_key(listing, &levels.items[i]));
            if (passage)
                widen(&notes_of(state, passage)->range, levels.items[i].line);
        }
    }
}

// Lists the lines around `line` that the file has and the passage does not yet.
static void add_context(sc_passage *passage, uint64_t line, uint64_t before, uint64_t after)
{
    size_t count = passage->lines.count;
    uint64_t listed = count ? passage->lines.items[count - 1].number : 0;
    uint64_t last = SC_MIN(line + after, passage->file->lines.count);
    for (uint64_t at = SC_MAX(line - SC_MIN(line, before), listed + 1); at <= last; at++)
        SC_PUSH(&passage->lines, (sc_listed_line){(uint32_t)at, sc_source_line(passage->file, at)});
}

// How many of the lines before a function's first code seem to lead up to it.
static unsigned signature_lines(const sc_source_file *file, uint32_t first)
{
    unsigned count = 0;
    for (; count < MOST_SIGNATURE_LINES; count++) {
        sc_span text = sc_source_line(file, (uint64_t)first - count - 1);
        if (!text.size || sc_span_ends_with(text, "}") || sc_span_ends_with(text, ";"))
            break;
    }
    return count;
}

static void add_lines(sc_passage *passage, sc_account_list *counted, line_range range)
{
    SC_SORT(counted, sc_account_compare_number);
    widen(&range, counted->items[0]->line);
    widen(&range, counted->items[counted->count - 1]->line);
    bool is_long = range.last - range.first >= LONGEST_IN_FULL;
    bool lacks_brace =
        sc_span_is(sc_span_trim(sc_source_line(passage->file, (uint64_t)range.last + 1)), "}");
    add_context(passage, range.first, signature_lines(passage->file, range.first),
                is_long ? 0 : range.last - range.first + lacks_brace);

    size_t at = 0;
    for (size_t i = 0; i < counted->count; i++) {
        uint32_t line = counted->items[i]->line;
        if (is_long)
            add_context(passage, line, CONTEXT_LINES, CONTEXT_LINES);
        while (at < passage->lines.count && passage->lines.items[at].number < line)
            at++;
        if (at == passage->lines.count) // Past the end of the file, or there is no file.
            SC_PUSH(&passage->lines, (sc_listed_line){line, sc_span_of("")});
        passage->lines.items[at].cost = counted->items[i]->cost;
    }
}

static void add_passages(const lister *state, const sc_account_list *children, bool inlined,
                         sc_listing *listing)
{
    for (size_t i = 0; i < children->count; i++) {
        const sc_account *account = children->items[i];
        if (account->key.kind != PASSAGE || (account->key.subject != listing->name) != inlined)
            continue;
        account_notes *notes = notes_of(state, account);
        sc_passage passage = {account->key.subject, notes->file, inlined, account->cost};
        add_lines(&passage, &notes->children, notes->range);
        SC_PUSH(&listing->passages, passage);
    }
}

static bool has_source(const lister *state, const sc_account *listing)
{
    const sc_account_list *children = &notes_of(state, listing)->children;
    for (size_t i = 0; i < children->count; i++) {
        const sc_source_file *file = notes_of(state, children->items[i])->file;
        if (file && file->is_readable)
            return true;
    }
    return false;
}

static sc_listing make_listing(lister *state, const sc_account *account)
{
    const sc_frames *frames = state->session->frames;
    sc_listing listing = {sc_frame_at(frames, account->frame)->binary, account->key.subject,
                          account->cost};
    bool needs_ranges = has_source(state, account);
    sc_account_list *children = &notes_of(state, account)->children;
    SC_SORT(children, sc_account_compare_number);
    for (size_t i = 0; i < children->count; i++) {
        const sc_account *child = children->items[i];
        if (child->key.kind == ADDRESS)
            SC_PUSH(&listing.addresses,
                    (sc_address_cost){child->key.number, child->cost, child->reentry});
        if (child->key.kind == UNPLACED)
            listing.unplaced[child->key.number] = child->cost;
        if (child->key.kind == SYMBOL)
            SC_PUSH(&listing.symbols, sc_frame_at(frames, child->frame));
    }
    for (size_t i = 0; needs_ranges && i < listing.symbols.count; i++)
        scan_symbol(state, number_of(state, account), listing.symbols.items[i]);
    SC_SORT(children, sc_account_compare_total);
    add_passages(state, children, false, &listing);
    add_passages(state, children, true, &listing);
    return listing;
}

void sc_listings_init(sc_listings *listings, const sc_profile *profile, uint32_t event,
                      sc_source_files *files, sc_listing_request request)
{
    lister state = {profile->session, files, request};
    sc_ledger_fill(&state.ledger, profile, event,
                   (sc_ledger_rules){request.binaries, describe, &state});
    SC_EXTEND(&state.notes, state.ledger.accounts.count);
    sc_account_list ranking = {0};
    for (size_t i = 0; i < state.ledger.accounts.count; i++) {
        const sc_account *account = &state.ledger.accounts.items[i];
        sc_account_list *list = account->key.kind == LISTING
                                    ? &ranking
                                    : &state.notes.items[account->key.parent].children;
        SC_PUSH(list, account);
    }
    SC_SORT(&ranking, sc_account_compare_self);

    *listings = (sc_listings){.weight = state.ledger.weight};
    size_t most = request.most ? request.most : SIZE_MAX;
    for (size_t i = 0; i < ranking.count && listings->list.count < most; i++)
        if (!request.needs_source || has_source(&state, ranking.items[i]))
            SC_PUSH(&listings->list, make_listing(&state, ranking.items[i]));

    for (size_t i = 0; i < state.notes.count; i++)
        SC_ARRAY_DEINIT(&state.notes.items[i].children);
    SC_ARRAY_DEINIT(&state.notes);
    SC_ARRAY_DEINIT(&ranking);
    sc_ledger_deinit(&state.ledger);
}

void sc_listings_deinit(sc_listings *listings)
{
    for (size_t i = 0; i < listings->list.count; i++) {
        sc_listing *listing = &listings->list.items[i];
        for (size_t j = 0; j < listing->passages.count; j++)
            SC_ARRAY_DEINIT(&listing->passages.items[j].lines);
        SC_ARRAY_DEINIT(&listing->passages);
        SC_ARRAY_DEINIT(&listing->symbols);
        SC_ARRAY_DEINIT(&listing->addresses);
    }
    SC_ARRAY_DEINIT(&listings->list);
}
