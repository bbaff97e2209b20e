#include "binary/elf/relocatable.h"

#include "binary/elf/format.h"
#include "binary/elf/symbol_entries.h"

enum { LEB128 = 0 };

typedef enum { SET, ADD, SUBTRACT } operation;

typedef struct {
    sc_arch arch;
    uint32_t type;
    operation operation;
    unsigned bits; // Or LEB128, for a number that keeps its length.
} relocation_kind;

// RISC-V's linker may shorten code, so every distance in it is a pair of relocations.
static const relocation_kind kinds[] = {
    {SC_ARCH_X86_64, 1, SET, 64},        {SC_ARCH_X86_64, 10, SET, 32},
    {SC_ARCH_X86_64, 11, SET, 32},       {SC_ARCH_ARM64, 257, SET, 64},
    {SC_ARCH_ARM64, 258, SET, 32},       {SC_ARCH_X86, 1, SET, 32},
    {SC_ARCH_ARM, 2, SET, 32},           {SC_ARCH_RISCV64, 1, SET, 32},
    {SC_ARCH_RISCV64, 2, SET, 64},       {SC_ARCH_RISCV64, 33, ADD, 8},
    {SC_ARCH_RISCV64, 34, ADD, 16},      {SC_ARCH_RISCV64, 35, ADD, 32},
    {SC_ARCH_RISCV64, 36, ADD, 64},      {SC_ARCH_RISCV64, 37, SUBTRACT, 8},
    {SC_ARCH_RISCV64, 38, SUBTRACT, 16}, {SC_ARCH_RISCV64, 39, SUBTRACT, 32},
    {SC_ARCH_RISCV64, 40, SUBTRACT, 64}, {SC_ARCH_RISCV64, 52, SUBTRACT, 6},
    {SC_ARCH_RISCV64, 53, SET, 6},       {SC_ARCH_RISCV64, 54, SET, 8},
    {SC_ARCH_RISCV64, 55, SET, 16},      {SC_ARCH_RISCV64, 56, SET, 32},
    {SC_ARCH_RISCV64, 60, SET, LEB128},  {SC_ARCH_RISCV64, 61, SUBTRACT, LEB128},
};

static bool stays_loaded_as_code(const sc_elf_section *section)
{
    return section->flags & SHF_ALLOC && section->flags & SHF_EXECINSTR &&
           !sc_span_starts_with(sc_span_of(section->name), ".init");
}

// Returns where the section starts, and moves `*end` past it.
static uint64_t append(uint64_t *end, const sc_elf_section *section)
{
    uint64_t alignment = SC_MAX(section->alignment, 1);
    uint64_t start = (*end + alignment - 1) / alignment * alignment;
    *end = start + section->size;
    return start;
}

static size_t number_of_text(const sc_elf_section *sections, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(sections[i].name, ".text") == 0)
            return i;
    }
    return 0;
}

static uint64_t start_of_text(const sc_elf_section *sections, size_t count)
{
    uint64_t start = 0;
    uint64_t end = 0;
    for (size_t i = 0, text = number_of_text(sections, count); i <= text && i < count; i++) {
        if (stays_loaded_as_code(&sections[i]))
            start = append(&end, &sections[i]);
    }
    return start;
}

// What precedes .text is set aside too: it is stubs, whose size the kernel decides as it loads.
void sc_elf_place_sections(sc_elf_section *sections, size_t count)
{
    size_t text = number_of_text(sections, count);
    uint64_t lead = start_of_text(sections, count);
    uint64_t code_end = lead;
    uint64_t others_end = SC_ELF_SET_ASIDE;
    for (size_t i = 0; i < count; i++) {
        sc_elf_section *section = &sections[i];
        if (i >= text && stays_loaded_as_code(section))
            section->vaddr = append(&code_end, section) - lead;
        else
            section->vaddr = section->flags & SHF_ALLOC ? append(&others_end, section) : 0;
    }
}

uint64_t sc_elf_code_before_text(const sc_elf_headers *elf)
{
    size_t count = elf->sections.count;
    const sc_elf_section *sections = elf->sections.items;
    return elf->is_relocatable ? start_of_text(sections, count) : 0;
}

sc_elf_relocation sc_elf_relocation_read(const sc_elf_headers *elf, const sc_elf_section *table,
                                         sc_cursor *entries)
{
    size_t word_size = elf->word_size;
    unsigned type_bits = word_size == 8 ? 32 : 8;
    sc_elf_relocation relocation = {.offset = sc_cursor_uint(entries, word_size)};
    uint64_t info = sc_cursor_uint(entries, word_size);
    relocation.symbol = (uint32_t)(info >> type_bits);
    relocation.type = (uint32_t)(info & (((uint64_t)1 << type_bits) - 1));
    if (table->type == SHT_RELA)
        relocation.addend = sc_cursor_uint(entries, word_size);
    return relocation;
}

const sc_elf_section *sc_elf_relocations_for(const sc_elf_headers *elf,
                                             const sc_elf_section *section)
{
    size_t count = elf->sections.count;
    const sc_elf_section *sections = elf->sections.items;
    for (size_t i = 0; i < count && elf->is_relocatable; i++) {
        const sc_elf_section *table = &sections[i];
        if ((table->type == SHT_RELA || table->type == SHT_REL) && table->link < count &&
            table->info == (size_t)(section - sections))
            return table;
    }
    return NULL;
}

static uint64_t combine(operation wanted, uint64_t stored, uint64_t value)
{
    return wanted == SET ? value : wanted == ADD ? stored + value : stored - value;
}

static void patch_leb128(char *bytes, size_t room, operation wanted, uint64_t value)
{
    sc_cursor cursor = sc_cursor_of((sc_span){bytes, room});
    value = combine(wanted, sc_cursor_uleb(&cursor), value);
    for (size_t i = 0; !cursor.overran && i < room - cursor.left; i++, value >>= 7)
        bytes[i] = (char)((value & 0x7f) | ((uint8_t)bytes[i] & 0x80));
}

static void patch_bits(char *bytes, size_t room, unsigned bits, operation wanted, uint64_t value)
{
    size_t size = (bits + 7) / 8;
    uint64_t mask = UINT64_MAX >> (64 - bits);
    uint64_t stored = 0;
    if (size > room)
        return;
    memcpy(&stored, bytes, size);
    stored = (stored & ~mask) | (combine(wanted, stored, value) & mask);
    memcpy(bytes, &stored, size);
}

static const relocation_kind *kind_of(sc_arch arch, uint32_t type)
{
    for (size_t i = 0; i < SC_COUNT(kinds); i++) {
        if (kinds[i].arch == arch && kinds[i].type == type)
            return &kinds[i];
    }
    return NULL;
}

void sc_elf_relocate(const sc_elf_headers *elf, const sc_elf_section *table, char *bytes,
                     size_t size)
{
    size_t count = elf->sections.count;
    const sc_elf_section *sections = elf->sections.items;
    sc_elf_symbols symbols = sc_elf_symbols_of(elf, &sections[table->link]);
    for (sc_cursor entries = sc_cursor_of(table->bytes); entries.left;) {
        sc_elf_relocation relocation = sc_elf_relocation_read(elf, table, &entries);
        const relocation_kind *kind = kind_of(elf->arch, relocation.type);
        if (!kind || entries.overran || relocation.offset >= size)
            continue;
        sc_elf_symbol symbol = sc_elf_symbol_at(&symbols, relocation.symbol);
        uint64_t value = symbol.value + relocation.addend;
        if (symbol.section < count)
            value += sections[symbol.section].vaddr;
        // Without an addend of its own, a relocation has it in the place that it changes.
        operation wanted = table->type == SHT_REL ? ADD : kind->operation;
        size_t room = size - relocation.offset;
        if (kind->bits == LEB128)
            patch_leb128(bytes + relocation.offset, room, wanted, value);
        else
            patch_bits(bytes + relocation.offset, room, kind->bits, wanted, value);
    }
}
