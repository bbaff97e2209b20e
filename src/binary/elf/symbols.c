#include "binary/elf/symbols.h"

#include "base/workers.h"
#include "binary/elf/format.h"
#include "binary/elf/relocatable.h"
#include "binary/symbol_sort.h"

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

// Workers each take a share of the entries: first to count its functions, then to fill them in.
typedef struct {
    sc_elf_symbols entries;
    const sc_elf_section *sections;
    size_t section_count;
    bool is_relocatable;
    uint64_t thumb_bit;
    sc_symbol_shares shares;
    size_t starts[SC_MOST_SYMBOL_SHARES + 1]; // Of each share's functions.
    sc_symbol *functions;                     // NULL while they are counted.
} decoding;

static inline bool decode_function(const decoding *work, size_t index, sc_symbol *out)
{
    sc_elf_symbol symbol = sc_elf_symbol_at(&work->entries, index);
    if (!symbol.name || symbol.section == SHN_UNDEF || symbol.section >= work->section_count)
        return false;
    const sc_elf_section *section = &work->sections[symbol.section];
    if (!names_code(&symbol, section) ||
        (work->is_relocatable && section->vaddr >= SC_ELF_SET_ASIDE))
        return false;
    uint64_t vaddr =
        (symbol.value & ~work->thumb_bit) + (work->is_relocatable ? section->vaddr : 0);
    uint64_t rest_of_section = section->size - SC_MIN(vaddr - section->vaddr, section->size);
    *out =
        (sc_symbol){.vaddr = vaddr,
                    .size = SC_MIN(symbol.size ? symbol.size : rest_of_section, UINT64_MAX - vaddr),
                    .name = symbol.name,
                    .binding = (uint8_t)binding_of(&symbol),
                    .is_label = !symbol.size};
    return true;
}

static void count_share(void *context, size_t share, unsigned thread SC_UNUSED)
{
    decoding *work = context;
    size_t count = 0;
    sc_symbol unused;
    for (size_t i = sc_symbol_share_start(work->shares, share),
                end = sc_symbol_share_start(work->shares, share + 1);
         i < end; i++)
        count += decode_function(work, i, &unused);
    work->starts[share + 1] = count;
}

// Fills as many as were counted, even if the mapped file has changed since.
static void fill_share(void *context, size_t share, unsigned thread SC_UNUSED)
{
    const decoding *work = context;
    size_t next = sc_symbol_share_start(work->shares, share);
    for (size_t at = work->starts[share]; at < work->starts[share + 1]; at++) {
        work->functions[at] = (sc_symbol){.name = ""};
        while (next < work->entries.count && !decode_function(work, next++, &work->functions[at]))
            ;
    }
}

static void add_functions(sc_symbol_table *table, const sc_elf *elf)
{
    decoding work = {
        .entries = sc_elf_fullest_symbols(elf),
        .is_relocatable = sc_elf_is_relocatable(elf),
        .thumb_bit = sc_elf_arch(elf) == SC_ARCH_ARM,
    };
    work.sections = sc_elf_sections(elf, &work.section_count);
    work.shares = sc_symbol_shares_of(work.entries.count);
    sc_parallel_for(sc_team_size(), work.shares.count, count_share, &work);
    for (size_t i = 0; i < work.shares.count; i++)
        work.starts[i + 1] += work.starts[i];
    work.functions = sc_symbol_table_add_later(table, work.starts[work.shares.count], NULL);
    sc_parallel_for(sc_team_size(), work.shares.count, fill_share, &work);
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
