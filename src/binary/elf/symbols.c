#include "binary/elf/symbols.h"

#include "binary/elf/format.h"
#include "binary/elf/relocatable.h"

sc_elf_symbols sc_elf_fullest_symbols(const sc_elf *elf)
{
    const char *name = sc_elf_holds(elf, ".symtab") ? ".symtab" : ".dynsym";
    return sc_elf_symbols_of(sc_elf_headers_of(elf), sc_elf_section_named(elf, name));
}

bool sc_elf_symbol_value(const sc_elf *elf, sc_span name, uint64_t *out)
{
    sc_elf_symbols symbols = sc_elf_fullest_symbols(elf);
    for (size_t i = 0; i < symbols.count; i++) {
        sc_elf_symbol symbol = sc_elf_symbol_at(&symbols, i);
        if (symbol.name && symbol.section != SHN_UNDEF && sc_span_is(name, symbol.name)) {
            *out = symbol.value;
            return true;
        }
    }
    return false;
}

bool sc_is_mapping_symbol(sc_span name)
{
    if (sc_span_starts_with(name, "__dl_"))
        name = sc_span_skip(name, strlen("__dl_"));
    if (name.size < 2 || name.data[0] != '$' || !strchr("adtx", name.data[1]))
        return false;
    // RISC-V's may spell out the instruction set.
    return name.size == 2 || name.data[2] == '.' || sc_span_starts_with(name, "$xrv");
}

static bool names_code(const sc_elf_symbol *symbol, const sc_elf_section *section)
{
    if (symbol->type == STT_FUNC || symbol->type == STT_GNU_IFUNC)
        return true;
    return symbol->type == STT_NOTYPE && strcmp(section->name, ".text") == 0 &&
           !sc_is_mapping_symbol(sc_span_of(symbol->name)) && strncmp(symbol->name, ".L", 2) != 0;
}

static sc_binding binding_of(const sc_elf_symbol *symbol)
{
    if (symbol->binding == STB_WEAK)
        return SC_BINDING_WEAK;
    return symbol->binding == STB_LOCAL ? SC_BINDING_LOCAL : SC_BINDING_GLOBAL;
}

static void add_functions(sc_symbol_table *table, const sc_elf *elf)
{
    size_t section_count;
    const sc_elf_section *sections = sc_elf_sections(elf, &section_count);
    bool is_relocatable = sc_elf_is_relocatable(elf);
    uint64_t thumb_bit = sc_elf_arch(elf) == SC_ARCH_ARM;

    sc_elf_symbols symbols = sc_elf_fullest_symbols(elf);
    sc_symbol_table_reserve(table, symbols.count);
    for (size_t i = 0; i < symbols.count; i++) {
        sc_elf_symbol symbol = sc_elf_symbol_at(&symbols, i);
        if (!symbol.name || symbol.section == SHN_UNDEF || symbol.section >= section_count)
            continue;
        const sc_elf_section *section = &sections[symbol.section];
        if (!names_code(&symbol, section) || (is_relocatable && section->vaddr >= SC_ELF_SET_ASIDE))
            continue;
        uint64_t vaddr = (symbol.value & ~thumb_bit) + (is_relocatable ? section->vaddr : 0);
        uint64_t rest_of_section = section->size - SC_MIN(vaddr - section->vaddr, section->size);
        sc_symbol_table_add(table, (sc_symbol){.vaddr = vaddr,
                                               .size = symbol.size ? symbol.size : rest_of_section,
                                               .name = symbol.name,
                                               .binding = (uint8_t)binding_of(&symbol),
                                               .is_label = !symbol.size});
    }
}

sc_symbol_table *sc_elf_load_functions(const sc_elf *elf, sc_precedence precedence)
{
    sc_symbol_table *table = sc_symbol_table_create(precedence);
    const sc_elf_section *plt = sc_elf_section_named(elf, ".plt");
    if (plt && plt->vaddr && !sc_elf_is_relocatable(elf))
        sc_symbol_table_add(table, (sc_symbol){plt->vaddr, plt->size, "@plt"});
    add_functions(table, elf);
    const sc_elf *mini = sc_elf_holds(elf, ".symtab") ? NULL : sc_elf_mini_debug_info(elf);
    if (mini)
        add_functions(table, mini);
    return sc_symbol_table_finish(table);
}
