// A compiled rule: how to get the caller's registers from those at one address.
#ifndef SC_UNWIND_RULE_H
#define SC_UNWIND_RULE_H

#include "base/arena.h"
#include "unwind/expression.h"

// One column of the caller's: a column of this frame plus an offset, or the word stored there.
typedef struct {
    const sc_expression *expression; // If set, stands in for `base` and `offset`.
    int32_t offset;
    uint8_t column;
    uint8_t base;
    bool is_stored;
} sc_recovery;

// Columns without a recovery keep their values, except that the stack pointer becomes the CFA.
typedef struct {
    sc_recovery cfa;
    sc_recovery return_address; // `column` is the register that it uses up.
    const sc_recovery *others;
    uint8_t other_count;
    bool is_signal_frame; // The caller was interrupted, and made no call.
    // Set by sc_rule_keep for the usual rule, which only loads words from so many bytes below a CFA
    // that is a register plus an offset. Otherwise 0.
    uint16_t save_area_size;
} sc_rule;

// Copies a rule and its recoveries.
SC_NEVER_NULL const sc_rule *sc_rule_keep(sc_arena *arena, const sc_rule *rule,
                                          const sc_machine *machine);

// Moves `cpu` to the caller's frame. False, with the registers unchanged, if what the rule needs
// was not saved.
bool sc_rule_apply(const sc_rule *rule, sc_cpu *cpu);

#endif
