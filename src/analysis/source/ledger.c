#include "analysis/source/ledger.h"

#include "base/workers.h"
#include "symbols/positions.h"

enum { LONGEST_INSTRUCTION = 15 };

// A distinct address to describe.
typedef struct {
    sc_frame_id frame;
    bool counts;
    uint64_t vaddr;
    size_t first_touch; // Its accounts, in the ledger's `touched`.
    size_t end_of_touches;
} site;

typedef struct {
    const sc_profile *profile;
    SC_ARRAY(site) sites;    // In first-seen order.
    uint32_t *site_plus_one; // Two for each frame: as it is, and as a return address.
} site_table;

static const sc_frame *frame_of(const site_table *table, const site *place)
{
    return sc_frame_at(table->profile->session->frames, place->frame);
}

// Linux perf records where a call returns to, which may be on the next line. simpleperf's addresses
// are taken as they are, as annotate.py takes them: its unwinder has already stepped back.
static bool is_after_call(const sc_profile *profile, const sc_stack *stack, size_t level,
                          const sc_frame *callee)
{
    if (!callee || !profile->inputs.items[stack->input].info.recorder->chains.hold_return_addresses)
        return false;
    bool was_interrupted =
        callee->flags & ~sc_stack_frame(profile, stack, level)->flags & SC_FRAME_KERNEL;
    return !was_interrupted;
}

// Walks the frames of a stack that have an address of their own, which inlined ones do not.
typedef struct {
    const sc_stack *stack;
    size_t level;
    const sc_frame *callee;
} stack_walk;

static site *next_site(site_table *table, stack_walk *walk)
{
    while (walk->level < walk->stack->depth) {
        size_t level = walk->level++;
        const sc_frame *frame = sc_stack_frame(table->profile, walk->stack, level);
        if (frame->flags & SC_FRAME_INLINED)
            continue;
        sc_frame_id id = walk->stack->frames[level];
        bool steps_back = is_after_call(table->profile, walk->stack, level, walk->callee);
        walk->callee = frame;
        uint32_t *slot = &table->site_plus_one[2 * (size_t)id.index + steps_back];
        if (!*slot) {
            SC_PUSH(&table->sites, (site){id, .vaddr = frame->vaddr - steps_back});
            *slot = (uint32_t)table->sites.count;
        }
        return &table->sites.items[*slot - 1];
    }
    return NULL;
}

static bool is_chosen(const sc_text_list *names, const sc_binary *binary)
{
    if (!names || !names->count)
        return true;
    for (size_t i = 0; i < names->count; i++)
        if (sc_span_is(sc_name_span(binary->shown), names->items[i]))
            return true;
    return false;
}

static void collect_sites(site_table *table, uint32_t event, sc_ledger_rules rules)
{
    for (size_t i = 0; i < table->profile->stacks.count; i++) {
        stack_walk walk = {&table->profile->stacks.items[i]};
        while (walk.stack->event == event && next_site(table, &walk)) {
        }
    }
    for (size_t i = 0; i < table->sites.count; i++) {
        site *place = &table->sites.items[i];
        place->counts = is_chosen(rules.binaries, frame_of(table, place)->binary);
    }
}

// Reading the tables of lines is most of the work, and the one part that threads can share.
static void read_debug_info(void *context, size_t index, unsigned thread SC_UNUSED)
{
    const site_table *table = context;
    const site *place = &table->sites.items[index];
    sc_positions positions;
    if (place->counts)
        sc_positions_find(frame_of(table, place), place->vaddr, NULL, &positions);
}

static void describe_sites(sc_ledger *ledger, site_table *table, sc_ledger_rules rules)
{
    for (size_t i = 0; i < table->sites.count; i++) {
        site *place = &table->sites.items[i];
        place->first_touch = ledger->touched.count;
        ledger->frame = place->frame;
        if (place->counts)
            rules.describe(rules.context, frame_of(table, place), place->vaddr);
        place->end_of_touches = ledger->touched.count;
    }
}

static void charge_reentry(sc_ledger *ledger, const site *sampled, size_t stack, sc_reentry found)
{
    for (size_t i = sampled->first_touch; i < sampled->end_of_touches; i++) {
        sc_account *account = &ledger->accounts.items[ledger->touched.items[i]];
        if (!sc_is_first_visit(&account->reentry_visit, stack))
            continue;
        if (!account->reentry.vaddr || found.vaddr < account->reentry.vaddr)
            account->reentry = found;
        else if (found.vaddr == account->reentry.vaddr)
            account->reentry.weight += found.weight;
    }
}

static void charge_stack(sc_ledger *ledger, site_table *table, size_t index)
{
    stack_walk walk = {&table->profile->stacks.items[index]};
    uint64_t weight = walk.stack->weight;
    uint64_t self = weight;
    bool counts = false;
    const site *sampled = next_site(table, &walk);
    uint64_t nearest = LONGEST_INSTRUCTION;
    for (const site *place = sampled; place; place = next_site(table, &walk), self = 0) {
        counts |= place->counts;
        uint64_t distance = place->vaddr - sampled->vaddr;
        if (distance && distance < nearest &&
            frame_of(table, place)->binary == frame_of(table, sampled)->binary)
            nearest = distance;
        for (size_t i = place->first_touch; i < place->end_of_touches; i++) {
            sc_account *account = &ledger->accounts.items[ledger->touched.items[i]];
            if (!sc_is_first_visit(&account->visit, index))
                continue;
            account->cost.total += weight;
            account->cost.self += self;
        }
    }
    if (nearest < LONGEST_INSTRUCTION)
        charge_reentry(ledger, sampled, index, (sc_reentry){sampled->vaddr + nearest, weight});
    ledger->weight += counts ? weight : 0;
}

void sc_ledger_fill(sc_ledger *ledger, const sc_profile *profile, uint32_t event,
                    sc_ledger_rules rules)
{
    size_t frame_count = sc_frames_count(profile->session->frames);
    site_table table = {profile,
                        .site_plus_one = sc_alloc_zeroed(2 * frame_count, sizeof(uint32_t))};
    collect_sites(&table, event, rules);
    sc_parallel_for(profile->session->jobs, table.sites.count, read_debug_info, &table);
    describe_sites(ledger, &table, rules);
    for (size_t i = 0; i < profile->stacks.count; i++)
        if (profile->stacks.items[i].event == event)
            charge_stack(ledger, &table, i);
    SC_ARRAY_DEINIT(&table.sites);
    free(table.site_plus_one);
}

void sc_ledger_deinit(sc_ledger *ledger)
{
    SC_ARRAY_DEINIT(&ledger->accounts);
    sc_keys_deinit(&ledger->keys);
    SC_ARRAY_DEINIT(&ledger->touched);
}

// A key may have padding, so its fields are spelled out for hashing.
typedef struct {
    uint64_t words[3];
} key_bytes;

static key_bytes bytes_of(sc_account_key key)
{
    return (key_bytes){{(uint64_t)key.kind << 32 | key.parent, (uintptr_t)key.subject, key.number}};
}

uint32_t sc_ledger_touch(sc_ledger *ledger, sc_account_key key, uint32_t line)
{
    key_bytes bytes = bytes_of(key);
    uint32_t number = sc_keys_number(&ledger->keys, &bytes, sizeof bytes);
    if (number == ledger->accounts.count)
        SC_PUSH(&ledger->accounts, (sc_account){key, .frame = ledger->frame, .line = line});
    SC_PUSH(&ledger->touched, number);
    return number;
}

const sc_account *sc_ledger_find(const sc_ledger *ledger, sc_account_key key)
{
    key_bytes bytes = bytes_of(key);
    uint32_t number;
    if (!sc_keys_find(&ledger->keys, &bytes, sizeof bytes, &number))
        return NULL;
    return &ledger->accounts.items[number];
}

static const sc_account *account_at(const void *item)
{
    return *(const sc_account *const *)item;
}

int sc_account_compare_total(const void *a, const void *b)
{
    int order = SC_COMPARE(account_at(b)->cost.total, account_at(a)->cost.total);
    return order ? order : SC_COMPARE(account_at(a), account_at(b));
}

int sc_account_compare_self(const void *a, const void *b)
{
    int order = SC_COMPARE(account_at(b)->cost.self, account_at(a)->cost.self);
    return order ? order : sc_account_compare_total(a, b);
}

int sc_account_compare_number(const void *a, const void *b)
{
    return SC_COMPARE(account_at(a)->key.number, account_at(b)->key.number);
}
