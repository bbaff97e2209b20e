#include "binary/elf_handle.h"

#include <gelf.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/file.h"

enum {
    COMPRESSED_WITH_ZSTD = 2,   // ELFCOMPRESS_ZSTD, which older headers lack.
    BEST_COMPRESSION = 1 << 10, // A section that claims to grow more is taken to be damaged.
};

// libdw unpacks zlib by itself, but zstd only from version 0.189 on.
static void unpack_if_zstd(sc_elf_handle *handle, Elf_Scn *section)
{
    GElf_Shdr header;
    GElf_Chdr packing;
    if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_COMPRESSED) ||
        !gelf_getchdr(section, &packing) || packing.ch_type != COMPRESSED_WITH_ZSTD)
        return;
    Elf_Data *data = elf_getdata(section, NULL);
    if (!data || packing.ch_size / BEST_COMPRESSION > data->d_size)
        return;
    sc_span packed = sc_span_skip((sc_span){data->d_buf, data->d_size},
                                  gelf_fsize(handle->libelf, ELF_T_CHDR, 1, EV_CURRENT));
    void *bytes = sc_arena_alloc(&handle->unpacked, 1, packing.ch_size);
    size_t size = ZSTD_decompress(bytes, packing.ch_size, packed.data, packed.size);
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation)
        sc_out_of_memory();
    if (size != packing.ch_size)
        return;
    data->d_buf = bytes;
    data->d_size = size;
    data->d_type = ELF_T_BYTE;
    header.sh_flags &= ~(GElf_Xword)SHF_COMPRESSED;
    header.sh_size = size;
    (void)gelf_update_shdr(section, &header);
}

bool sc_elf_handle_init(sc_elf_handle *handle, const sc_elf *elf)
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
    for (Elf_Scn *section = NULL; (section = elf_nextscn(handle->libelf, section));)
        unpack_if_zstd(handle, section);
    return true;
}

void sc_elf_handle_deinit(sc_elf_handle *handle)
{
    elf_end(handle->libelf);
    sc_file_unmap(handle->mapping);
    sc_arena_deinit(&handle->unpacked);
    *handle = (sc_elf_handle){0};
}
