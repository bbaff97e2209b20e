// The files of a binary, looked for once. Servers are asked only for what this machine lacks.
#ifndef SC_SYMBOLS_BINARY_FILES_H
#define SC_SYMBOLS_BINARY_FILES_H

#include "symbols/search.h"

SC_NEVER_NULL const sc_matches *sc_binary_local_files(const sc_binary *binary);
// The file with the most symbols, or NULL.
sc_host_file *sc_binary_symbol_file(const sc_binary *binary);
// The file with the instructions, or NULL.
sc_host_file *sc_binary_instruction_file(const sc_binary *binary);
// False if it is quickly seen that the address is in no PLT.
bool sc_binary_may_have_stub_at(const sc_binary *binary, uint64_t vaddr);

#endif
