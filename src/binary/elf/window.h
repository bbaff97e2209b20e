// Reads a little of a large file without mapping it in.
//
// Touching one byte of a mapping brings in its neighbours, up to 2 MB of them, so a few thousand
// names would make all of a debug file resident. A window holds a copy instead. Its user seldom
// knows how much it needs, so it grows until the user is content:
//
//     sc_elf_window window = sc_elf_window_on(elf, rest_of_section, usual_size);
//     while (sc_elf_window_widen(&window) && !parse(window.bytes)) {
//     }
#ifndef SC_BINARY_ELF_WINDOW_H
#define SC_BINARY_ELF_WINDOW_H

#include "binary/elf/elf.h"

typedef struct {
    const sc_elf *elf;
    sc_span whole;
    size_t next_size; // 0 once it has shown all.
    sc_span bytes;    // The start of `whole`.
    sc_buffer copy;
} sc_elf_window;

static inline sc_elf_window sc_elf_window_on(const sc_elf *elf, sc_span whole, size_t first_size)
{
    return (sc_elf_window){elf, whole, first_size};
}

// False if there is no more to show. What is in memory anyway is shown whole at once.
static inline bool sc_elf_window_widen(sc_elf_window *window)
{
    if (!window->next_size)
        return false;
    window->copy.count = 0;
    sc_span wanted = sc_span_head(window->whole, window->next_size);
    bool is_copied = sc_elf_copy_out(window->elf, wanted, &window->copy);
    window->bytes = is_copied ? sc_buffer_span(&window->copy) : window->whole;
    window->next_size = window->bytes.size < window->whole.size ? 4 * wanted.size : 0;
    return true;
}

static inline void sc_elf_window_deinit(sc_elf_window *window)
{
    sc_buffer_deinit(&window->copy);
}

#endif
