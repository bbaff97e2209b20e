#include "unwind/tables.h"

#include <elf.h>
#include <errno.h>

#include "base/memory.h"
#include "binary/elf/elf.h"
#include "symbols/binary.h"
#include "unwind/cfi.h"
#include "unwind/cfi_table.h"
#include "unwind/idioms.h"

// In the order of their cost to open.
typedef enum {
    EH_FRAME,
    DEBUG_FRAME,
    SEPARATE_DEBUG_FRAME,
    MINI_DEBUG_FRAME,
    CFI_SOURCE_COUNT,
} cfi_source;

struct sc_tables {
    const sc_binary *binary;
    const sc_machine *machine;
    const sc_elf *file; // The code file, or failing that the debug file.
    sc_exidx exidx;
    sc_cfi_table cfi[CFI_SOURCE_COUNT];
    unsigned cfi_opened;
};

// Through segments, which outlast section headers. Linkers put .ARM.extab beside the index.
static sc_exidx find_exidx(const sc_elf *file)
{
    sc_exidx table = {0};
    size_t count;
    const sc_elf_segment *segments = sc_elf_segments(file, &count);
    for (size_t i = 0; i < count; i++) {
        if (segments[i].type != PT_ARM_EXIDX)
            continue;
        sc_span bytes = sc_elf_bytes_at(file, segments[i].vaddr);
        table.index =
            (sc_exidx_section){sc_span_head(bytes, segments[i].file_size), segments[i].vaddr};
        break;
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t vaddr = segments[i].vaddr;
        if (segments[i].type == PT_LOAD && table.index.vaddr - vaddr < segments[i].file_size) {
            table.extra = (sc_exidx_section){sc_elf_bytes_at(file, vaddr), vaddr};
            break;
        }
    }
    return table;
}

sc_tables *sc_tables_open(const sc_binary *binary, const sc_machine *machine)
{
    const sc_elf *code_file = sc_binary_code_file(binary);
    const sc_elf *file = code_file ? code_file : sc_binary_debug_file(binary);
    if (!file || sc_elf_arch(file) != machine->arch)
        return NULL;
    sc_tables *tables = SC_NEW(sc_tables);
    *tables = (sc_tables){binary, machine, file};
    if (code_file && machine->arch == SC_ARCH_ARM)
        tables->exidx = find_exidx(code_file);
    return tables;
}

void sc_tables_destroy(sc_tables *tables)
{
    if (!tables)
        return;
    for (unsigned source = 0; source < tables->cfi_opened; source++)
        sc_cfi_table_deinit(&tables->cfi[source]);
    free(tables);
}

static void open_cfi(sc_tables *tables, cfi_source source)
{
    sc_cfi_table *table = &tables->cfi[source];
    if (source == EH_FRAME) {
        sc_cfi_table_init_eh_frame(table, tables->file);
    } else if (source == DEBUG_FRAME) {
        sc_cfi_table_init_debug_frame(table, tables->file);
    } else if (source == SEPARATE_DEBUG_FRAME) {
        const sc_elf *debug_file = sc_binary_debug_file(tables->binary);
        sc_cfi_table_init_debug_frame(table, debug_file == tables->file ? NULL : debug_file);
    } else {
        sc_cfi_table_init_debug_frame(table, sc_elf_mini_debug_info(tables->file));
    }
}

static bool compile_cfi(sc_tables *tables, uint64_t vaddr, sc_arena *arena, const sc_rule **out)
{
    for (unsigned source = 0; source < CFI_SOURCE_COUNT; source++) {
        errno = 0;
        if (source == tables->cfi_opened)
            open_cfi(tables, tables->cfi_opened++);
        if (sc_cfi_compile(tables->cfi[source].cfi, tables->machine, vaddr, arena, out))
            return true;
        // libdw's own error codes are private.
        if (errno == ENOMEM)
            sc_out_of_memory();
    }
    return false;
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
    if (compile_cfi(tables, inside, arena, &site.rule)) {
        site.kind = site.rule ? SC_SITE_RULE : SC_SITE_OUTERMOST;
    } else if (sc_exidx_find(&tables->exidx, inside, &site.program)) {
        site.kind = SC_SITE_EXIDX;
    } else {
        site.rule = is_return ? NULL : sc_idiom_frameless(machine, code, arena);
        site.kind = site.rule ? SC_SITE_RULE : SC_SITE_NO_TABLE;
    }
    return site;
}
