#include "unwind/sites.h"

#include "base/keys.h"
#include "base/map.h"
#include "symbols/modules.h"
#include "symbols/trampoline.h"
#include "unwind/idioms.h"
#include "unwind/jit_tables.h"
#include "unwind/tables.h"

enum { RECENT_COUNT = 1 << 13 };

// Saves finding the binary and the vaddr, and has one size however many processes there are.
typedef struct {
    uint64_t key;
    const sc_mapping *mapping;
    const sc_site *site;
} recent_site;

typedef struct {
    const sc_binary *binary;
    sc_tables *tables; // NULL without a file.
    sc_map site_numbers;
} known_binary;

struct sc_sites {
    const sc_machine *machine;
    uint64_t signature_mask;
    const sc_maps *maps;
    sc_map_piece last_piece;
    sc_map binary_numbers;
    SC_ARRAY(known_binary) binaries;
    SC_ARRAY(const sc_site *) compiled;
    sc_keys jit_keys;
    SC_ARRAY(const sc_site *) jit_sites;                    // By the number of the key.
    sc_site python_sites[SC_LONGEST_PYTHON_TRAMPOLINE + 1]; // By the bytes that are left.
    sc_arena arena;
    recent_site recent[RECENT_COUNT];
};

sc_sites *sc_sites_create(const sc_machine *machine, uint64_t signature_mask)
{
    sc_sites *sites = SC_NEW(sc_sites);
    sites->machine = machine;
    sites->signature_mask = signature_mask;
    return sites;
}

void sc_sites_destroy(sc_sites *sites)
{
    if (!sites)
        return;
    for (size_t i = 0; i < sites->binaries.count; i++) {
        sc_tables_destroy(sites->binaries.items[i].tables);
        sc_map_deinit(&sites->binaries.items[i].site_numbers);
    }
    SC_ARRAY_DEINIT(&sites->binaries);
    SC_ARRAY_DEINIT(&sites->compiled);
    sc_map_deinit(&sites->binary_numbers);
    sc_keys_deinit(&sites->jit_keys);
    SC_ARRAY_DEINIT(&sites->jit_sites);
    sc_arena_deinit(&sites->arena);
    free(sites);
}

void sc_sites_enter(sc_sites *sites, const sc_maps *maps)
{
    sites->maps = maps;
    sites->last_piece = (sc_map_piece){0};
}

// A return address and an instruction at the same address have different sites.
static uint64_t key_of(uint64_t address, bool is_return)
{
    return address << 1 | is_return;
}

static known_binary *know_binary(sc_sites *sites, const sc_binary *binary)
{
    uint32_t number = sc_map_number(&sites->binary_numbers, (uintptr_t)binary);
    if (number == sites->binaries.count)
        SC_PUSH(&sites->binaries, (known_binary){binary, sc_tables_open(binary, sites->machine)});
    return &sites->binaries.items[number];
}

static const sc_site *site_without_file(const sc_binary *binary)
{
    static const sc_site generated = {SC_SITE_GENERATED};
    static const sc_site vdso = {SC_SITE_VDSO};
    static const sc_site no_file = {SC_SITE_NO_FILE};
    sc_span path = sc_name_span(binary->path);
    if (sc_span_starts_with(path, "[vdso") || sc_span_is(path, "[sigpage]"))
        return &vdso;
    return binary->kind == SC_BINARY_SYMBOL_MAP ? &generated : &no_file;
}

// NULL if no table was logged. An address may hold other code later, so the code is part of the
// key.
static const sc_site *site_in_jitdump(sc_sites *sites, const sc_mapping *mapping, uint64_t address)
{
    const sc_jit_code *code = sc_mapping_jit_code(mapping, address);
    if (!code || !code->eh_frame.size)
        return NULL;
    uint64_t key[] = {(uintptr_t)code, address};
    uint32_t number = sc_keys_number(&sites->jit_keys, key, sizeof key);
    if (number == sites->jit_sites.count) {
        sc_site site = sc_jit_tables_compile(code, sites->machine, address, &sites->arena);
        SC_PUSH(&sites->jit_sites, sc_arena_copy(&sites->arena, &site, sizeof site));
    }
    return sites->jit_sites.items[number];
}

static const sc_site *site_in_python_trampoline(sc_sites *sites, const sc_mapping *mapping,
                                                uint64_t address)
{
    uint64_t left;
    if (sites->machine->arch != SC_ARCH_X86_64 || !sc_python_trampoline_at(mapping, address, &left))
        return NULL;
    sc_site *site = &sites->python_sites[left];
    if (!site->rule)
        *site = (sc_site){SC_SITE_RULE,
                          .rule = sc_idiom_python_trampoline(sites->machine, left, &sites->arena)};
    return site;
}

static SC_NO_INLINE const sc_site *look_up(sc_sites *sites, const sc_mapping *mapping,
                                           uint64_t address, bool is_return)
{
    uint64_t vaddr;
    known_binary *known = know_binary(sites, sc_mapping_locate(mapping, address, &vaddr));
    if (!known->tables) {
        uint64_t inside =
            is_return ? sc_machine_last_byte_of_call(sites->machine, address) : address;
        const sc_site *site = site_in_jitdump(sites, mapping, inside);
        if (!site)
            site = site_in_python_trampoline(sites, mapping, inside);
        return site ? site : site_without_file(known->binary);
    }

    uint32_t number = *sc_map_get(&known->site_numbers, key_of(vaddr, is_return),
                                  (uint32_t)sites->compiled.count);
    if (number == sites->compiled.count) {
        sc_site site = sc_tables_compile(known->tables, vaddr, is_return, &sites->arena);
        SC_PUSH(&sites->compiled, sc_arena_copy(&sites->arena, &site, sizeof site));
    }
    return sites->compiled.items[number];
}

static const sc_site *find(sc_sites *sites, uint64_t address, bool is_return)
{
    if (address < sites->last_piece.start || address >= sites->last_piece.end) {
        const sc_map_piece *piece = sc_maps_find(sites->maps, address);
        if (!piece)
            return NULL;
        sites->last_piece = *piece;
    }
    const sc_mapping *mapping = sites->last_piece.mapping;
    uint64_t key = key_of(address, is_return);
    recent_site *recent = &sites->recent[sc_hash_u64(key) % RECENT_COUNT];
    if (SC_UNLIKELY(recent->key != key || recent->mapping != mapping))
        *recent = (recent_site){key, mapping, look_up(sites, mapping, address, is_return)};
    return recent->site;
}

const sc_site *sc_sites_at(sc_sites *sites, uint64_t ip)
{
    return find(sites, ip, false);
}

const sc_site *sc_sites_at_return(sc_sites *sites, uint64_t *address)
{
    *address &= ~sites->signature_mask;
    const sc_site *site = find(sites, *address, true);
    if (site || sites->signature_mask || sites->machine->arch != SC_ARCH_ARM64)
        return site;

    // A signature fills the bits above an address, whose width the kernel was built with.
    static const uint8_t widths[] = {48, 47, 42, 39, 36};
    for (size_t i = 0; i < SC_COUNT(widths) && !site; i++) {
        *address &= ((uint64_t)1 << widths[i]) - 1;
        site = find(sites, *address, true);
    }
    return site;
}
