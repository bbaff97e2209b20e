#include "binary/kallsyms.h"

#include "base/buffer.h"
#include "base/lines.h"
#include "binary/elf/symbols.h"

enum { USUAL_LINE_SIZE = 40 };

static bool is_code_type(char type)
{
    return type == 'T' || type == 't' || type == 'W' || type == 'w';
}

static bool add_line(sc_kallsyms *kallsyms, sc_span line, sc_buffer *scratch)
{
    uint64_t address;
    bool has_address = sc_span_parse_hex(sc_span_next_word(&line), &address);
    sc_span type = sc_span_next_word(&line);
    if (!has_address || type.size != 1 || !line.size)
        return false;
    if (!is_code_type(type.data[0]))
        return true;
    sc_span name = sc_span_next_word(&line);
    kallsyms->hides_addresses |= !address;
    if (!address || sc_is_mapping_symbol(name))
        return true;
    if (line.size) {
        scratch->count = 0;
        sc_buffer_add(scratch, name);
        sc_buffer_add_char(scratch, ' ');
        sc_buffer_add(scratch, sc_span_next_word(&line));
        name = sc_buffer_span(scratch);
    }
    sc_symbol_table_add(kallsyms->table,
                        (sc_symbol){.vaddr = address,
                                    .size = UINT64_MAX,
                                    .name = sc_symbol_table_keep(kallsyms->table, name),
                                    .is_label = true});
    return true;
}

sc_kallsyms sc_kallsyms_parse(sc_span text)
{
    sc_kallsyms kallsyms = {sc_symbol_table_create(SC_PREFER_LAST_ALIAS)};
    sc_symbol_table_reserve(kallsyms.table, text.size / USUAL_LINE_SIZE);
    sc_buffer scratch = {0};
    sc_lines lines = sc_lines_of(text);
    for (sc_span line; sc_lines_next(&lines, &line);) {
        if (!add_line(&kallsyms, line, &scratch) && !kallsyms.first_bad_line)
            kallsyms.first_bad_line = lines.number;
    }
    sc_buffer_deinit(&scratch);
    kallsyms.table = sc_symbol_table_finish(kallsyms.table);
    return kallsyms;
}

sc_span sc_kallsyms_plain_name(const char *name)
{
    return (sc_span){name, strcspn(name, " ")};
}
