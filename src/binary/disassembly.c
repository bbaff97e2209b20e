#include "binary/disassembly.h"

#include <errno.h>
#include <inttypes.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/lines.h"
#include "base/subprocess.h"
#include "binary/elf/format.h"
#include "platform/paths.h"

// An NDK has the tools for one system, in a folder named for it.
static char *find_in_ndk(const char *ndk)
{
    char *folder = sc_format("%s/toolchains/llvm/prebuilt", ndk);
    sc_arena arena = {0};
    sc_text_list systems = {0};
    sc_folder_list_backwards(folder, &arena, &systems);
    char *path = NULL;
    while (!path && systems.count) {
        path =
            sc_format("%s/bin/llvm-objdump" SC_OS_PROGRAM_SUFFIX, systems.items[--systems.count]);
        if (!sc_file_is_regular(path)) {
            free(path);
            path = NULL;
        }
    }
    SC_ARRAY_DEINIT(&systems);
    sc_arena_deinit(&arena);
    free(folder);
    return path;
}

void sc_disassembler_check_ndk(const char *ndk, const sc_log *log)
{
    char *path = ndk ? find_in_ndk(ndk) : NULL;
    if (ndk && !path)
        sc_log_message(log, SC_LOG_WARNING,
                       "%s: has no llvm-objdump, so PATH is searched; give --ndk-path the folder "
                       "that holds toolchains/llvm",
                       ndk);
    free(path);
}

sc_error *sc_disassembler_find(const char *ndk, char **out)
{
    char *path = ndk ? find_in_ndk(ndk) : NULL;
    if (!path)
        path = sc_subprocess_find("llvm-objdump");
    if (!path)
        path = sc_subprocess_find("objdump");
    if (!path)
        return sc_error_create(SC_ERROR_SYSTEM, "neither llvm-objdump nor objdump is in PATH; "
                                                "install llvm or binutils, or give --ndk-path");
    *out = path;
    return NULL;
}

// Both programs print an instruction as "ADDRESS: text".
static void take_instructions(sc_span printed, uint64_t start, uint64_t end, sc_disassembly *code)
{
    size_t first = code->instructions.count;
    sc_lines lines = sc_lines_of(sc_arena_copy_span(&code->arena, printed));
    for (sc_span line; sc_lines_next(&lines, &line);) {
        uint64_t vaddr;
        if (!sc_span_parse_hex(sc_span_next_field(&line, ':'), &vaddr) || vaddr < start ||
            vaddr >= end)
            continue;
        if (code->instructions.count > first)
            code->instructions.items[code->instructions.count - 1].end = vaddr;
        SC_PUSH(&code->instructions, (sc_instruction){vaddr, end, sc_span_trim(line)});
    }
}

static sc_error *disassemble_file(const char *disassembler, const char *path, uint64_t start,
                                  uint64_t end, sc_disassembly *code)
{
    char *from = sc_format("--start-address=0x%" PRIx64, start);
    char *to = sc_format("--stop-address=0x%" PRIx64, end);
    char *operand = sc_subprocess_operand(path);
    const char *words[] = {disassembler, "-d", "-C", "--no-show-raw-insn", from, to, operand, NULL};
    sc_subprocess process;
    sc_error *error = sc_subprocess_run(words, 0, &process);
    free(operand);
    free(to);
    free(from);
    if (error)
        return error;
    if (process.status == 0) {
        take_instructions(sc_buffer_span(&process.output), start, end, code);
    } else {
        char *complaint = sc_subprocess_complaint(&process);
        error = sc_error_create(SC_ERROR_SYSTEM, "%s failed: %s", disassembler, complaint);
        free(complaint);
    }
    sc_subprocess_deinit(&process);
    return error;
}

// An image inside an APK has no path to give to another program, so a copy stands in.
static sc_error *disassemble_copy(const char *disassembler, sc_span image, uint64_t start,
                                  uint64_t end, sc_disassembly *code)
{
    sc_os_loan copy;
    if (!sc_os_lend(image.data, image.size, &copy))
        return sc_error_from_errno(errno, "cannot make a copy to disassemble");
    sc_error *error = disassemble_file(disassembler, copy.path, start, end, code);
    sc_os_end_loan(&copy);
    return error;
}

sc_error *sc_disassemble(const char *disassembler, const sc_elf *elf, const char *path,
                         uint64_t vaddr, uint64_t size, sc_disassembly *code)
{
    // In a kernel module's file every section starts at 0, and the file may be compressed.
    if (sc_elf_is_relocatable(elf))
        return sc_disassemble_bytes(disassembler, sc_elf_machine(elf), vaddr,
                                    sc_span_head(sc_elf_bytes_at(elf, vaddr), size), code);
    uint64_t end = vaddr + SC_MIN(size, UINT64_MAX - vaddr);
    sc_error *error = sc_file_is_regular(path)
                          ? disassemble_file(disassembler, path, vaddr, end, code)
                          : disassemble_copy(disassembler, sc_elf_bytes(elf), vaddr, end, code);
    return sc_error_wrap(error, "%s", path);
}

static void add_fields(sc_buffer *out, size_t size, const uint64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sc_buffer_add_bytes(out, &values[i], size);
}

#define ADD_FIELDS(out, size, ...)                                                                 \
    add_fields(out, size, (const uint64_t[]){__VA_ARGS__},                                         \
               SC_COUNT(((const uint64_t[]){__VA_ARGS__})))

// Neither program reads bare code in the same way, so it becomes the .text of an executable.
static void add_image(sc_buffer *out, uint32_t machine, uint64_t vaddr, sc_span instructions)
{
    enum { EXECUTABLE = 2, BITS = 1, STRINGS = 3, LOADED_CODE = 6, SECTIONS = 3 };
    static const char names[] = "\0.text\0.shstrtab";
    size_t word = machine == EM_386 || machine == EM_ARM ? 4 : 8;
    size_t header_size = 40 + 3 * word;
    size_t section_size = 16 + 6 * word;
    size_t names_at = header_size + SECTIONS * section_size;
    ADD_FIELDS(out, 1, 0x7f, 'E', 'L', 'F', word / 4, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FIELDS(out, 2, EXECUTABLE, machine, 1, 0);
    ADD_FIELDS(out, word, vaddr, 0, header_size);
    ADD_FIELDS(out, 2, 0, 0, header_size, 0, 0, section_size, SECTIONS, SECTIONS - 1);
    sc_buffer_repeat(out, 0, section_size);
    ADD_FIELDS(out, 4, 1, BITS);
    ADD_FIELDS(out, word, LOADED_CODE, vaddr, names_at + sizeof names, instructions.size);
    sc_buffer_repeat(out, 0, 8 + 2 * word);
    ADD_FIELDS(out, 4, sizeof "\0.text", STRINGS);
    ADD_FIELDS(out, word, 0, 0, names_at, sizeof names);
    sc_buffer_repeat(out, 0, 8 + 2 * word);
    sc_buffer_add_bytes(out, names, sizeof names);
    sc_buffer_add(out, instructions);
}

sc_error *sc_disassemble_bytes(const char *disassembler, uint32_t machine, uint64_t vaddr,
                               sc_span instructions, sc_disassembly *code)
{
    sc_buffer image = {0};
    add_image(&image, machine, vaddr, instructions);
    sc_error *error = disassemble_copy(disassembler, sc_buffer_span(&image), vaddr,
                                       vaddr + instructions.size, code);
    sc_buffer_deinit(&image);
    return error;
}

void sc_disassembly_deinit(sc_disassembly *code)
{
    SC_ARRAY_DEINIT(&code->instructions);
    sc_arena_deinit(&code->arena);
}
