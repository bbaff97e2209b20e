#include "binary/dwarf/function_names.h"

#include "binary/demangle.h"
#include "binary/dwarf/entry_name.h"

void sc_function_names_init(sc_function_names *known, sc_names *names)
{
    known->names = names;
    sc_lock_init(&known->lock);
}

void sc_function_names_deinit(sc_function_names *known)
{
    sc_lock_deinit(&known->lock);
    sc_map_deinit(&known->numbers);
    SC_ARRAY_DEINIT(&known->list);
    sc_arena_deinit(&known->arena);
}

static sc_function_name *slot_for(sc_function_names *known, const void *key)
{
    sc_lock_acquire(&known->lock);
    uint32_t number = sc_map_number(&known->numbers, (uintptr_t)key);
    if (number == known->list.count)
        SC_PUSH(&known->list, SC_ARENA_NEW(&known->arena, sc_function_name));
    sc_function_name *name = known->list.items[number];
    sc_lock_release(&known->lock);
    return name;
}

// Every unit has an entry of its own for a function of a header.
static const sc_name *demangled(sc_function_names *known, const sc_name *raw)
{
    sc_function_name *name = slot_for(known, raw);
    if (!name->readable) {
        sc_buffer text = {0};
        bool differs = sc_demangle(sc_name_span(raw), &text);
        name->readable = differs ? sc_name_of(known->names, sc_buffer_span(&text)) : raw;
        sc_buffer_deinit(&text);
    }
    return name->readable;
}

// GCC gives many a lambda no more of a name than "operator()", under which all would be summed.
static const sc_name *qualified(sc_function_names *known, sc_dwarf_place place, const sc_name *raw)
{
    sc_buffer text = {0};
    sc_dwarf_add_qualifiers(place, &text);
    sc_buffer_add(&text, sc_name_span(raw));
    const sc_name *name = sc_name_of(known->names, sc_buffer_span(&text));
    sc_buffer_deinit(&text);
    return name;
}

// Threads that race here store the same values, and `readable` last.
const sc_function_name *sc_function_name_of(sc_function_names *known, sc_dwarf_place entry)
{
    sc_function_name *name = slot_for(known, sc_span_skip(entry.unit->bytes, entry.offset).data);
    if (name->readable)
        return name;
    sc_buffer text = {0};
    sc_dwarf_place plain = sc_dwarf_entry_name(entry, &text);
    if (text.count) {
        const sc_name *raw = sc_name_of(known->names, sc_buffer_span(&text));
        name->raw = raw;
        name->readable = plain.unit && sc_span_starts_with(sc_name_span(raw), "operator()")
                             ? qualified(known, plain, raw)
                             : demangled(known, raw);
    }
    sc_buffer_deinit(&text);
    return name;
}
