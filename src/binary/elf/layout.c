#include "binary/elf/layout.h"

#include "binary/elf/format.h"

enum { SMALLEST_PAGE = 4 << 10, LARGEST_PAGE = 64 << 10 };

static bool is_code(const sc_elf_segment *segment)
{
    return segment->type == PT_LOAD && segment->flags & PF_X;
}

bool sc_elf_holds_code(const sc_elf *elf)
{
    const sc_elf_section *text = sc_elf_section_named(elf, ".text");
    return !text || text->type != SHT_NOBITS;
}

// An offset in no code segment is taken to be shifted as the first one is.
static uint64_t vaddr_of_offset(const sc_elf *elf, uint64_t offset)
{
    size_t count;
    const sc_elf_segment *segments = sc_elf_segments(elf, &count);
    const sc_elf_segment *chosen = NULL;
    for (size_t i = 0; i < count; i++) {
        const sc_elf_segment *segment = &segments[i];
        if (is_code(segment) && (!chosen || offset - segment->file_offset < segment->file_size))
            chosen = segment;
    }
    return chosen ? offset - chosen->file_offset + chosen->vaddr : offset;
}

// A loader maps a segment whole, rounded out to pages, so the size tells which one a mapping holds.
static bool find_mapped_vaddr(const sc_elf *elf, sc_mapped_range mapped, uint64_t *out)
{
    size_t count;
    const sc_elf_segment *segments = sc_elf_segments(elf, &count);
    for (size_t i = 0; i < count; i++) {
        const sc_elf_segment *segment = &segments[i];
        for (uint64_t page = SMALLEST_PAGE; is_code(segment) && page <= LARGEST_PAGE; page *= 4) {
            uint64_t start = segment->vaddr & -page;
            uint64_t end = (segment->vaddr + segment->memory_size + page - 1) & -page;
            if (end - start == mapped.size && mapped.start % page == 0) {
                *out = start;
                return true;
            }
        }
    }
    return false;
}

static bool find_image_vaddr(const sc_elf *elf, uint64_t *out)
{
    size_t count;
    const sc_elf_segment *segments = sc_elf_segments(elf, &count);
    for (size_t i = 0; i < count; i++) {
        if (segments[i].type == PT_LOAD) {
            *out = segments[i].vaddr & -(uint64_t)SMALLEST_PAGE;
            return is_code(&segments[i]);
        }
    }
    return false;
}

bool sc_elf_vaddr_of(const sc_elf *elf, sc_mapped_range mapped, uint64_t ip, uint64_t *out)
{
    if (sc_elf_holds_code(elf)) {
        *out = vaddr_of_offset(elf, ip - mapped.start + mapped.file_offset);
        return true;
    }
    // When code comes first, the kernel reports one mapping of the whole image.
    uint64_t start;
    if (!(mapped.file_offset == 0 && find_image_vaddr(elf, &start)) &&
        !find_mapped_vaddr(elf, mapped, &start))
        return false;
    *out = ip - mapped.start + start;
    return true;
}
