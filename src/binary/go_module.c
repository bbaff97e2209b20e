// Which section holds what depends on the release and on the linker, so both are found by content:
// the module starts with a pointer to the table, and one to the names within it.
#include "binary/go_module.h"

#include "binary/elf/format.h"

enum { RELOCATION_SIZE = 24 };

uint64_t sc_go_pointer_at(const sc_go_module *module, uint64_t vaddr)
{
    const uint32_t *number = sc_map_find(&module->relocated, vaddr);
    sc_cursor stored = sc_cursor_of(sc_elf_bytes_at(module->elf, vaddr));
    return number ? module->targets.items[*number] : sc_cursor_uint(&stored, module->word_size);
}

// Some linkers leave a zero where the loader will put a pointer. On 32-bit processors none does.
static void read_relocations(sc_go_module *module, sc_span bytes)
{
    for (sc_cursor entries = sc_cursor_of(bytes); entries.left >= RELOCATION_SIZE;) {
        uint64_t vaddr = sc_cursor_u64(&entries);
        uint64_t symbol = sc_cursor_u64(&entries) >> 32;
        uint64_t addend = sc_cursor_u64(&entries);
        if (!symbol && sc_map_number(&module->relocated, vaddr) == module->targets.count)
            SC_PUSH(&module->targets, addend);
    }
}

static bool starts_table(const sc_go_module *module, uint64_t vaddr, uint64_t names_vaddr)
{
    enum { SMALLEST_HEADER = 32, LARGEST_HEADER = 256 };
    if (names_vaddr - vaddr < SMALLEST_HEADER || names_vaddr - vaddr > LARGEST_HEADER)
        return false;
    sc_cursor header = sc_cursor_of(sc_elf_bytes_at(module->elf, vaddr));
    uint32_t magic = sc_cursor_u32(&header);
    bool is_padded = sc_cursor_u16(&header) == 0;
    sc_cursor_skip(&header, 1); // The size of an instruction.
    if ((magic != SC_GO_1_16 && magic != SC_GO_1_18 && magic != SC_GO_1_20) || !is_padded ||
        sc_cursor_u8(&header) != module->word_size)
        return false;
    sc_cursor_skip(&header, (magic == SC_GO_1_16 ? 2 : 3) * module->word_size);
    return sc_cursor_uint(&header, module->word_size) == names_vaddr - vaddr;
}

static bool search(sc_go_module *module, uint64_t start, uint64_t size)
{
    size = SC_MIN(size, sc_elf_bytes_at(module->elf, start).size);
    uint64_t previous = 0;
    for (uint64_t at = -start % module->word_size; at < size; at += module->word_size) {
        uint64_t pointer = sc_go_pointer_at(module, start + at);
        if (previous && starts_table(module, previous, pointer)) {
            module->table_vaddr = previous;
            module->vaddr = start + at - module->word_size;
            return true;
        }
        previous = pointer;
    }
    return false;
}

bool sc_go_module_find(const sc_elf *elf, sc_go_module *out)
{
    *out = (sc_go_module){elf, sc_elf_word_size(elf)};
    size_t count;
    const sc_elf_section *sections = sc_elf_sections(elf, &count);
    uint64_t budget = sc_elf_bytes(elf).size; // Sections and segments may overlap.
    for (size_t i = 0; i < count && out->word_size == 8; i++) {
        if (sections[i].type == SHT_RELA && sections[i].bytes.size <= budget) {
            budget -= sections[i].bytes.size;
            read_relocations(out, sections[i].bytes);
        }
    }
    const sc_elf_segment *segments = sc_elf_segments(elf, &count);
    for (size_t i = count; i--;) {
        uint64_t size = SC_MIN(segments[i].file_size, budget);
        if (segments[i].type != PT_LOAD || !(segments[i].flags & PF_W))
            continue;
        if (search(out, segments[i].vaddr, size))
            return true;
        budget -= size;
    }
    return false;
}

void sc_go_module_deinit(sc_go_module *module)
{
    sc_map_deinit(&module->relocated);
    SC_ARRAY_DEINIT(&module->targets);
}
