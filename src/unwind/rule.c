#include "unwind/rule.h"

const sc_rule *sc_rule_keep(sc_arena *arena, const sc_rule *rule)
{
    sc_rule *kept = sc_arena_copy(arena, rule, sizeof *rule);
    if (rule->other_count)
        kept->others = sc_arena_copy(arena, rule->others, rule->other_count * sizeof *rule->others);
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

bool sc_rule_apply(const sc_rule *rule, sc_cpu *cpu)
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
