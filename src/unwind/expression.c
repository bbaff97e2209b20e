#include "unwind/expression.h"

#include <dwarf.h>

// Compilers emit a dozen operations at most; a branch can loop for ever.
enum { MOST_VALUES = 32, MOST_OPERATIONS_RUN = 256, BRANCH_SIZE = 3 };

// A failure is sticky, and later pops yield zero.
typedef struct {
    const sc_cpu *cpu;
    sc_expression expression;
    size_t next;
    size_t depth;
    bool failed;
    uint64_t values[MOST_VALUES];
} evaluation;

static uint64_t fail(evaluation *run)
{
    run->failed = true;
    return 0;
}

static void push(evaluation *run, uint64_t value)
{
    if (run->depth == MOST_VALUES)
        fail(run);
    else
        run->values[run->depth++] = value & run->cpu->address_mask;
}

static uint64_t pop(evaluation *run)
{
    return run->depth ? run->values[--run->depth] : fail(run);
}

static uint64_t peek(evaluation *run, uint64_t below_top)
{
    return below_top < run->depth ? run->values[run->depth - 1 - below_top] : fail(run);
}

static int64_t as_signed(const evaluation *run, uint64_t value)
{
    return run->cpu->machine->word_size == 8 ? (int64_t)value : (int32_t)value;
}

static uint64_t load(evaluation *run, uint64_t address, uint64_t size)
{
    uint64_t value = 0;
    const char *bytes = size <= sizeof value ? sc_cpu_stack_at(run->cpu, address, size) : NULL;
    if (!bytes)
        return fail(run);
    memcpy(&value, bytes, size);
    return value;
}

// Moves the top value down, to be the last of the top `count`.
static void rotate(evaluation *run, size_t count)
{
    if (run->depth < count) {
        fail(run);
        return;
    }
    uint64_t *first = &run->values[run->depth - count];
    uint64_t top = first[count - 1];
    memmove(first + 1, first, (count - 1) * sizeof *first);
    *first = top;
}

static void branch(evaluation *run, const Dwarf_Op *operation)
{
    const Dwarf_Op *operations = run->expression.operations;
    // Signed, because libdw puts an operation of its own in front, at offset -1.
    int64_t target = (int64_t)(operation->offset + BRANCH_SIZE + operation->number);
    size_t low = 0;
    size_t high = run->expression.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((int64_t)operations[middle].offset < target)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < run->expression.count && (int64_t)operations[low].offset != target)
        fail(run);
    run->next = low;
}

static uint64_t divide(evaluation *run, int64_t dividend, int64_t divisor)
{
    if (divisor == 0)
        return fail(run);
    return divisor == -1 ? -(uint64_t)dividend : (uint64_t)(dividend / divisor);
}

static uint64_t combine(evaluation *run, uint8_t atom, uint64_t a, uint64_t b)
{
    switch (atom) {
    case DW_OP_and:
        return a & b;
    case DW_OP_or:
        return a | b;
    case DW_OP_xor:
        return a ^ b;
    case DW_OP_plus:
        return a + b;
    case DW_OP_minus:
        return a - b;
    case DW_OP_mul:
        return a * b;
    case DW_OP_div:
        return divide(run, as_signed(run, a), as_signed(run, b));
    case DW_OP_mod:
        return b ? a % b : fail(run);
    case DW_OP_shl:
        return b < 64 ? a << b : 0;
    case DW_OP_shr:
        return b < 64 ? a >> b : 0;
    case DW_OP_shra:
        return (uint64_t)(as_signed(run, a) >> SC_MIN(b, 63));
    case DW_OP_eq:
        return a == b;
    case DW_OP_ne:
        return a != b;
    case DW_OP_lt:
        return as_signed(run, a) < as_signed(run, b);
    case DW_OP_le:
        return as_signed(run, a) <= as_signed(run, b);
    case DW_OP_gt:
        return as_signed(run, a) > as_signed(run, b);
    case DW_OP_ge:
        return as_signed(run, a) >= as_signed(run, b);
    default:
        return fail(run);
    }
}

// The result of an operation that pushes one value.
static uint64_t compute(evaluation *run, const Dwarf_Op *operation)
{
    uint8_t atom = operation->atom;
    unsigned column;
    uint64_t offset;
    if (sc_operation_reads_column(operation, run->cpu->machine, &column, &offset))
        return sc_cpu_knows(run->cpu, column) ? run->cpu->columns[column] + offset : fail(run);
    if (atom >= DW_OP_lit0 && atom <= DW_OP_lit31)
        return (uint64_t)atom - DW_OP_lit0;
    if (atom >= DW_OP_const1u && atom <= DW_OP_consts)
        return operation->number;

    switch (atom) {
    case DW_OP_dup:
        return peek(run, 0);
    case DW_OP_over:
        return peek(run, 1);
    case DW_OP_pick:
        return peek(run, operation->number);
    case DW_OP_deref:
        return load(run, pop(run), run->cpu->machine->word_size);
    case DW_OP_deref_size:
        return load(run, pop(run), operation->number);
    case DW_OP_plus_uconst:
        return pop(run) + operation->number;
    case DW_OP_neg:
        return -pop(run);
    case DW_OP_not:
        return ~pop(run);
    case DW_OP_abs:
        return as_signed(run, peek(run, 0)) < 0 ? -pop(run) : pop(run);
    default: {
        uint64_t second = pop(run);
        return combine(run, atom, pop(run), second);
    }
    }
}

static void execute(evaluation *run, const Dwarf_Op *operation)
{
    switch (operation->atom) {
    case DW_OP_nop:
        break;
    case DW_OP_drop:
        pop(run);
        break;
    case DW_OP_swap:
        rotate(run, 2);
        break;
    case DW_OP_rot:
        rotate(run, 3);
        break;
    case DW_OP_skip:
        branch(run, operation);
        break;
    case DW_OP_bra:
        if (pop(run))
            branch(run, operation);
        break;
    default:
        push(run, compute(run, operation));
    }
}

bool sc_expression_evaluate(sc_expression expression, const sc_cpu *cpu, uint64_t *out)
{
    evaluation run = {.cpu = cpu, .expression = expression};
    for (unsigned done = 0; run.next < expression.count && !run.failed; done++) {
        if (done == MOST_OPERATIONS_RUN)
            return false;
        execute(&run, &expression.operations[run.next++]);
    }
    uint64_t value = pop(&run);
    if (run.failed)
        return false;
    *out = value;
    return true;
}

bool sc_operation_reads_column(const Dwarf_Op *operation, const sc_machine *machine,
                               unsigned *out_column, uint64_t *out_offset)
{
    uint8_t atom = operation->atom;
    uint64_t column = operation->number;
    uint64_t offset = 0;
    if (atom == DW_OP_call_frame_cfa) {
        column = SC_COLUMN_CFA;
    } else if (atom >= DW_OP_breg0 && atom <= DW_OP_breg31) {
        column = (uint64_t)atom - DW_OP_breg0;
        offset = operation->number;
    } else if (atom == DW_OP_bregx) {
        offset = operation->number2;
    } else if (atom != DW_OP_regx) {
        return false;
    }
    if (column > machine->pc && atom != DW_OP_call_frame_cfa)
        return false;
    *out_column = (unsigned)column;
    *out_offset = offset;
    return true;
}
