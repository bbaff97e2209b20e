// The numbers of the ELF format, under the names that its specification gives them.
#ifndef SC_BINARY_ELF_FORMAT_H
#define SC_BINARY_ELF_FORMAT_H

enum { ELFCLASS32 = 1, ELFCLASS64 = 2, ELFDATA2LSB = 1 };
enum { ET_REL = 1 };
enum { EM_386 = 3, EM_ARM = 40, EM_X86_64 = 62, EM_AARCH64 = 183, EM_RISCV = 243 };

enum {
    PT_LOAD = 1,
    PT_NOTE = 4,
    PT_GNU_EH_FRAME = 0x6474e550,
    PT_GNU_SFRAME = 0x6474e554,
    PT_ARM_EXIDX = 0x70000001,
};
enum { PF_X = 1, PF_W = 2 };
enum { PN_XNUM = 0xffff };

enum { SHT_RELA = 4, SHT_NOTE = 7, SHT_NOBITS = 8, SHT_REL = 9 };
enum { SHF_ALLOC = 0x2, SHF_EXECINSTR = 0x4, SHF_COMPRESSED = 0x800 };
enum { SHN_UNDEF = 0, SHN_XINDEX = 0xffff };
enum { ELFCOMPRESS_ZLIB = 1, ELFCOMPRESS_ZSTD = 2 };

enum { STT_NOTYPE = 0, STT_FUNC = 2, STT_GNU_IFUNC = 10 };
enum { STB_LOCAL = 0, STB_WEAK = 2 };

enum { NT_GNU_BUILD_ID = 3 };

#endif
