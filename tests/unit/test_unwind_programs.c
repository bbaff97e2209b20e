// The two interpreters of unwind tables: DWARF expressions and ARM's exidx opcodes.
#include "binary/dwarf/format.h"
#include "unit.h"
#include "unwind/exidx.h"
#include "unwind/expression.h"

enum { STACK_ADDRESS = 0x1000, STACK_WORDS = 512, SP = 13, PC = 15 };

// Register n holds 100 + n, and word n of the stack 500 + n.
typedef struct {
    uint32_t stack[STACK_WORDS];
    sc_cpu cpu;
} arm_state;

static void set_up(arm_state *arm)
{
    uint64_t registers[16];
    for (unsigned i = 0; i < SC_COUNT(registers); i++)
        registers[i] = i == SP ? STACK_ADDRESS : 100 + i;
    for (unsigned i = 0; i < STACK_WORDS; i++)
        arm->stack[i] = 500 + i;
    sc_cpu_init(&arm->cpu, sc_machine_of(SC_ARCH_ARM, true), 0xffff,
                (sc_span){(char *)registers, sizeof registers},
                (sc_span){(char *)arm->stack, sizeof arm->stack});
}

enum { FAILS = 0x7777 };

static uint64_t evaluate(const uint8_t *code, size_t size)
{
    arm_state arm;
    set_up(&arm);
    uint64_t value;
    sc_expression expression = {{(const char *)code, size}};
    return sc_expression_evaluate(expression, &arm.cpu, &value) ? value : FAILS;
}

#define EVALUATE(...) evaluate((uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))
#define TWO_BYTES(value) (uint8_t)(value), (uint8_t)((uint64_t)(value) >> 8)
#define NUMBER(value) DW_OP_const4u + 1, TWO_BYTES(value), TWO_BYTES((uint64_t)(value) >> 16)

TEST(arithmetic_is_that_of_the_machine)
{
    static const struct {
        int64_t a, b;
        uint8_t atom;
        uint32_t result;
    } cases[] = {
        {7, 2, DW_OP_minus, 5},
        {7, 2, DW_OP_plus, 9},
        {7, 2, DW_OP_mul, 14},
        {-7, 2, DW_OP_div, (uint32_t)-3},
        {INT32_MIN, -1, DW_OP_div, 0x80000000},
        {7, 0, DW_OP_div, FAILS},
        {7, 4, DW_OP_mod, 3},
        {7, 0, DW_OP_mod, FAILS},
        {6, 3, DW_OP_and, 2},
        {6, 3, DW_OP_or, 7},
        {6, 3, DW_OP_xor, 5},
        {3, 31, DW_OP_shl, 0x80000000},
        {1, 200, DW_OP_shl, 0},
        {-1, 28, DW_OP_shr, 15},
        {-16, 2, DW_OP_shra, (uint32_t)-4},
        {-1, 1, DW_OP_lt, 1},
        {1, 1, DW_OP_le, 1},
        {-1, 1, DW_OP_gt, 0},
        {1, 2, DW_OP_ge, 0},
        {2, 2, DW_OP_eq, 1},
        {2, 2, DW_OP_ne, 0},
        {0, -5, DW_OP_abs, 5},
        {0, -5, DW_OP_neg, 5},
        {0, -1, DW_OP_not, 0},
        {1, 2, DW_OP_swap, 1},
        {1, 2, DW_OP_over, 1},
        {1, 2, DW_OP_drop, 1},
        {1, 2, DW_OP_rot, FAILS},
        {1, 2, DW_OP_nop + 2, FAILS},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++)
        assert_int_equal(EVALUATE(NUMBER(cases[i].a), NUMBER(cases[i].b), cases[i].atom),
                         cases[i].result);
    assert_int_equal(EVALUATE(NUMBER(1), NUMBER(2), NUMBER(3), DW_OP_rot, DW_OP_pick, 2), 3);
}

TEST(expressions_read_only_what_was_saved)
{
    enum { FROM_SP = DW_OP_breg0 + SP };
    assert_int_equal(EVALUATE(FROM_SP, 8, DW_OP_deref), 502);
    assert_int_equal(EVALUATE(DW_OP_bregx, SP, 4, DW_OP_deref_size, 1), 501 & 0xff);
    assert_int_equal(EVALUATE(FROM_SP, 0x7c, DW_OP_deref), FAILS);
    assert_int_equal(EVALUATE(FROM_SP, 0, NUMBER(4 * STACK_WORDS - 3), DW_OP_plus, DW_OP_deref),
                     FAILS);
    assert_int_equal(EVALUATE(FROM_SP, 0, DW_OP_deref_size, 9), FAILS);
    assert_int_equal(EVALUATE(DW_OP_bregx, 100, 0), FAILS);
    assert_int_equal(EVALUATE(DW_OP_const4u, 1, 2), FAILS);
}

TEST(branches_stay_inside_and_loops_end)
{
    assert_int_equal(EVALUATE(NUMBER(5), NUMBER(1), DW_OP_bra, TWO_BYTES(1), DW_OP_neg), 5);
    assert_int_equal(EVALUATE(NUMBER(-5), NUMBER(0), DW_OP_bra, TWO_BYTES(1), DW_OP_neg), 5);
    assert_int_equal(EVALUATE(NUMBER(5), DW_OP_skip, TWO_BYTES(2), DW_OP_nop), FAILS);
    assert_int_equal(EVALUATE(NUMBER(5), DW_OP_skip, TWO_BYTES(-9)), FAILS);
    assert_int_equal(EVALUATE(NUMBER(5), DW_OP_skip, TWO_BYTES(-3)), FAILS);
    assert_int_equal(EVALUATE(NUMBER(5), DW_OP_dup, DW_OP_skip, TWO_BYTES(-4)), FAILS);
}

// Runs three opcodes that are stored in the index itself.
static bool run_inline(uint32_t opcodes, arm_state *arm)
{
    uint32_t index[] = {0, 0x80000000 | opcodes};
    sc_exidx table = {.index = {{(char *)index, sizeof index}}};
    sc_exidx_program program;
    set_up(arm);
    assert_true(sc_exidx_find(&table, 0, &program));
    return sc_exidx_run(program, &arm->cpu);
}

TEST(exidx_opcodes_move_the_stack_and_find_the_caller)
{
    static const struct {
        uint32_t opcodes, popped, pc;
    } cases[] = {
        {0xb0b0b0, 0, 114},  {0x03b0b0, 16, 114},    {0x0340b0, 12, 114}, {0xa8b0b0, 8, 501},
        {0x01abb0, 28, 506}, {0xa1b0b0, 8, 114},     {0x8400b0, 4, 500},  {0x8801b0, 8, 501},
        {0xb10aa8, 16, 503}, {0xb201b0, 0x208, 114}, {0xc981a8, 24, 505}, {0xb301b0, 20, 114},
        {0xb9b0b0, 20, 114}, {0xd2b0b0, 24, 114},    {0xc703b0, 8, 114},  {0xb0a8b0, 0, 114},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        arm_state arm;
        assert_true(run_inline(cases[i].opcodes, &arm));
        assert_int_equal(arm.cpu.columns[SP], STACK_ADDRESS + cases[i].popped);
        assert_int_equal(arm.cpu.columns[PC], cases[i].pc);
    }
}

TEST(exidx_takes_the_stack_pointer_from_a_register_or_the_stack)
{
    arm_state arm;
    assert_true(run_inline(0x9700b0, &arm));
    assert_int_equal(arm.cpu.columns[SP], 107 + 4);
    assert_true(run_inline(0x8600b0, &arm));
    assert_int_equal(arm.cpu.columns[SP], 500);
    assert_int_equal(arm.cpu.columns[PC], 501);
}

TEST(bad_exidx_opcodes_leave_the_registers_alone)
{
    static const uint32_t bad[] = {0x8000b0, 0x9db0b0, 0xb100b0, 0xb110b0, 0xb4b0b0,
                                   0xffb0b0, 0x000084, 0xb28080, 0x40a8b0};
    for (size_t i = 0; i < SC_COUNT(bad); i++) {
        arm_state arm;
        assert_false(run_inline(bad[i], &arm));
        assert_int_equal(arm.cpu.columns[SP], STACK_ADDRESS);
        assert_int_equal(arm.cpu.columns[PC], 115);
    }
}

static uint32_t offset_to(uint32_t target, uint32_t from)
{
    return (target - from) & 0x7fffffff;
}

TEST(exidx_entries_are_found_by_address)
{
    uint32_t index[] = {
        offset_to(0x100, 0x900), offset_to(0x800, 0x904), // Compact, in two words.
        offset_to(0x200, 0x908), 1,                       // Cannot be unwound.
        offset_to(0x300, 0x910), offset_to(0x808, 0x914), // With a personality routine.
        offset_to(0x400, 0x918), offset_to(0x810, 0x91c), // Longer than its section.
    };
    uint32_t extra[] = {0x81010101, 0x01a8b0b0, 0x1234, 0x0000a8b0, 0x8105b0b0};
    sc_exidx table = {{{(char *)index, sizeof index}, 0x900},
                      {{(char *)extra, sizeof extra}, 0x800}};
    static const uint32_t callers[][2] = {{0xff, 0},  {0x100, 507}, {0x1ff, 507},
                                          {0x200, 0}, {0x3ff, 502}, {0x400, 0}};
    for (size_t i = 0; i < SC_COUNT(callers); i++) {
        arm_state arm;
        sc_exidx_program program;
        set_up(&arm);
        bool found =
            sc_exidx_find(&table, callers[i][0], &program) && sc_exidx_run(program, &arm.cpu);
        assert_int_equal(found ? arm.cpu.columns[PC] : 0, callers[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_that_of_the_machine),
        cmocka_unit_test(expressions_read_only_what_was_saved),
        cmocka_unit_test(branches_stay_inside_and_loops_end),
        cmocka_unit_test(exidx_opcodes_move_the_stack_and_find_the_caller),
        cmocka_unit_test(exidx_takes_the_stack_pointer_from_a_register_or_the_stack),
        cmocka_unit_test(bad_exidx_opcodes_leave_the_registers_alone),
        cmocka_unit_test(exidx_entries_are_found_by_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
