#include "binary/elf/elf.h"

#include <errno.h>
#include <gelf.h>
#include <lzma.h>
#include <sys/mman.h>

#include "base/cursor.h"
#include "base/file.h"
#include "base/once.h"

enum { LARGEST_MINI_DEBUG_INFO = 256 << 20, UNPACK_STEP = 64 << 10 };

struct sc_elf {
    char *path;
    char *container; // The file that is mapped, or NULL for a copy of bytes.
    sc_span mapping;
    sc_span bytes;
    sc_build_id build_id;
    sc_arch arch;
    bool is_64_bit;
    SC_ARRAY(sc_elf_segment) segments;
    SC_ARRAY(sc_elf_section) sections;
    sc_once mini_once;
    sc_elf *mini;
};

static sc_span part_of(sc_span bytes, uint64_t offset, uint64_t size)
{
    sc_cursor cursor = sc_cursor_of(bytes);
    sc_cursor_skip(&cursor, offset);
    return sc_cursor_bytes(&cursor, size);
}

static sc_arch arch_of(const GElf_Ehdr *header)
{
    switch (header->e_machine) {
    case EM_386:
        return SC_ARCH_X86;
    case EM_X86_64:
        return SC_ARCH_X86_64;
    case EM_ARM:
        return SC_ARCH_ARM;
    case EM_AARCH64:
        return SC_ARCH_ARM64;
    case EM_RISCV:
        return header->e_ident[EI_CLASS] == ELFCLASS64 ? SC_ARCH_RISCV64 : SC_ARCH_UNKNOWN;
    default:
        return SC_ARCH_UNKNOWN;
    }
}

static void read_segments(sc_elf *elf, Elf *libelf)
{
    GElf_Phdr header;
    for (int i = 0; gelf_getphdr(libelf, i, &header); i++)
        SC_PUSH(&elf->segments, (sc_elf_segment){header.p_type, header.p_flags, header.p_vaddr,
                                                 header.p_memsz, header.p_offset, header.p_filesz});
}

static sc_span stored_bytes(const sc_elf *elf, const GElf_Shdr *header)
{
    return part_of(elf->bytes, header->sh_offset,
                   header->sh_type == SHT_NOBITS ? 0 : header->sh_size);
}

// Cut to its last NUL, so that every name in it is terminated.
static sc_span section_names(const sc_elf *elf, Elf *libelf)
{
    size_t index;
    GElf_Shdr header;
    sc_span names = {"", 0};
    sc_span tail;
    if (elf_getshdrstrndx(libelf, &index) == 0 && gelf_getshdr(elf_getscn(libelf, index), &header))
        (void)sc_span_split_last(stored_bytes(elf, &header), '\0', &names, &tail);
    return names;
}

static void read_sections(sc_elf *elf, Elf *libelf)
{
    sc_span names = section_names(elf, libelf);
    GElf_Shdr header;
    for (size_t i = 0; gelf_getshdr(elf_getscn(libelf, i), &header); i++) {
        const char *name = header.sh_name < names.size ? names.data + header.sh_name : "";
        SC_PUSH(&elf->sections, (sc_elf_section){name, header.sh_type, header.sh_link,
                                                 header.sh_flags, header.sh_addr, header.sh_size,
                                                 header.sh_entsize, stored_bytes(elf, &header)});
    }
}

static sc_span note_field(sc_cursor *cursor, uint32_t size)
{
    sc_span field = sc_cursor_bytes(cursor, size);
    sc_cursor_skip(cursor, SC_MIN(-size & 3, cursor->left));
    return field;
}

sc_build_id sc_elf_build_id_in_notes(sc_span notes)
{
    for (sc_cursor cursor = sc_cursor_of(notes); cursor.left;) {
        uint32_t owner_size = sc_cursor_u32(&cursor);
        uint32_t value_size = sc_cursor_u32(&cursor);
        uint32_t type = sc_cursor_u32(&cursor);
        sc_span owner = note_field(&cursor, owner_size);
        sc_span value = note_field(&cursor, value_size);
        if (type == NT_GNU_BUILD_ID && sc_span_is(sc_span_until_nul(owner), "GNU"))
            return sc_build_id_of(value);
    }
    return (sc_build_id){0};
}

static void read_build_id(sc_elf *elf)
{
    for (size_t i = 0; i < elf->sections.count && !sc_build_id_is_set(&elf->build_id); i++) {
        if (elf->sections.items[i].type == SHT_NOTE)
            elf->build_id = sc_elf_build_id_in_notes(elf->sections.items[i].bytes);
    }
    for (size_t i = 0; i < elf->segments.count && !sc_build_id_is_set(&elf->build_id); i++) {
        const sc_elf_segment *segment = &elf->segments.items[i];
        if (segment->type == PT_NOTE)
            elf->build_id = sc_elf_build_id_in_notes(
                part_of(elf->bytes, segment->file_offset, segment->file_size));
    }
}

static sc_error *read_headers(sc_elf *elf)
{
    (void)elf_version(EV_CURRENT);
    errno = 0; // libelf's own error numbers are not public.
    Elf *libelf = elf->bytes.size ? elf_memory((char *)elf->bytes.data, elf->bytes.size) : NULL;
    GElf_Ehdr header;
    bool usable = gelf_getehdr(libelf, &header) && header.e_ident[EI_DATA] == ELFDATA2LSB;
    if (usable) {
        elf->arch = arch_of(&header);
        elf->is_64_bit = header.e_ident[EI_CLASS] == ELFCLASS64;
        read_segments(elf, libelf);
        read_sections(elf, libelf);
        read_build_id(elf);
    }
    if (errno == ENOMEM)
        sc_out_of_memory();
    elf_end(libelf);
    return usable
               ? NULL
               : sc_error_create(SC_ERROR_CORRUPT, "%s: not a little-endian ELF file", elf->path);
}

// Takes over `mapping`, which holds `bytes`.
static sc_error *open_mapped(const char *name, const char *container, sc_span mapping,
                             sc_span bytes, sc_elf **out)
{
    sc_elf *elf = SC_NEW(sc_elf);
    elf->mapping = mapping;
    elf->bytes = bytes;
    elf->path = sc_format("%s", name);
    elf->container = container ? sc_format("%s", container) : NULL;
    sc_error *error = read_headers(elf);
    if (error)
        sc_elf_close(elf);
    else
        *out = elf;
    return error;
}

sc_error *sc_elf_open(const char *path, sc_elf **out)
{
    sc_span mapping;
    SC_TRY(sc_file_map(path, &mapping));
    return open_mapped(path, path, mapping, mapping, out);
}

sc_error *sc_elf_open_part(const char *name, const char *container, uint64_t offset, uint64_t size,
                           sc_elf **out)
{
    sc_span mapping;
    SC_TRY(sc_file_map(container, &mapping));
    return open_mapped(name, container, mapping, part_of(mapping, offset, size), out);
}

static sc_span map_copy_of(sc_span bytes)
{
    if (!bytes.size)
        return bytes;
    void *copy = mmap(NULL, bytes.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED)
        sc_out_of_memory();
    return (sc_span){memcpy(copy, bytes.data, bytes.size), bytes.size};
}

sc_error *sc_elf_open_bytes(const char *name, sc_span bytes, sc_elf **out)
{
    sc_span mapping = map_copy_of(bytes);
    return open_mapped(name, NULL, mapping, mapping, out);
}

void sc_elf_close(sc_elf *elf)
{
    while (elf) {
        sc_elf *mini = elf->mini;
        SC_ARRAY_DEINIT(&elf->segments);
        SC_ARRAY_DEINIT(&elf->sections);
        sc_file_unmap(elf->mapping);
        free(elf->container);
        free(elf->path);
        free(elf);
        elf = mini;
    }
}

const char *sc_elf_path(const sc_elf *elf)
{
    return elf->path;
}

sc_span sc_elf_bytes(const sc_elf *elf)
{
    return elf->bytes;
}

const sc_build_id *sc_elf_build_id(const sc_elf *elf)
{
    return &elf->build_id;
}

sc_arch sc_elf_arch(const sc_elf *elf)
{
    return elf->arch;
}

bool sc_elf_is_64_bit(const sc_elf *elf)
{
    return elf->is_64_bit;
}

const sc_elf_segment *sc_elf_segments(const sc_elf *elf, size_t *out_count)
{
    *out_count = elf->segments.count;
    return elf->segments.items;
}

const sc_elf_section *sc_elf_sections(const sc_elf *elf, size_t *out_count)
{
    *out_count = elf->sections.count;
    return elf->sections.items;
}

const sc_elf_section *sc_elf_section_named(const sc_elf *elf, const char *name)
{
    for (size_t i = 0; i < elf->sections.count; i++) {
        if (strcmp(elf->sections.items[i].name, name) == 0)
            return &elf->sections.items[i];
    }
    return NULL;
}

bool sc_elf_holds(const sc_elf *elf, const char *section_name)
{
    const sc_elf_section *section = sc_elf_section_named(elf, section_name);
    return section && section->bytes.size;
}

sc_span sc_elf_bytes_at(const sc_elf *elf, uint64_t vaddr)
{
    for (size_t i = 0; i < elf->segments.count; i++) {
        const sc_elf_segment *segment = &elf->segments.items[i];
        if (segment->type == PT_LOAD && vaddr - segment->vaddr < segment->file_size)
            return sc_span_skip(part_of(elf->bytes, segment->file_offset, segment->file_size),
                                vaddr - segment->vaddr);
    }
    return (sc_span){"", 0};
}

static bool unpack_xz(sc_span packed, sc_buffer *out)
{
    lzma_stream stream = {.next_in = (const uint8_t *)packed.data, .avail_in = packed.size};
    lzma_ret status = lzma_stream_decoder(&stream, LARGEST_MINI_DEBUG_INFO, 0);
    while (status == LZMA_OK && out->count < LARGEST_MINI_DEBUG_INFO) {
        SC_RESERVE(out, UNPACK_STEP);
        stream.next_out = (uint8_t *)out->items + out->count;
        stream.avail_out = out->capacity - out->count;
        status = lzma_code(&stream, LZMA_FINISH);
        out->count = stream.total_out;
    }
    lzma_end(&stream);
    if (status == LZMA_MEM_ERROR)
        sc_out_of_memory();
    return status == LZMA_STREAM_END;
}

const sc_elf *sc_elf_mini_debug_info(const sc_elf *elf)
{
    const sc_elf_section *section = sc_elf_section_named(elf, ".gnu_debugdata");
    sc_elf *cache = (sc_elf *)elf;
    if (section && sc_once_begin(&cache->mini_once)) {
        sc_buffer image = {0};
        if (unpack_xz(section->bytes, &image))
            sc_error_destroy(sc_elf_open_bytes(elf->path, sc_buffer_span(&image), &cache->mini));
        sc_buffer_deinit(&image);
        sc_once_end(&cache->mini_once);
    }
    return cache->mini;
}

sc_error *sc_elf_map_copy(const sc_elf *elf, sc_span *out_mapping, sc_span *out_bytes)
{
    if (!elf->container) {
        *out_mapping = *out_bytes = map_copy_of(elf->bytes);
        return NULL;
    }
    sc_span mapping;
    SC_TRY(sc_file_map(elf->container, &mapping));
    if (mapping.size != elf->mapping.size) {
        sc_file_unmap(mapping);
        return sc_error_create(SC_ERROR_SYSTEM, "%s: changed while it was being read; run again",
                               elf->container);
    }
    *out_mapping = mapping;
    *out_bytes = part_of(mapping, (uint64_t)(elf->bytes.data - elf->mapping.data), elf->bytes.size);
    return NULL;
}
