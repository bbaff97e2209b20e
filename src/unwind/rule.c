#include "unwind/rule.h"

// How far below the CFA a whole word is stored; more than fits `save_area_size` if it is elsewhere.
static int64_t depth_below_cfa(const sc_recovery *recovery, const sc_machine *machine)
{
    bool is_below = !recovery->expression && recovery->is_stored &&
                    recovery->base == SC_COLUMN_CFA && recovery->offset <= -machine->word_size;
    return is_below ? -(int64_t)recovery->offset : INT64_MAX;
}

static uint16_t measure_save_area(const sc_rule *rule, const sc_machine *machine)
{
    if (rule->cfa.expression || rule->cfa.is_stored || rule->cfa.base == SC_COLUMN_CFA)
        return 0;
    int64_t size = depth_below_cfa(&rule->return_address, machine);
    for (unsigned i = 0; i < rule->other_count; i++)
        size = SC_MAX(size, depth_below_cfa(&rule->others[i], machine));
    return size <= UINT16_MAX ? (uint16_t)size : 0;
}

const sc_rule *sc_rule_keep(sc_arena *arena, const sc_rule *rule, const sc_machine *machine)
{
    sc_rule *kept = sc_arena_copy(arena, rule, sizeof *rule);
    size_t size = rule->other_count * sizeof *rule->others;
    kept->others = size ? sc_arena_copy(arena, rule->others, size) : NULL;
    kept->save_area_size = measure_save_area(rule, machine);
    return kept;
}

static inline bool recover(const sc_recovery *recovery, const sc_cpu *cpu, uint64_t *out)
{
    uint64_t value = cpu->columns[recovery->base] + (uint64_t)(int64_t)recovery->offset;
    if (SC_UNLIKELY(recovery->expression)) {
        if (!sc_expression_evaluate(*recovery->expression, cpu, &value))
            return false;
    } else if (!sc_cpu_knows(cpu, recovery->base)) {
        return false;
    }
    if (!recovery->is_stored) {
        *out = value;
        return true;
    }
    if (SC_LIKELY(sc_cpu_read_word(cpu, value, out)))
        return true;
    // In an epilogue, tables still give the slots of registers that have been popped.
    unsigned column = recovery->column;
    *out = cpu->columns[column];
    return value < cpu->stack_address && column != SC_COLUMN_CFA && column != cpu->machine->pc &&
           sc_cpu_knows(cpu, column);
}

static SC_NO_INLINE bool apply_any(const sc_rule *rule, sc_cpu *cpu)
{
    uint64_t cfa;
    uint64_t return_address;
    sc_cpu_forget(cpu, SC_COLUMN_CFA);
    if (!recover(&rule->cfa, cpu, &cfa))
        return false;
    sc_cpu_set(cpu, SC_COLUMN_CFA, cfa);
    if (!recover(&rule->return_address, cpu, &return_address))
        return false;

    // Every recovery sees the registers of this frame, so none is changed before all are known.
    uint64_t values[SC_COLUMN_COUNT];
    bool found[SC_COLUMN_COUNT];
    unsigned count = rule->other_count;
    for (unsigned i = 0; i < count; i++)
        found[i] = recover(&rule->others[i], cpu, &values[i]);

    sc_cpu_set(cpu, cpu->machine->sp, cfa);
    sc_cpu_forget(cpu, rule->return_address.column);
    for (unsigned i = 0; i < count; i++) {
        if (SC_LIKELY(found[i]))
            sc_cpu_set(cpu, rule->others[i].column, values[i]);
        else
            sc_cpu_forget(cpu, rule->others[i].column);
    }
    sc_cpu_set(cpu, cpu->machine->pc, return_address);
    return true;
}

// One check of the bounds serves all the loads.
bool sc_rule_apply(const sc_rule *rule, sc_cpu *cpu)
{
    size_t size = rule->save_area_size;
    uint64_t cfa = cpu->columns[rule->cfa.base] + (uint64_t)(int64_t)rule->cfa.offset;
    const char *save_area = size ? sc_cpu_stack_at(cpu, cfa - size, size) : NULL;
    if (SC_UNLIKELY(!save_area || !sc_cpu_knows(cpu, rule->cfa.base)))
        return apply_any(rule, cpu);

    const sc_machine machine = *cpu->machine;
    const char *at_cfa = save_area + size;
    uint64_t known = cpu->known & ~sc_column_bit(rule->return_address.column);
    cpu->columns[machine.sp] = cfa & cpu->address_mask;
    for (unsigned i = 0, count = rule->other_count; i < count; i++) {
        const sc_recovery *other = &rule->others[i];
        cpu->columns[other->column] = sc_machine_load_word(&machine, at_cfa + other->offset);
        known |= sc_column_bit(other->column);
    }
    cpu->columns[machine.pc] = sc_machine_load_word(&machine, at_cfa + rule->return_address.offset);
    cpu->known = known | sc_column_bit(machine.sp) | sc_column_bit(machine.pc);
    return true;
}
