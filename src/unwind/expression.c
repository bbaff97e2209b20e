#include "unwind/expression.h"

#include "binary/dwarf/format.h"

// Compilers emit a dozen operations at most; a branch can loop for ever.
enum { MOST_VALUES = 32, MOST_OPERATIONS_RUN = 256 };

// A failure is sticky, and later pops yield zero.
typedef struct {
    const sc_cpu *cpu;
    sc_span whole;
    sc_cursor code;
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

static void branch(evaluation *run, bool is_taken)
{
    uint64_t distance = (uint64_t)sc_cursor_int(&run->code, 2);
    if (is_taken && !run->code.overran)
        run->code = sc_cursor_at(run->whole, run->whole.size - run->code.left + distance);
}

static uint64_t divide(evaluation *run, int64_t dividend, int64_t divisor)
{
    if (divisor == 0)
        return fail(run);
    return divisor == -1 ? -(uint64_t)dividend : (uint64_t)(dividend / divisor);
}

static uint64_t combine(evaluation *run, uint8_t opcode, uint64_t a, uint64_t b)
{
    switch (opcode) {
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

// Their codes go by size, unsigned and then signed, and end with those of LEB128.
static uint64_t read_constant(sc_cursor *code, uint8_t opcode)
{
    unsigned number = (unsigned)opcode - DW_OP_const1u;
    bool is_signed = number % 2;
    if (opcode > DW_OP_const8s)
        return sc_cursor_leb(code, is_signed);
    size_t size = (size_t)1 << number / 2;
    return is_signed ? (uint64_t)sc_cursor_int(code, size) : sc_cursor_uint(code, size);
}

// The result of an operation that pushes one value.
static uint64_t compute(evaluation *run, uint8_t opcode)
{
    unsigned column;
    int64_t offset;
    if (sc_operation_reads_column(opcode, &run->code, run->cpu->machine, &column, &offset))
        return sc_cpu_knows(run->cpu, column) ? run->cpu->columns[column] + (uint64_t)offset
                                              : fail(run);
    if (opcode >= DW_OP_lit0 && opcode <= DW_OP_lit31)
        return (uint64_t)opcode - DW_OP_lit0;
    if (opcode >= DW_OP_const1u && opcode <= DW_OP_consts)
        return read_constant(&run->code, opcode);

    switch (opcode) {
    case DW_OP_dup:
        return peek(run, 0);
    case DW_OP_over:
        return peek(run, 1);
    case DW_OP_pick:
        return peek(run, sc_cursor_u8(&run->code));
    case DW_OP_deref:
        return load(run, pop(run), run->cpu->machine->word_size);
    case DW_OP_deref_size:
        return load(run, pop(run), sc_cursor_u8(&run->code));
    case DW_OP_plus_uconst:
        return pop(run) + sc_cursor_uleb(&run->code);
    case DW_OP_neg:
        return -pop(run);
    case DW_OP_not:
        return ~pop(run);
    case DW_OP_abs:
        return as_signed(run, peek(run, 0)) < 0 ? -pop(run) : pop(run);
    default: {
        uint64_t second = pop(run);
        return combine(run, opcode, pop(run), second);
    }
    }
}

static void execute(evaluation *run, uint8_t opcode)
{
    switch (opcode) {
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
    case DW_OP_bra:
        branch(run, opcode == DW_OP_skip || pop(run));
        break;
    default:
        push(run, compute(run, opcode));
    }
}

bool sc_expression_evaluate(sc_expression expression, const sc_cpu *cpu, uint64_t *out)
{
    evaluation run = {cpu, expression.code, sc_cursor_of(expression.code)};
    if (expression.starts_with_cfa)
        push(&run, sc_cpu_knows(cpu, SC_COLUMN_CFA) ? cpu->columns[SC_COLUMN_CFA] : fail(&run));
    for (unsigned done = 0; run.code.left && !run.failed; done++) {
        if (done == MOST_OPERATIONS_RUN)
            return false;
        execute(&run, sc_cursor_u8(&run.code));
    }
    uint64_t value = pop(&run);
    if (run.failed || run.code.overran)
        return false;
    *out = value;
    return true;
}

bool sc_operation_reads_column(uint8_t opcode, sc_cursor *code, const sc_machine *machine,
                               unsigned *out_column, int64_t *out_offset)
{
    bool is_numbered = opcode >= DW_OP_breg0 && opcode <= DW_OP_breg31;
    if (!is_numbered && opcode != DW_OP_bregx && opcode != DW_OP_regx)
        return false;
    uint64_t column = is_numbered ? (uint64_t)opcode - DW_OP_breg0 : sc_cursor_uleb(code);
    *out_column = (unsigned)column;
    *out_offset = opcode == DW_OP_regx ? 0 : sc_cursor_sleb(code);
    return column <= machine->pc && !code->overran;
}
