#include "symbols/instructions.h"

#include "binary/jitdump.h"
#include "symbols/binary.h"

sc_error *sc_frame_disassemble(const sc_frame *frame, const char *disassembler,
                               sc_disassembly *code)
{
    const sc_jit_code *logged =
        frame->binary->kind == SC_BINARY_SYMBOL_MAP ? frame->code.jit : NULL;
    if (logged && logged->instructions.size)
        return sc_disassemble_bytes(disassembler, logged->machine, logged->address,
                                    logged->instructions, code);
    const sc_elf *elf = sc_binary_code_file(frame->binary);
    return elf ? sc_disassemble(disassembler, elf, sc_binary_code_path(frame->binary),
                                frame->symbol_vaddr, frame->symbol_size, code)
               : NULL;
}
