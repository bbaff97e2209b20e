#include "binary/symbol_table.h"

#include "base/array.h"
#include "binary/symbol_sort.h"

enum { NO_SYMBOL = -1 };

// The address space is cut into pieces, each named by one symbol or by none.
typedef struct {
    uint64_t start;
    uint32_t symbol;
} piece;

struct sc_symbol_table {
    sc_precedence precedence;
    SC_ARRAY(sc_symbol) symbols;
    SC_ARRAY(piece) pieces;
    // Equal buckets of addresses from `lowest_vaddr` on; the last has no end. Each lists the piece
    // that it starts in, and one more entry lists the last piece.
    uint32_t *buckets;
    uint64_t lowest_vaddr;
    size_t last_bucket;
    unsigned bucket_bits;
    sc_arena arena;
    SC_ARRAY(sc_arena) taken_arenas;
};

sc_symbol_table *sc_symbol_table_create(sc_precedence precedence)
{
    sc_symbol_table *table = SC_NEW(sc_symbol_table);
    table->precedence = precedence;
    return table;
}

void sc_symbol_table_destroy(sc_symbol_table *table)
{
    if (!table)
        return;
    SC_ARRAY_DEINIT(&table->symbols);
    SC_ARRAY_DEINIT(&table->pieces);
    free(table->buckets);
    sc_arena_deinit(&table->arena);
    for (size_t i = 0; i < table->taken_arenas.count; i++)
        sc_arena_deinit(&table->taken_arenas.items[i]);
    SC_ARRAY_DEINIT(&table->taken_arenas);
    free(table);
}

void sc_symbol_table_reserve(sc_symbol_table *table, size_t count)
{
    SC_RESERVE(&table->symbols, count);
}

void sc_symbol_table_add(sc_symbol_table *table, sc_symbol symbol)
{
    SC_PUSH(&table->symbols,
            (sc_symbol){symbol.vaddr, SC_MIN(symbol.size, UINT64_MAX - symbol.vaddr), symbol.name,
                        0, symbol.binding, symbol.is_label});
}

sc_symbol *sc_symbol_table_add_later(sc_symbol_table *table, size_t count, sc_arena *names)
{
    if (names) {
        SC_PUSH(&table->taken_arenas, *names);
        *names = (sc_arena){0};
    }
    SC_RESERVE(&table->symbols, count);
    table->symbols.count += count;
    return count ? table->symbols.items + table->symbols.count - count : NULL;
}

const char *sc_symbol_table_keep(sc_symbol_table *table, sc_span name)
{
    return sc_arena_copy_span(&table->arena, name).data;
}

static void add_named_code(void *table, const sc_named_code *code)
{
    sc_symbol_table_add(
        table, (sc_symbol){code->address, code->size, sc_symbol_table_keep(table, code->name)});
}

sc_named_code_sink sc_symbol_table_sink(sc_symbol_table *table)
{
    return (sc_named_code_sink){add_named_code, table};
}

static void cut_labels(sc_symbol *symbols, size_t count)
{
    uint64_t next_vaddr = UINT64_MAX;
    for (size_t i = count; i-- > 0;) {
        if (i + 1 < count && symbols[i + 1].vaddr != symbols[i].vaddr)
            next_vaddr = symbols[i + 1].vaddr;
        if (symbols[i].is_label)
            symbols[i].size = SC_MIN(symbols[i].size, next_vaddr - symbols[i].vaddr);
    }
}

static bool is_more_public(const sc_symbol *a, const sc_symbol *b)
{
    int order = SC_COMPARE(a->binding, b->binding);
    if (!order)
        order = SC_COMPARE(strspn(b->name, "_"), strspn(a->name, "_"));
    if (!order)
        order = SC_COMPARE(strlen(a->name), strlen(b->name));
    return order ? order > 0 : a->order < b->order;
}

static bool precedes(const sc_symbol_table *table, uint32_t first, uint32_t second)
{
    const sc_symbol *a = &table->symbols.items[first];
    const sc_symbol *b = &table->symbols.items[second];
    if (table->precedence == SC_PREFER_NEWEST)
        return a->order > b->order;
    if (a->is_label != b->is_label)
        return b->is_label;
    if (a->vaddr != b->vaddr)
        return a->vaddr > b->vaddr;
    return table->precedence == SC_PREFER_PUBLIC_ALIAS ? is_more_public(a, b) : a->order > b->order;
}

// `open` is a heap of the symbols that a sweep has entered, with the one that prevails on top.
static void open_symbol(const sc_symbol_table *table, sc_u32_list *open, uint32_t symbol)
{
    size_t at = open->count;
    SC_PUSH(open, symbol);
    for (; at && precedes(table, symbol, open->items[(at - 1) / 2]); at = (at - 1) / 2)
        open->items[at] = open->items[(at - 1) / 2];
    open->items[at] = symbol;
}

static void close_top_symbol(const sc_symbol_table *table, sc_u32_list *open)
{
    uint32_t last = open->items[--open->count];
    size_t at = 0;
    for (size_t child = 1; child < open->count; at = child, child = 2 * at + 1) {
        if (child + 1 < open->count && precedes(table, open->items[child + 1], open->items[child]))
            child++;
        if (!precedes(table, open->items[child], last))
            break;
        open->items[at] = open->items[child];
    }
    open->items[at] = last;
}

static inline void start_piece(sc_symbol_table *table, uint64_t vaddr, uint32_t symbol)
{
    if (table->pieces.count && table->pieces.items[table->pieces.count - 1].start == vaddr)
        table->pieces.count--;
    SC_PUSH(&table->pieces, (piece){vaddr, symbol});
}

static uint64_t end_of_top(const sc_symbol_table *table, const sc_u32_list *open)
{
    const sc_symbol *top = &table->symbols.items[open->items[0]];
    return top->vaddr + top->size;
}

static void sweep_to(sc_symbol_table *table, sc_u32_list *open, uint64_t vaddr)
{
    while (open->count && end_of_top(table, open) <= vaddr) {
        uint64_t end = end_of_top(table, open);
        while (open->count && end_of_top(table, open) <= end)
            close_top_symbol(table, open);
        start_piece(table, end, open->count ? open->items[0] : (uint32_t)NO_SYMBOL);
    }
}

// With up to a bucket for each symbol, most searches read one line of the cache.
static void fill_buckets(sc_symbol_table *table)
{
    const piece *pieces = table->pieces.items;
    uint32_t last_piece = (uint32_t)table->pieces.count - 1;
    table->lowest_vaddr = pieces[0].start;
    uint64_t extent = table->symbols.items[table->symbols.count - 1].vaddr - table->lowest_vaddr;
    while (extent >> table->bucket_bits >= table->symbols.count)
        table->bucket_bits++;
    table->last_bucket = (size_t)(extent >> table->bucket_bits);
    table->buckets = sc_alloc(table->last_bucket + 2, sizeof *table->buckets);
    uint32_t at = 0;
    for (size_t bucket = 0; bucket <= table->last_bucket; bucket++) {
        uint64_t start = table->lowest_vaddr + ((uint64_t)bucket << table->bucket_bits);
        while (at < last_piece && pieces[at + 1].start <= start)
            at++;
        table->buckets[bucket] = at;
    }
    table->buckets[table->last_bucket + 1] = last_piece;
}

sc_symbol_table *sc_symbol_table_finish(sc_symbol_table *table)
{
    size_t count = table->symbols.count;
    if (!count) {
        sc_symbol_table_destroy(table);
        return NULL;
    }
    table->symbols.items = sc_symbols_sort(table->symbols.items, count);
    table->symbols.capacity = count;
    cut_labels(table->symbols.items, count);
    SC_RESERVE(&table->pieces, 2 * count);
    sc_u32_list open = {0};
    for (uint32_t i = 0; i < count; i++) {
        const sc_symbol *symbol = &table->symbols.items[i];
        sweep_to(table, &open, symbol->vaddr);
        if (!open.count && i + 1 < count && symbol->size &&
            symbol->vaddr + symbol->size <= symbol[1].vaddr) { // As most, it overlaps none.
            start_piece(table, symbol->vaddr, i);
            start_piece(table, symbol->vaddr + symbol->size, (uint32_t)NO_SYMBOL);
            continue;
        }
        open_symbol(table, &open, i);
        start_piece(table, symbol->vaddr, open.items[0]);
    }
    sweep_to(table, &open, UINT64_MAX);
    SC_ARRAY_DEINIT(&open);
    fill_buckets(table);
    return table;
}

static inline const uint32_t *bucket_of(const sc_symbol_table *table, uint64_t vaddr)
{
    uint64_t number = (vaddr - table->lowest_vaddr) >> table->bucket_bits;
    return &table->buckets[SC_MIN(number, (uint64_t)table->last_bucket)];
}

const sc_symbol *sc_symbol_table_find(const sc_symbol_table *table, uint64_t vaddr)
{
    if (!table || vaddr < table->lowest_vaddr)
        return NULL;
    const uint32_t *bucket = bucket_of(table, vaddr);
    const piece *at = &table->pieces.items[bucket[0]];
    for (size_t left = bucket[1] - bucket[0] + 1; left > 1; left -= left / 2)
        at += at[left / 2].start <= vaddr ? left / 2 : 0;
    return at->symbol == (uint32_t)NO_SYMBOL ? NULL : &table->symbols.items[at->symbol];
}

void sc_symbol_table_prefetch(const sc_symbol_table *table, const uint64_t *addresses, size_t count,
                              uint64_t shift)
{
    if (!table)
        return;
    for (size_t i = 0; i < count; i++)
        SC_PREFETCH(bucket_of(table, addresses[i] + shift));
    for (size_t i = 0; i < count; i++) {
        const uint32_t *bucket = bucket_of(table, addresses[i] + shift);
        SC_PREFETCH(&table->pieces.items[bucket[0]]);
        SC_PREFETCH(&table->pieces.items[bucket[1]]);
    }
    for (size_t i = 0; i < count; i++) {
        const sc_symbol *symbol = sc_symbol_table_find(table, addresses[i] + shift);
        if (symbol) {
            SC_PREFETCH(symbol);
            SC_PREFETCH(&symbol->names.shown);
        }
    }
}

const sc_symbol *sc_symbol_table_all(const sc_symbol_table *table, size_t *out_count)
{
    *out_count = table ? table->symbols.count : 0;
    return table ? table->symbols.items : NULL;
}

const sc_symbol *sc_symbol_table_named(const sc_symbol_table *table, sc_span name)
{
    for (size_t i = 0; table && i < table->symbols.count; i++) {
        if (sc_span_is(name, table->symbols.items[i].name))
            return &table->symbols.items[i];
    }
    return NULL;
}

sc_name_cache *sc_symbol_table_cache(const sc_symbol_table *table, const sc_symbol *symbol)
{
    return &table->symbols.items[symbol - table->symbols.items].names;
}
