#include "unwind/unwinder.h"

#include "unwind/guess.h"
#include "unwind/idioms.h"

enum { ABI_32 = 1 };

typedef struct {
    sc_sites *sites;
    const sc_rule *unseen_signal_return;
} process_kind;

struct sc_unwinder {
    sc_arch arch;
    const sc_recorder *recorder;
    uint64_t signature_mask;
    process_kind kinds[2]; // 64-bit and 32-bit; filled when first needed.
    sc_arena arena;
};

typedef struct {
    const sc_unwinder *unwinder;
    sc_sites *sites;
    const sc_rule *unseen_signal_return;
    sc_cpu cpu;
    const sc_site *site;
    bool was_interrupted; // The pc is exact, and not a return address.
    const sc_rule *rule;  // What leaves this frame, if a rule does.
} stack_walk;

sc_unwinder *sc_unwinder_create(const sc_recording_info *info)
{
    sc_unwinder *unwinder = SC_NEW(sc_unwinder);
    unwinder->arch = info->arch;
    unwinder->recorder = info->recorder;
    const char *text = sc_recording_meta(info, "arm64_pac_mask");
    uint64_t mask;
    if (text && sc_span_parse_u64(sc_span_of(text), &mask))
        unwinder->signature_mask = mask;
    return unwinder;
}

void sc_unwinder_destroy(sc_unwinder *unwinder)
{
    if (!unwinder)
        return;
    for (size_t i = 0; i < SC_COUNT(unwinder->kinds); i++)
        sc_sites_destroy(unwinder->kinds[i].sites);
    sc_arena_deinit(&unwinder->arena);
    free(unwinder);
}

static bool in_signal_frame(const stack_walk *walk)
{
    return walk->rule && walk->rule->is_signal_frame;
}

// Finds the site of the frame that `cpu` is in. False if nothing is mapped there.
static bool arrive(stack_walk *walk, bool was_interrupted)
{
    const sc_site *callee = walk->site;
    uint64_t *pc = &walk->cpu.columns[walk->cpu.machine->pc];
    walk->was_interrupted = was_interrupted;
    walk->site =
        was_interrupted ? sc_sites_at(walk->sites, *pc) : sc_sites_at_return(walk->sites, pc);
    if (!walk->site)
        return false;
    walk->rule = walk->site->kind == SC_SITE_RULE ? walk->site->rule : NULL;
    // The vdso calls nothing outside itself: only a signal handler returns to it.
    if (walk->site->kind == SC_SITE_VDSO && !was_interrupted && callee->kind != SC_SITE_VDSO)
        walk->rule = walk->unseen_signal_return;
    return true;
}

static uint64_t shown_address(const stack_walk *walk)
{
    const sc_machine *machine = walk->cpu.machine;
    uint64_t pc = walk->cpu.columns[machine->pc];
    if (walk->was_interrupted)
        return pc;
    if (walk->unwinder->recorder->chains.hold_return_addresses)
        return sc_machine_last_byte_of_call(machine, pc);
    if (in_signal_frame(walk))
        return pc;
    // simpleperf goes back to the start of the call where it can tell, and keeps the Thumb bit.
    if (machine->arch == SC_ARCH_ARM)
        return pc - (walk->site->follows_wide_call ? 4 : 2);
    return pc - (sc_machine_has_link_register(machine) ? 4 : 1);
}

static bool guess_caller(stack_walk *walk)
{
    // Android's missing files are mostly ART's compiled Java, where that register holds anything.
    sc_site_kind kind = walk->site->kind;
    if (walk->unwinder->recorder->chains.pass_through_art && kind == SC_SITE_NO_FILE)
        return walk->was_interrupted && sc_guess_just_called(walk->sites, &walk->cpu);
    return walk->was_interrupted ? sc_guess_interrupted(walk->sites, &walk->cpu)
                                 : sc_guess_from_frame_pointer(walk->sites, &walk->cpu);
}

static bool step_to_caller(stack_walk *walk)
{
    sc_cpu *cpu = &walk->cpu;
    if (walk->rule && sc_rule_apply(walk->rule, cpu))
        return true;
    if (walk->site->kind == SC_SITE_EXIDX && sc_exidx_run(walk->site->program, cpu))
        return true;
    // A table that failed has run out of saved stack, unless an earlier guess lost the stack
    // pointer.
    if (in_signal_frame(walk) ||
        (sc_site_has_table(walk->site) && sc_cpu_knows(cpu, cpu->machine->sp)))
        return false;
    return guess_caller(walk);
}

// Entry points without a table clear the frame pointer to say that they have no caller.
static bool is_marked_outermost(const stack_walk *walk)
{
    unsigned fp = walk->cpu.machine->fp;
    return walk->site->kind == SC_SITE_NO_TABLE && sc_cpu_knows(&walk->cpu, fp) &&
           walk->cpu.columns[fp] == 0;
}

// A Java method that the last frame interprets counts as its caller. False if it is not mapped.
static bool add_interpreted_frame(stack_walk *walk, const sc_maps *maps, sc_u64_list *out)
{
    uint64_t address = walk->cpu.columns[SC_COLUMN_DEX_PC];
    sc_cpu_forget(&walk->cpu, SC_COLUMN_DEX_PC);
    if (!address || !walk->unwinder->recorder->chains.pass_through_art)
        return true;
    if (!sc_maps_find(maps, address))
        return false;
    SC_PUSH(out, address);
    return true;
}

// Appends the callers of the first frame until `out` holds `limit` addresses.
static bool add_callers(stack_walk *walk, const sc_maps *maps, size_t limit, sc_u64_list *out)
{
    const uint64_t *sp = &walk->cpu.columns[walk->cpu.machine->sp];
    const uint64_t *pc = &walk->cpu.columns[walk->cpu.machine->pc];
    while (walk->site->kind != SC_SITE_OUTERMOST && out->count < limit) {
        uint64_t callee_sp = *sp;
        uint64_t callee_pc = *pc;
        if (!step_to_caller(walk))
            return is_marked_outermost(walk);
        if (SC_UNLIKELY(sc_cpu_knows(&walk->cpu, SC_COLUMN_DEX_PC)) &&
            (!add_interpreted_frame(walk, maps, out) || out->count == limit))
            return false;
        if (*pc == 0)
            return true;
        // Only a signal moves to another stack.
        bool was_interrupted = in_signal_frame(walk);
        if ((*sp < callee_sp && !was_interrupted) || (*sp == callee_sp && *pc == callee_pc) ||
            !arrive(walk, was_interrupted))
            return false;
        uint64_t address = shown_address(walk);
        SC_PUSH(out, address);
    }
    return walk->site->kind == SC_SITE_OUTERMOST;
}

bool sc_unwind(sc_unwinder *unwinder, const sc_maps *maps, const sc_saved_state *state,
               sc_u64_list *out)
{
    bool is_32_bit = state->abi == ABI_32;
    const sc_machine *machine = sc_machine_of(unwinder->arch, is_32_bit);
    if (!machine)
        return false;
    process_kind *kind = &unwinder->kinds[is_32_bit];
    if (!kind->sites) {
        kind->sites = sc_sites_create(machine, unwinder->signature_mask);
        kind->unseen_signal_return = sc_idiom_unseen_signal_return(machine, &unwinder->arena);
    }

    stack_walk walk = {unwinder, kind->sites, kind->unseen_signal_return};
    sc_cpu_init(&walk.cpu, machine, state->register_mask, state->registers, state->stack);
    if (!sc_cpu_knows(&walk.cpu, machine->pc))
        return false;
    size_t limit = out->count + unwinder->recorder->chains.most_unwound_frames;
    SC_PUSH(out, walk.cpu.columns[machine->pc]);
    sc_sites_enter(walk.sites, maps);
    return sc_cpu_knows(&walk.cpu, machine->sp) && arrive(&walk, true) &&
           add_callers(&walk, maps, limit, out);
}
