// Linkers lay the stubs out differently, so each is decoded: the slot of the global offset table
// that it jumps through has a relocation, which names the target.
#include "binary/elf/plt.h"

#include "base/buffer.h"
#include "base/cursor.h"
#include "base/map.h"
#include "binary/demangle.h"
#include "binary/elf/format.h"
#include "binary/elf/relocatable.h"
#include "binary/elf/symbols.h"

static const char *const stub_sections[] = {".plt", ".plt.sec", ".plt.got", ".iplt"};

typedef struct {
    const sc_elf *elf;
    sc_text_list targets;
    sc_map target_of_slot;
    sc_map target_of_resolver; // For indirect functions, whose relocations have no symbol.
} stub_targets;

static void add_target(stub_targets *known, sc_map *map, uint64_t vaddr, const char *name)
{
    (void)sc_map_get(map, vaddr, (uint32_t)known->targets.count);
    SC_PUSH(&known->targets, name);
}

static const char *find_target(const stub_targets *known, const sc_map *map, uint64_t vaddr)
{
    const uint32_t *index = sc_map_find(map, vaddr);
    return index ? known->targets.items[*index] : NULL;
}

static void read_resolvers(stub_targets *known)
{
    sc_elf_symbols symbols = sc_elf_fullest_symbols(known->elf);
    for (size_t i = 0; i < symbols.count; i++) {
        sc_elf_symbol symbol = sc_elf_symbol_at(&symbols, i);
        if (symbol.type == STT_GNU_IFUNC && symbol.name)
            add_target(known, &known->target_of_resolver, symbol.value, symbol.name);
    }
}

static void read_relocations(stub_targets *known, const char *section_name)
{
    size_t section_count;
    const sc_elf_section *sections = sc_elf_sections(known->elf, &section_count);
    const sc_elf_section *section = sc_elf_section_named(known->elf, section_name);
    if (!section || section->link >= section_count)
        return;
    sc_elf_symbols symbols =
        sc_elf_symbols_of(sc_elf_headers_of(known->elf), &sections[section->link]);
    for (sc_cursor cursor = sc_cursor_of(section->bytes); cursor.left;) {
        sc_elf_relocation slot =
            sc_elf_relocation_read(sc_elf_headers_of(known->elf), section, &cursor);
        const char *name = sc_elf_symbol_at(&symbols, slot.symbol).name;
        if (!name)
            name = find_target(known, &known->target_of_resolver, slot.addend);
        if (name)
            add_target(known, &known->target_of_slot, slot.offset, name);
    }
}

static uint64_t sign_extend(uint64_t value, unsigned bits)
{
    uint64_t sign = (uint64_t)1 << (bits - 1);
    return (value ^ sign) - sign;
}

// Each decoder gives the slot through which the stub that starts at `code` jumps, or 0.

static uint64_t x86_slot(const sc_elf *elf, sc_span code, uint64_t vaddr)
{
    enum { JUMP_SIZE = 6, JUMP_ABSOLUTE = 0x25ff, JUMP_BY_EBX = 0xa3ff };
    for (size_t at = 0; at + JUMP_SIZE <= code.size; at++) {
        uint16_t opcode = sc_load_u16(code.data + at);
        uint32_t operand = sc_load_u32(code.data + at + 2);
        if (opcode == JUMP_ABSOLUTE)
            return sc_elf_is_64_bit(elf) ? vaddr + at + JUMP_SIZE + sign_extend(operand, 32)
                                         : operand;
        if (opcode == JUMP_BY_EBX && !sc_elf_is_64_bit(elf)) {
            const sc_elf_section *got = sc_elf_section_named(elf, ".got.plt");
            got = got ? got : sc_elf_section_named(elf, ".got");
            return got ? (uint32_t)(got->vaddr + operand) : 0;
        }
    }
    return 0;
}

// [bti c;] adrp x16, page; ldr x17, [x16, offset]
static uint64_t arm64_slot(sc_cursor code, uint64_t vaddr)
{
    uint32_t adrp = sc_cursor_u32(&code);
    if (adrp == 0xd503245f) {
        adrp = sc_cursor_u32(&code);
        vaddr += 4;
    }
    uint32_t load = sc_cursor_u32(&code);
    if ((adrp & 0x9f00001f) != 0x90000010 || (load & 0xffc003ff) != 0xf9400211)
        return 0;
    uint64_t pages = sign_extend((adrp >> 3 & 0x1ffffc) | (adrp >> 29 & 3), 21);
    return (((vaddr >> 12) + pages) << 12) + (uint64_t)(load >> 10 & 0xfff) * 8;
}

// add ip, pc, high; add ip, ip, middle; ldr pc, [ip, low]!
static uint64_t arm_slot(sc_cursor code, uint64_t vaddr)
{
    uint32_t high = sc_cursor_u32(&code);
    uint32_t middle = sc_cursor_u32(&code);
    uint32_t low = sc_cursor_u32(&code);
    if (high >> 8 != 0xe28fc6 || middle >> 8 != 0xe28cca || low >> 12 != 0xe5bcf)
        return 0;
    return vaddr + 8 + ((high & 0xff) << 20 | (middle & 0xff) << 12 | (low & 0xfff));
}

// auipc t3, high; ld t3, low(t3)
static uint64_t riscv_slot(sc_cursor code, uint64_t vaddr)
{
    uint32_t high = sc_cursor_u32(&code);
    uint32_t low = sc_cursor_u32(&code);
    if ((high & 0xfff) != 0xe17 || (low & 0xfffff) != 0xe3e03)
        return 0;
    return vaddr + sign_extend(high & 0xfffff000, 32) + sign_extend(low >> 20, 12);
}

static uint64_t slot_of(const sc_elf *elf, sc_span code, uint64_t vaddr, size_t alignment)
{
    switch (sc_elf_arch(elf)) {
    case SC_ARCH_X86:
    case SC_ARCH_X86_64:
        return x86_slot(elf, sc_span_head(code, alignment), vaddr);
    case SC_ARCH_ARM64:
        return arm64_slot(sc_cursor_of(code), vaddr);
    case SC_ARCH_ARM:
        return arm_slot(sc_cursor_of(code), vaddr);
    case SC_ARCH_RISCV64:
        return riscv_slot(sc_cursor_of(code), vaddr);
    default:
        return 0;
    }
}

static size_t stub_alignment(const sc_elf *elf, const sc_elf_section *section)
{
    if (sc_elf_arch(elf) != SC_ARCH_X86 && sc_elf_arch(elf) != SC_ARCH_X86_64)
        return 4;
    // A stub that is a bare jump, padded with a two-byte no-op or with traps, takes half the room.
    sc_span padding = sc_span_skip(section->bytes, 6);
    bool is_short =
        sc_span_starts_with(section->bytes, "\xff") &&
        (sc_span_starts_with(padding, "\x66\x90") || sc_span_starts_with(padding, "\xcc\xcc"));
    return is_short ? 8 : 16;
}

static void add_stubs(sc_symbol_table *table, const stub_targets *known, const char *section_name)
{
    const sc_elf_section *section = sc_elf_section_named(known->elf, section_name);
    if (!section)
        return;
    size_t alignment = stub_alignment(known->elf, section);
    sc_buffer name = {0};
    uint64_t previous_slot = 0;
    for (size_t at = 0; at < section->bytes.size; at += alignment) {
        sc_span code = sc_span_skip(section->bytes, at);
        uint64_t slot = slot_of(known->elf, code, section->vaddr + at, alignment);
        if (!slot || slot == previous_slot)
            continue;
        previous_slot = slot;
        const char *target = find_target(known, &known->target_of_slot, slot);
        name.count = 0;
        sc_buffer_printf(&name, "%.*s@plt", SC_LONGEST_MANGLED_NAME, target ? target : "");
        sc_symbol_table_add(table,
                            (sc_symbol){.vaddr = section->vaddr + at,
                                        .size = code.size,
                                        .name = sc_symbol_table_keep(table, sc_buffer_span(&name)),
                                        .is_label = true});
    }
    sc_buffer_deinit(&name);
}

sc_plt_bounds sc_plt_bounds_of(const sc_elf *elf)
{
    sc_plt_bounds bounds = {UINT64_MAX, 0};
    for (size_t i = 0; i < SC_COUNT(stub_sections); i++) {
        const sc_elf_section *section = sc_elf_section_named(elf, stub_sections[i]);
        if (!section)
            continue;
        bounds.start = SC_MIN(bounds.start, section->vaddr);
        bounds.end = SC_MAX(bounds.end, section->vaddr + section->size);
    }
    return bounds;
}

bool sc_plt_covers(const sc_elf *elf, uint64_t vaddr)
{
    for (size_t i = 0; i < SC_COUNT(stub_sections); i++) {
        const sc_elf_section *section = sc_elf_section_named(elf, stub_sections[i]);
        if (section && vaddr - section->vaddr < section->size)
            return true;
    }
    return false;
}

sc_symbol_table *sc_plt_load(const sc_elf *elf)
{
    static const char *const relocations[] = {".rela.plt", ".rel.plt", ".rela.dyn", ".rel.dyn"};
    stub_targets known = {elf};
    read_resolvers(&known);
    for (size_t i = 0; i < SC_COUNT(relocations); i++)
        read_relocations(&known, relocations[i]);
    sc_symbol_table *table = sc_symbol_table_create(SC_PREFER_LAST_ALIAS);
    for (size_t i = 0; i < SC_COUNT(stub_sections); i++)
        add_stubs(table, &known, stub_sections[i]);
    SC_ARRAY_DEINIT(&known.targets);
    sc_map_deinit(&known.target_of_slot);
    sc_map_deinit(&known.target_of_resolver);
    return sc_symbol_table_finish(table);
}
