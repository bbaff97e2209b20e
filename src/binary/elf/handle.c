#include "binary/elf/handle.h"

#include <gelf.h>
#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/file.h"

enum {
    COMPRESSED_WITH_ZSTD = 2,   // ELFCOMPRESS_ZSTD, which older headers lack.
    BEST_COMPRESSION = 1 << 10, // A section that claims to grow more is taken to be damaged.
};

static bool unpack_zstd(sc_span packed, void *out, size_t size)
{
    size_t result = ZSTD_decompress(out, size, packed.data, packed.size);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        sc_out_of_memory();
    return result == size;
}

static bool unpack_zlib(sc_span packed, void *out, size_t size)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        sc_out_of_memory();
    bool unpacked = libdeflate_zlib_decompress(inflater, packed.data, packed.size, out, size,
                                               NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return unpacked;
}

// libdw knows zstd only from version 0.189 on, and takes twice as long as libdeflate over zlib.
static void unpack(sc_elf_handle *handle, Elf_Scn *section, GElf_Shdr header)
{
    GElf_Chdr packing;
    Elf_Data *data = gelf_getchdr(section, &packing) ? elf_getdata(section, NULL) : NULL;
    if (!data || packing.ch_size / BEST_COMPRESSION > data->d_size)
        return;
    sc_span packed = sc_span_skip((sc_span){data->d_buf, data->d_size},
                                  gelf_fsize(handle->libelf, ELF_T_CHDR, 1, EV_CURRENT));
    size_t size = packing.ch_size;
    void *bytes = sc_arena_alloc(&handle->unpacked, 1, size);
    if (!(packing.ch_type == COMPRESSED_WITH_ZSTD ? unpack_zstd : unpack_zlib)(packed, bytes, size))
        return;
    data->d_buf = bytes;
    data->d_size = size;
    data->d_type = ELF_T_BYTE;
    header.sh_flags &= ~(GElf_Xword)SHF_COMPRESSED;
    header.sh_size = size;
    (void)gelf_update_shdr(section, &header);
}

static bool is_unwanted(const char *name, const char *wanted)
{
    sc_span prefix;
    sc_span kind;
    if (!sc_span_split(sc_span_of(name), "debug_", &prefix, &kind))
        return false;
    for (sc_span rest = sc_span_of(wanted); rest.size;)
        if (sc_span_equal(sc_span_next_word(&rest), kind))
            return false;
    return true;
}

static void prepare_section(sc_elf_handle *handle, Elf_Scn *section, bool hide)
{
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header))
        return;
    if (hide) {
        header.sh_type = SHT_NOBITS;
        (void)gelf_update_shdr(section, &header);
    } else if (header.sh_flags & SHF_COMPRESSED) {
        unpack(handle, section, header);
    }
}

bool sc_elf_handle_init(sc_elf_handle *handle, const sc_elf *elf, const char *debug_sections)
{
    *handle = (sc_elf_handle){0};
    sc_span bytes;
    sc_error *error = sc_elf_map_copy(elf, &handle->mapping, &bytes);
    if (!error)
        handle->libelf = elf_memory((char *)bytes.data, bytes.size);
    sc_error_destroy(error);
    if (!handle->libelf) {
        sc_elf_handle_deinit(handle);
        return false;
    }
    size_t count;
    const sc_elf_section *sections = sc_elf_sections(elf, &count);
    for (size_t i = 0; i < count; i++)
        prepare_section(handle, elf_getscn(handle->libelf, i),
                        is_unwanted(sections[i].name, debug_sections));
    return true;
}

void sc_elf_handle_deinit(sc_elf_handle *handle)
{
    elf_end(handle->libelf);
    sc_file_unmap(handle->mapping);
    sc_arena_deinit(&handle->unpacked);
    *handle = (sc_elf_handle){0};
}
