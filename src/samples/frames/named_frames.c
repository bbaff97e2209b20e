#include "samples/frames/named_frames.h"

#include "recording/named_input.h"

void sc_named_frames_deinit(sc_named_frames *memory)
{
    sc_keys_deinit(&memory->seen);
    SC_ARRAY_DEINIT(&memory->locations);
    sc_buffer_deinit(&memory->key);
}

static uint16_t flags_of(const sc_named_frame *named)
{
    return (named->in_kernel ? SC_FRAME_KERNEL : 0U) | (named->is_jit ? SC_FRAME_JIT : 0U) |
           (named->is_interpreted ? SC_FRAME_INTERPRETED : 0U) |
           (named->is_inlined ? SC_FRAME_INLINED : 0U);
}

static sc_binary_kind kind_of(const sc_named_frame *named)
{
    if (!named->path.size || sc_span_is(named->path, "unknown"))
        return SC_BINARY_UNKNOWN;
    if (named->in_kernel)
        return sc_span_is(named->path, "[kernel.kallsyms]") ? SC_BINARY_KERNEL
                                                            : SC_BINARY_KERNEL_MODULE;
    if (named->is_interpreted)
        return SC_BINARY_DEX;
    if (!named->is_jit)
        return SC_BINARY_ELF;
    return sc_span_ends_with(named->path, ".map") ? SC_BINARY_SYMBOL_MAP : SC_BINARY_JIT_CACHE;
}

static sc_location locate(sc_address_cache *cache, const sc_named_frame *named)
{
    sc_session *session = cache->maker.session;
    sc_span path = named->path.size ? named->path : sc_span_of("unknown");
    sc_frame frame = {
        .binary = sc_finder_named_binary(session->finder, path, kind_of(named)),
        .flags = flags_of(named),
        .vaddr = named->vaddr,
        .ip = named->ip,
    };
    if (named->name.size) {
        frame.raw_name =
            sc_name_of(session->names, named->raw_name.size ? named->raw_name : named->name);
        frame.name = session->options->symbols.no_demangle
                         ? frame.raw_name
                         : sc_name_of(session->names, named->name);
    }
    size_t start = sc_address_cache_begin(cache);
    sc_frame_maker_add(&cache->maker, frame, frame.binary, &cache->lists);
    return sc_address_cache_end(cache, start);
}

static uint32_t number_of(sc_named_frames *memory, const sc_named_frame *named)
{
    uint64_t numbers[] = {named->vaddr, named->ip, flags_of(named), named->path.size,
                          named->name.size};
    memory->key.count = 0;
    sc_buffer_add_bytes(&memory->key, numbers, sizeof numbers);
    sc_buffer_add(&memory->key, named->path);
    sc_buffer_add(&memory->key, named->name);
    sc_buffer_add(&memory->key, named->raw_name);
    return sc_keys_number(&memory->seen, memory->key.items, memory->key.count);
}

void sc_named_frames_add(sc_named_frames *memory, sc_address_cache *cache, sc_span frames,
                         sc_frame_list *out)
{
    const sc_named_frame *named = (const void *)frames.data;
    for (size_t i = 0; i < frames.size / sizeof *named; i++) {
        uint32_t number = number_of(memory, &named[i]);
        if (number == memory->locations.count)
            SC_PUSH(&memory->locations, locate(cache, &named[i]));
        sc_address_cache_expand(cache, memory->locations.items[number], out);
    }
}
