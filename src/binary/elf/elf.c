#include "binary/elf/elf.h"

#include "base/cursor.h"
#include "base/file.h"
#include "base/once.h"
#include "binary/elf/compression.h"
#include "binary/elf/contents.h"
#include "binary/elf/format.h"
#include "binary/elf/relocatable.h"
#include "platform/pages.h"

enum { LARGEST_MINI_DEBUG_INFO = 256 << 20, LARGEST_MODULE = 1 << 30, LARGE_FILE = 64 << 20 };

typedef struct {
    sc_once room_once;
    sc_once once;
    sc_section_state state;
    sc_buffer converted;
} section_contents;

struct sc_elf {
    sc_span mapping; // This holds the bytes, or else `copy` does.
    sc_buffer copy;
    bool is_large; // Then `fd` stays open.
    int fd;
    sc_span bytes;
    sc_elf_headers headers;
    section_contents *contents; // For each section.
    sc_once mini_once;
    sc_elf *mini;
};

// Takes over `elf`, which has its bytes.
static sc_error *finish_opening(sc_elf *elf, const char *name, sc_elf **out)
{
    sc_elf_headers *headers = &elf->headers;
    if (!sc_elf_headers_read(headers, elf->bytes)) {
        sc_elf_close(elf);
        return sc_error_create(SC_ERROR_CORRUPT, "%s: not a little-endian ELF file", name);
    }
    if (headers->is_relocatable)
        sc_elf_place_sections(headers->sections.items, headers->sections.count);
    elf->contents = sc_alloc_zeroed(headers->sections.count, sizeof *elf->contents);
    *out = elf;
    return NULL;
}

static sc_error *open_mapped(const char *name, const char *path, sc_span mapping, sc_span bytes,
                             sc_elf **out)
{
    sc_elf *elf = SC_NEW(sc_elf);
    elf->mapping = mapping;
    elf->bytes = bytes;
    uint64_t size;
    sc_error *error = bytes.size >= LARGE_FILE ? sc_file_open(path, &elf->fd, &size) : NULL;
    elf->is_large = bytes.size >= LARGE_FILE && !error;
    sc_error_destroy(error);
    return finish_opening(elf, name, out);
}

static sc_error *open_copy(const char *name, sc_buffer copy, sc_elf **out)
{
    sc_elf *elf = SC_NEW(sc_elf);
    elf->copy = copy;
    elf->bytes = sc_buffer_span(&copy);
    return finish_opening(elf, name, out);
}

static sc_error *open_packed(const char *name, sc_span packed, size_t limit, sc_elf **out)
{
    sc_buffer image = {0};
    if (!sc_unpack_image(packed, limit, &image))
        image.count = 0;
    return open_copy(name, image, out);
}

// By its name, so that no archive is unpacked for nothing. perf's cache calls every file "elf".
static bool may_be_packed_module(const char *path)
{
    sc_span name = sc_span_base_name(sc_span_of(path));
    return sc_span_contains(name, ".ko.") || sc_span_is(name, "elf");
}

sc_error *sc_elf_open(const char *path, sc_elf **out)
{
    sc_span mapping;
    SC_TRY(sc_file_map(path, &mapping));
    if (sc_span_starts_with(mapping, "\177ELF") || !may_be_packed_module(path))
        return open_mapped(path, path, mapping, mapping, out);
    sc_error *error = open_packed(path, mapping, LARGEST_MODULE, out);
    sc_file_unmap(mapping);
    return error;
}

sc_error *sc_elf_open_part(const char *name, const char *container, uint64_t offset, uint64_t size,
                           sc_elf **out)
{
    sc_span mapping;
    SC_TRY(sc_file_map(container, &mapping));
    return open_mapped(name, container, mapping, sc_span_part(mapping, offset, size), out);
}

sc_error *sc_elf_open_bytes(const char *name, sc_span bytes, sc_elf **out)
{
    sc_buffer copy = {0};
    sc_buffer_add(&copy, bytes);
    return open_copy(name, copy, out);
}

void sc_elf_close(sc_elf *elf)
{
    while (elf) {
        sc_elf *mini = elf->mini;
        for (size_t i = 0; i < elf->headers.sections.count; i++)
            sc_buffer_deinit(&elf->contents[i].converted);
        free(elf->contents);
        sc_elf_headers_deinit(&elf->headers);
        if (elf->is_large)
            sc_file_close(elf->fd);
        sc_file_unmap(elf->mapping);
        sc_buffer_deinit(&elf->copy);
        free(elf);
        elf = mini;
    }
}

const sc_elf_headers *sc_elf_headers_of(const sc_elf *elf)
{
    return &elf->headers;
}

sc_span sc_elf_bytes(const sc_elf *elf)
{
    return elf->bytes;
}

const sc_build_id *sc_elf_build_id(const sc_elf *elf)
{
    return &elf->headers.build_id;
}

sc_arch sc_elf_arch(const sc_elf *elf)
{
    return elf->headers.arch;
}

uint16_t sc_elf_machine(const sc_elf *elf)
{
    return elf->headers.machine;
}

bool sc_elf_is_64_bit(const sc_elf *elf)
{
    return elf->headers.word_size == 8;
}

bool sc_elf_is_relocatable(const sc_elf *elf)
{
    return elf->headers.is_relocatable;
}

const sc_elf_segment *sc_elf_segment_of_type(const sc_elf *elf, uint32_t type)
{
    for (size_t i = 0; i < elf->headers.segments.count; i++) {
        if (elf->headers.segments.items[i].type == type)
            return &elf->headers.segments.items[i];
    }
    return NULL;
}

const sc_elf_segment *sc_elf_segments(const sc_elf *elf, size_t *out_count)
{
    *out_count = elf->headers.segments.count;
    return elf->headers.segments.items;
}

const sc_elf_section *sc_elf_sections(const sc_elf *elf, size_t *out_count)
{
    *out_count = elf->headers.sections.count;
    return elf->headers.sections.items;
}

const sc_elf_section *sc_elf_section_named(const sc_elf *elf, const char *name)
{
    for (size_t i = 0; i < elf->headers.sections.count; i++) {
        if (strcmp(elf->headers.sections.items[i].name, name) == 0)
            return &elf->headers.sections.items[i];
    }
    return NULL;
}

bool sc_elf_holds(const sc_elf *elf, const char *section_name)
{
    const sc_elf_section *section = sc_elf_section_named(elf, section_name);
    return section && section->bytes.size;
}

static sc_span section_bytes_at(const sc_elf *elf, uint64_t vaddr)
{
    for (size_t i = 0; i < elf->headers.sections.count; i++) {
        const sc_elf_section *section = &elf->headers.sections.items[i];
        if (section->flags & SHF_ALLOC && vaddr - section->vaddr < section->bytes.size)
            return sc_span_skip(section->bytes, vaddr - section->vaddr);
    }
    return (sc_span){"", 0};
}

sc_span sc_elf_bytes_at(const sc_elf *elf, uint64_t vaddr)
{
    if (elf->headers.is_relocatable)
        return section_bytes_at(elf, vaddr);
    for (size_t i = 0; i < elf->headers.segments.count; i++) {
        const sc_elf_segment *segment = &elf->headers.segments.items[i];
        if (segment->type == PT_LOAD && vaddr - segment->vaddr < segment->file_size)
            return sc_span_skip(sc_span_part(elf->bytes, segment->file_offset, segment->file_size),
                                vaddr - segment->vaddr);
    }
    return (sc_span){"", 0};
}

const sc_elf_section *sc_elf_debug_section(const sc_elf *elf, const char *kind,
                                           const sc_elf_section *after)
{
    const sc_elf_section *sections = elf->headers.sections.items;
    for (size_t i = after ? (size_t)(after - sections) + 1 : 0; i < elf->headers.sections.count;
         i++) {
        sc_span prefix;
        sc_span rest;
        if (sections[i].bytes.size &&
            sc_span_split(sc_span_of(sections[i].name), "debug_", &prefix, &rest) &&
            sc_span_is(rest, kind) && (sc_span_is(prefix, ".") || sc_span_is(prefix, ".z")))
            return &sections[i];
    }
    return NULL;
}

static section_contents *with_room(const sc_elf *elf, const sc_elf_section *section)
{
    section_contents *contents = &elf->contents[section - elf->headers.sections.items];
    if (sc_once_begin(&contents->room_once)) {
        SC_RESERVE(&contents->converted, sc_elf_unpacked_size(&elf->headers, section));
        sc_once_end(&contents->room_once);
    }
    return contents;
}

// In steps, so that a damaged section, which soon fails, does not get all that it claims.
void sc_elf_prepare_contents(const sc_elf *elf, const sc_elf_section *section)
{
    enum { STEP = 4 << 20 };
    section_contents *contents = with_room(elf, section);
    size_t size = sc_elf_unpacked_size(&elf->headers, section);
    for (size_t at = STEP; at < size && contents->once.state != SC_ONCE_DONE; at += STEP)
        sc_os_pages_prepare(contents->converted.items + at, SC_MIN(size - at, (size_t)STEP));
}

static const section_contents *contents_of(const sc_elf *elf, const sc_elf_section *section)
{
    section_contents *contents = with_room(elf, section);
    if (sc_once_begin(&contents->once)) {
        contents->state = sc_elf_convert_section(&elf->headers, section, &contents->converted);
        if (contents->state != SC_SECTION_AS_STORED)
            sc_elf_release(elf, section->bytes);
        sc_once_end(&contents->once);
    }
    return contents;
}

sc_span sc_elf_contents(const sc_elf *elf, const sc_elf_section *section)
{
    if (!section)
        return (sc_span){"", 0};
    const section_contents *contents = contents_of(elf, section);
    return contents->state == SC_SECTION_AS_STORED ? section->bytes
                                                   : sc_buffer_span(&contents->converted);
}

bool sc_elf_is_damaged(const sc_elf *elf, const sc_elf_section *section)
{
    return section && contents_of(elf, section)->state == SC_SECTION_DAMAGED;
}

static bool is_part_of_large_file(const sc_elf *elf, sc_span bytes)
{
    return elf->is_large && bytes.size &&
           (uintptr_t)bytes.data - (uintptr_t)elf->mapping.data < elf->mapping.size;
}

void sc_elf_release(const sc_elf *elf, sc_span bytes)
{
    if (is_part_of_large_file(elf, bytes))
        sc_file_release(bytes);
}

bool sc_elf_copy_out(const sc_elf *elf, sc_span bytes, sc_buffer *out)
{
    return is_part_of_large_file(elf, bytes) &&
           sc_file_read_at(elf->fd, (uint64_t)(bytes.data - elf->mapping.data), bytes.size, out);
}

const sc_elf *sc_elf_mini_debug_info(const sc_elf *elf)
{
    const sc_elf_section *section = sc_elf_section_named(elf, ".gnu_debugdata");
    sc_elf *cache = (sc_elf *)elf;
    if (section && sc_once_begin(&cache->mini_once)) {
        sc_error_destroy(
            open_packed(section->name, section->bytes, LARGEST_MINI_DEBUG_INFO, &cache->mini));
        sc_once_end(&cache->mini_once);
    }
    return cache->mini;
}
