#include "base/names.h"

#include "base/utf8.h"

const sc_name *sc_name_printable(sc_names *names, const sc_name *name)
{
    sc_buffer text = {0};
    sc_utf8_add_printable(&text, sc_name_span(name));
    name = sc_name_of(names, sc_buffer_span(&text));
    sc_buffer_deinit(&text);
    return name;
}
