// A little-endian ELF file: its identity, segments and sections. Any thread may read an open one.
#ifndef SC_BINARY_ELF_ELF_H
#define SC_BINARY_ELF_ELF_H

#include "base/buffer.h"
#include "base/error.h"
#include "binary/elf/headers.h"

typedef struct sc_elf sc_elf;

// A kernel module may be compressed with xz, zstd or gzip.
SC_MUST_USE sc_error *sc_elf_open(const char *path, sc_elf **out);
// The image that lies within another file, such as an APK. `name` is for errors.
SC_MUST_USE sc_error *sc_elf_open_part(const char *name, const char *container, uint64_t offset,
                                       uint64_t size, sc_elf **out);
// The bytes are copied.
SC_MUST_USE sc_error *sc_elf_open_bytes(const char *name, sc_span bytes, sc_elf **out);
void sc_elf_close(sc_elf *elf);

// All results last until the file is closed.
const sc_elf_headers *sc_elf_headers_of(const sc_elf *elf);
sc_span sc_elf_bytes(const sc_elf *elf);
const sc_build_id *sc_elf_build_id(const sc_elf *elf);
sc_arch sc_elf_arch(const sc_elf *elf);
uint16_t sc_elf_machine(const sc_elf *elf); // EM_...
bool sc_elf_is_64_bit(const sc_elf *elf);
// Whether it is an object file, such as a kernel module.
bool sc_elf_is_relocatable(const sc_elf *elf);
const sc_elf_segment *sc_elf_segments(const sc_elf *elf, size_t *out_count);
const sc_elf_section *sc_elf_sections(const sc_elf *elf, size_t *out_count);

static inline size_t sc_elf_word_size(const sc_elf *elf)
{
    return sc_elf_headers_of(elf)->word_size;
}

// The first segment of that type, or NULL.
const sc_elf_segment *sc_elf_segment_of_type(const sc_elf *elf, uint32_t type);
// The first section of that name, or NULL.
const sc_elf_section *sc_elf_section_named(const sc_elf *elf, const char *name);
// Whether there is a section of that name whose bytes are in the file.
bool sc_elf_holds(const sc_elf *elf, const char *section_name);
// The stored bytes from `vaddr` to the end of its loadable segment, or in an object file, of its
// section; empty if there are none.
sc_span sc_elf_bytes_at(const sc_elf *elf, uint64_t vaddr);

static inline sc_span sc_elf_segment_bytes(const sc_elf *elf, const sc_elf_segment *segment)
{
    return sc_span_head(sc_elf_bytes_at(elf, segment->vaddr), segment->file_size);
}

// The first section with bytes that follows `after`, which may be NULL, and is called .debug_KIND
// or .zdebug_KIND; or NULL.
const sc_elf_section *sc_elf_debug_section(const sc_elf *elf, const char *kind,
                                           const sc_elf_section *after);
// A section's bytes, unpacked and relocated on first use. Empty if it is NULL or damaged.
sc_span sc_elf_contents(const sc_elf *elf, const sc_elf_section *section);

// While another thread unpacks a section, takes the page faults ahead of it.
void sc_elf_prepare_contents(const sc_elf *elf, const sc_elf_section *section);
// Whether the section, which may be NULL, cannot be unpacked.
bool sc_elf_is_damaged(const sc_elf *elf, const sc_elf_section *section);
// These two keep a large file from becoming resident. They do nothing for a small one, or for bytes
// that are not its own. The first gives back the memory of bytes that have been read.
void sc_elf_release(const sc_elf *elf, sc_span bytes);
// Appends the bytes without touching them, or returns false. See binary/elf/window.h.
bool sc_elf_copy_out(const sc_elf *elf, sc_span bytes, sc_buffer *out);

// The ELF file packed in .gnu_debugdata, unpacked on first use; NULL if absent or damaged.
const sc_elf *sc_elf_mini_debug_info(const sc_elf *elf);

#endif
