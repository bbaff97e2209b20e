#include "unwind/tables.h"

#include "base/memory.h"
#include "binary/dwarf/cfi_table.h"
#include "binary/elf/format.h"
#include "symbols/binary.h"
#include "unwind/cfi.h"
#include "unwind/idioms.h"
#include "unwind/sframe.h"

struct sc_tables {
    const sc_binary *binary;
    const sc_machine *machine;
    const sc_elf *file; // The code file, or failing that the debug file.
    sc_exidx exidx;
    sc_sframe sframe;
};

// Through segments, which outlast section headers. Linkers put .ARM.extab beside the index.
static sc_exidx find_exidx(const sc_elf *file)
{
    sc_exidx table = {0};
    const sc_elf_segment *index = sc_elf_segment_of_type(file, PT_ARM_EXIDX);
    if (!index)
        return table;
    table.index = (sc_exidx_section){sc_elf_segment_bytes(file, index), index->vaddr};
    size_t count;
    const sc_elf_segment *segments = sc_elf_segments(file, &count);
    for (size_t i = 0; i < count; i++) {
        uint64_t vaddr = segments[i].vaddr;
        if (segments[i].type == PT_LOAD && table.index.vaddr - vaddr < segments[i].file_size) {
            table.extra = (sc_exidx_section){sc_elf_bytes_at(file, vaddr), vaddr};
            break;
        }
    }
    return table;
}

static sc_sframe find_sframe(const sc_elf *file)
{
    const sc_elf_section *section = sc_elf_section_named(file, ".sframe");
    if (section)
        return (sc_sframe){section->bytes, section->vaddr};
    const sc_elf_segment *segment = sc_elf_segment_of_type(file, PT_GNU_SFRAME);
    return segment ? (sc_sframe){sc_elf_segment_bytes(file, segment), segment->vaddr}
                   : (sc_sframe){0};
}

sc_tables *sc_tables_open(const sc_binary *binary, const sc_machine *machine)
{
    const sc_elf *code_file = sc_binary_code_file(binary);
    const sc_elf *file = code_file ? code_file : sc_binary_debug_file(binary);
    if (!file || sc_elf_arch(file) != machine->arch)
        return NULL;
    sc_tables *tables = SC_NEW(sc_tables);
    *tables = (sc_tables){binary, machine, file, .sframe = find_sframe(file)};
    if (code_file && machine->arch == SC_ARCH_ARM)
        tables->exidx = find_exidx(code_file);
    return tables;
}

void sc_tables_destroy(sc_tables *tables)
{
    free(tables);
}

static bool compile_rule(const sc_tables *tables, uint64_t vaddr, sc_arena *arena,
                         const sc_rule **out)
{
    for (sc_cfi_source source = 0; source < SC_CFI_SOURCE_COUNT; source++) {
        const sc_cfi_table *table = sc_binary_cfi_table(tables->binary, source);
        sc_cfi_entry entry;
        if (table && sc_cfi_table_find(table, vaddr, &entry) &&
            sc_cfi_compile(&entry, tables->machine, vaddr, arena, out))
            return true;
    }
    return sc_sframe_compile(tables->sframe, tables->machine, vaddr, arena, out);
}

// Every call is 4 bytes in ARM code. In Thumb code, BL and BLX with an immediate are.
static bool follows_wide_call(const sc_elf *file, uint64_t return_vaddr)
{
    if (!(return_vaddr & 1))
        return true;
    sc_cursor call = sc_cursor_of(sc_elf_bytes_at(file, return_vaddr - 5));
    return (sc_cursor_u32(&call) & 0xc000f800) == 0xc000f000;
}

sc_site sc_tables_compile(sc_tables *tables, uint64_t vaddr, bool is_return, sc_arena *arena)
{
    const sc_machine *machine = tables->machine;
    sc_site site = {
        .kind = SC_SITE_RULE,
        .follows_wide_call = machine->arch == SC_ARCH_ARM && follows_wide_call(tables->file, vaddr),
    };
    sc_span code = sc_elf_bytes_at(tables->file, sc_machine_instruction_at(machine, vaddr));
    site.rule = sc_idiom_signal_return(machine, code, arena);
    if (site.rule)
        return site;

    uint64_t inside = is_return ? sc_machine_last_byte_of_call(machine, vaddr) : vaddr;
    if (compile_rule(tables, inside, arena, &site.rule)) {
        site.kind = site.rule ? SC_SITE_RULE : SC_SITE_OUTERMOST;
    } else if (sc_exidx_find(&tables->exidx, inside, &site.program)) {
        site.kind = SC_SITE_EXIDX;
    } else {
        site.rule = is_return ? NULL : sc_idiom_frameless(machine, code, arena);
        site.kind = site.rule ? SC_SITE_RULE : SC_SITE_NO_TABLE;
    }
    return site;
}
