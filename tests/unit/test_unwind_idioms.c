// The x86 instructions that say where the return address is without a table.
#include "unit.h"
#include "unwind/idioms.h"

// 0 if the code is not recognised.
static uint64_t caller_at(const char *code)
{
    static const uint32_t stack[] = {0x111, 0x222};
    static const uint64_t registers[9] = {[7] = 0x1000};
    const sc_machine *machine = sc_machine_of(SC_ARCH_X86, true);
    sc_cpu cpu;
    sc_cpu_init(&cpu, machine, 0x1ff, (sc_span){(const char *)registers, sizeof registers},
                (sc_span){(const char *)stack, sizeof stack});
    sc_arena arena = {0};
    const sc_rule *rule = sc_idiom_frameless(machine, sc_span_of(code), &arena);
    bool stepped = rule && sc_rule_apply(rule, &cpu);
    sc_arena_deinit(&arena);
    return stepped ? cpu.columns[machine->pc] : 0;
}

TEST(the_return_address_is_on_top_until_the_frame_pointer_is_pushed)
{
    assert_int_equal(caller_at("\x55\x89\xe5"), 0x111);     // push %ebp
    assert_int_equal(caller_at("\x89\xe5"), 0x222);         // mov %esp, %ebp
    assert_int_equal(caller_at("\xff\xa3\x0c"), 0x111);     // jmp *12(%ebx)
    assert_int_equal(caller_at("\x8b\x1c\x24\xc3"), 0x111); // mov (%esp), %ebx; ret
}

TEST(other_instructions_say_nothing)
{
    assert_int_equal(caller_at("\x8b\x1c\x24\x90"), 0);
    assert_int_equal(caller_at("\x89"), 0);
    assert_int_equal(caller_at(""), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_return_address_is_on_top_until_the_frame_pointer_is_pushed),
        cmocka_unit_test(other_instructions_say_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
