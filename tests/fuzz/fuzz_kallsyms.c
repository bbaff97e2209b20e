// The kernel's symbol list.
#include "binary/kallsyms.h"
#include "symbol_table.h"

FUZZ_TARGET(input)
{
    sc_symbol_table *table = sc_kallsyms_parse(input).table;
    size_t count;
    const sc_symbol *symbols = sc_symbol_table_all(table, &count);
    for (size_t i = 0; i < count; i++)
        touch(sc_kallsyms_plain_name(symbols[i].name));
    check_and_destroy(table);
}
