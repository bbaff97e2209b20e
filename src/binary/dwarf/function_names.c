#include "binary/dwarf/function_names.h"

#include "binary/demangle.h"

void sc_function_names_init(sc_function_names *known, sc_names *names)
{
    known->names = names;
    pthread_mutex_init(&known->lock, NULL);
}

void sc_function_names_deinit(sc_function_names *known)
{
    pthread_mutex_destroy(&known->lock);
    sc_map_deinit(&known->numbers);
    SC_ARRAY_DEINIT(&known->list);
    sc_arena_deinit(&known->arena);
}

static sc_function_name *entry_for(sc_function_names *known, const sc_name *raw)
{
    pthread_mutex_lock(&known->lock);
    uint32_t number = sc_map_number(&known->numbers, raw->index);
    if (number == known->list.count) {
        SC_PUSH(&known->list, SC_ARENA_NEW(&known->arena, sc_function_name));
        known->list.items[number]->raw = raw;
    }
    sc_function_name *name = known->list.items[number];
    pthread_mutex_unlock(&known->lock);
    return name;
}

const sc_function_name *sc_function_name_of(sc_function_names *known, const char *raw)
{
    static const sc_function_name none = {0};
    if (!raw)
        return &none;
    sc_function_name *name = entry_for(known, sc_name_of_text(known->names, raw));
    if (!name->readable) { // Threads that race here store the same value.
        sc_buffer text = {0};
        bool differs = sc_demangle(sc_name_span(name->raw), &text);
        name->readable = differs ? sc_name_of(known->names, sc_buffer_span(&text)) : name->raw;
        sc_buffer_deinit(&text);
    }
    return name;
}
