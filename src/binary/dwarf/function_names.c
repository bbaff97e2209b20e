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

// In a damaged file an entry and a text can start at one address.
typedef enum { OF_ENTRY, OF_TEXT } key_kind;

static sc_function_name *slot_for(sc_function_names *known, key_kind kind, uintptr_t address)
{
    sc_lock_acquire(&known->lock);
    uint32_t number = sc_map_number(&known->numbers, (uint64_t)address << 1 | kind);
    if (number == known->list.count)
        SC_PUSH(&known->list, SC_ARENA_NEW(&known->arena, sc_function_name));
    sc_function_name *name = known->list.items[number];
    sc_lock_release(&known->lock);
    return name;
}

// Every .dwo file has a text of its own for a function of a header.
static const sc_name *demangled(sc_function_names *known, const sc_name *raw)
{
    sc_function_name *name = slot_for(known, OF_TEXT, (uintptr_t)raw);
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

// Every unit has an entry of its own for such a function, but the linker has merged their texts.
static const sc_function_name *name_of_text(sc_function_names *known, sc_dwarf_name found)
{
    sc_function_name *name = slot_for(known, OF_TEXT, (uintptr_t)found.onwards.data);
    if (name->readable)
        return name;
    sc_buffer text = {0};
    sc_dwarf_name_read(found, &text);
    if (text.count) {
        const sc_name *raw = sc_name_of(known->names, sc_buffer_span(&text));
        name->raw = raw;
        name->readable = demangled(known, raw);
    }
    sc_buffer_deinit(&text);
    return name;
}

// Threads that race here store the same values, and `readable` last.
const sc_function_name *sc_function_name_of(sc_function_names *known, sc_dwarf_place entry)
{
    static const sc_function_name none;
    if (entry.offset >= entry.unit->bytes.size)
        return &none;
    sc_function_name *name =
        slot_for(known, OF_ENTRY, (uintptr_t)(entry.unit->bytes.data + entry.offset));
    if (name->readable)
        return name;
    sc_dwarf_name found = sc_dwarf_entry_name(entry);
    const sc_function_name *text = found.onwards.size ? name_of_text(known, found) : &none;
    const sc_name *readable = text->readable;
    if (!readable)
        return &none;
    const sc_name *raw = text->raw;
    name->raw = raw;
    name->readable = found.plain.unit && sc_span_starts_with(sc_name_span(raw), "operator()")
                         ? qualified(known, found.plain, raw)
                         : readable;
    return name;
}
