#include "unwind/exidx.h"

enum { WORD = 4, ENTRY_SIZE = 2 * WORD, CANNOT_UNWIND = 1, SP = 13, LR = 14, PC = 15 };

// Tables refer to each other by signed 31-bit offsets from the word itself.
static uint32_t follow_offset(const sc_exidx_section *section, size_t at)
{
    uint32_t offset = sc_load_u32(section->bytes.data + at) & 0x7fffffff;
    return (uint32_t)(section->vaddr + at) + (offset | (offset << 1 & 0x80000000));
}

static bool is_compact(uint32_t word)
{
    return word >> 31;
}

// `bytes` starts with a description and runs to the end of what it may use.
static bool read_program(sc_span bytes, sc_exidx_program *out)
{
    sc_cursor cursor = sc_cursor_of(bytes);
    const char *words = bytes.data;
    uint32_t word = sc_cursor_u32(&cursor);
    uint16_t first = 1;
    unsigned more_words = 0;
    if (!is_compact(word)) {
        // The address of a personality routine. Those of GCC and LLVM go on with a count.
        words = cursor.at;
        more_words = sc_cursor_u32(&cursor) >> 24;
    } else if (word >> 24 == 0x81 || word >> 24 == 0x82) {
        first = 2;
        more_words = word >> 16 & 0xff;
    } else if (word >> 24 != 0x80) {
        return false;
    }
    sc_cursor_items(&cursor, more_words, WORD);
    if (cursor.overran)
        return false;
    *out = (sc_exidx_program){words, first, (uint16_t)(WORD * (1 + more_words))};
    return true;
}

bool sc_exidx_find(const sc_exidx *table, uint64_t vaddr, sc_exidx_program *out)
{
    const sc_exidx_section *index = &table->index;
    size_t low = 0;
    size_t high = index->bytes.size / ENTRY_SIZE;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((follow_offset(index, middle * ENTRY_SIZE) & ~1U) <= vaddr)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return false;

    size_t at = low * ENTRY_SIZE - WORD;
    uint32_t word = sc_load_u32(index->bytes.data + at);
    if (word == CANNOT_UNWIND)
        return false;
    if (is_compact(word))
        return read_program((sc_span){index->bytes.data + at, WORD}, out);
    uint64_t offset = follow_offset(index, at) - table->extra.vaddr;
    return offset < table->extra.bytes.size &&
           read_program(sc_span_skip(table->extra.bytes, offset), out);
}

// A failure is sticky.
typedef struct {
    sc_exidx_program program;
    sc_cpu cpu;
    bool failed;
} interpreter;

static unsigned next_byte(interpreter *run)
{
    if (run->program.first == run->program.end) {
        run->failed = true;
        return 0;
    }
    return (uint8_t)run->program.words[run->program.first++ ^ (WORD - 1)];
}

static uint64_t next_uleb(interpreter *run)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 32; shift += 7) {
        unsigned byte = next_byte(run);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    run->failed = true;
    return 0;
}

static void skip(interpreter *run, uint64_t size)
{
    run->cpu.columns[SP] = (uint32_t)(run->cpu.columns[SP] + size);
}

// An empty mask refuses to unwind, or is reserved.
static void pop(interpreter *run, unsigned mask)
{
    uint64_t address = run->cpu.columns[SP];
    run->failed |= !mask || !sc_cpu_knows(&run->cpu, SP);
    skip(run, (uint64_t)WORD * sc_count_bits(mask));
    for (unsigned column = 0; mask >> column; column++) {
        if (!(mask >> column & 1))
            continue;
        uint64_t value = 0;
        run->failed |= !sc_cpu_read_word(&run->cpu, address, &value);
        sc_cpu_set(&run->cpu, column, value);
        address += WORD;
    }
}

static unsigned next_low_mask(interpreter *run)
{
    unsigned mask = next_byte(run);
    run->failed |= mask == 0 || mask > 0xf;
    return mask & 0xf;
}

// Floating-point and vector registers only take room.
static void skip_coprocessor(interpreter *run, unsigned opcode)
{
    uint64_t size = 0;
    if (opcode == 0xb3 || opcode == 0xc6 || opcode == 0xc8 || opcode == 0xc9)
        size = 8 * (uint64_t)((next_byte(run) & 0xf) + 1);
    else if (opcode == 0xc7)
        size = (uint64_t)WORD * sc_count_bits(next_low_mask(run));
    else if ((opcode >= 0xb8 && opcode <= 0xc5) || (opcode >= 0xd0 && opcode <= 0xd7))
        size = 8 * (uint64_t)((opcode & 7) + 1);
    else
        run->failed = true;
    // Those saved by FSTMFDX are followed by a format word.
    skip(run, opcode < 0xc0 ? size + WORD : size);
}

static void move_to_stack_pointer(interpreter *run, unsigned column)
{
    run->failed |= column == SP || column == PC || !sc_cpu_knows(&run->cpu, column);
    sc_cpu_set(&run->cpu, SP, run->cpu.columns[column]);
}

static void execute(interpreter *run, unsigned opcode)
{
    if (opcode < 0x40)
        skip(run, (uint64_t)WORD * (opcode + 1));
    else if (opcode < 0x80)
        skip(run, -((uint64_t)WORD * (opcode - 0x40 + 1)));
    else if (opcode < 0x90)
        pop(run, ((opcode & 0xf) << 8 | next_byte(run)) << 4);
    else if (opcode < 0xa0)
        move_to_stack_pointer(run, opcode & 0xf);
    else if (opcode < 0xb0) // r4 and up, and perhaps lr.
        pop(run, ((2U << (opcode & 7)) - 1) << 4 | (opcode & 8 ? 1U << LR : 0));
    else if (opcode == 0xb0) // Finish.
        run->program.first = run->program.end;
    else if (opcode == 0xb1)
        pop(run, next_low_mask(run));
    else if (opcode == 0xb2)
        skip(run, 0x204 + WORD * next_uleb(run));
    else
        skip_coprocessor(run, opcode);
}

bool sc_exidx_run(sc_exidx_program program, sc_cpu *cpu)
{
    interpreter run = {.program = program, .cpu = *cpu};
    sc_cpu_forget(&run.cpu, PC);
    while (run.program.first < run.program.end && !run.failed)
        execute(&run, next_byte(&run));

    if (!sc_cpu_knows(&run.cpu, PC)) {
        run.failed |= !sc_cpu_knows(&run.cpu, LR);
        sc_cpu_set(&run.cpu, PC, run.cpu.columns[LR]);
        sc_cpu_forget(&run.cpu, LR);
    }
    if (run.failed || !sc_cpu_knows(&run.cpu, SP))
        return false;
    *cpu = run.cpu;
    return true;
}
