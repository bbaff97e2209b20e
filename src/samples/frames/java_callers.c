#include "samples/frames/java_callers.h"

#include "symbols/positions.h"

enum { MOST_KNOWN = 1 << 16 };

typedef struct {
    uint64_t ip;
    uint32_t place; // The number of the mapping's piece.
    uint8_t is_under_switch;
    uint8_t is_handed_over;
    uint16_t outline_line;
} caller_key;

void sc_java_callers_deinit(sc_java_callers *callers)
{
    sc_keys_deinit(&callers->keys);
    SC_ARRAY_DEINIT(&callers->known);
    SC_ARRAY_DEINIT(&callers->frames);
    *callers = (sc_java_callers){0};
}

static sc_java_caller make_caller(sc_java_callers *callers, sc_address_cache *cache,
                                  const sc_space *space, const sc_map_piece *piece, caller_key key)
{
    sc_frame frame;
    const sc_binary *home =
        sc_address_cache_resolve(cache, &(sc_new_address){space, piece, key.ip}, &frame);
    sc_java_caller caller = {callers->frames.count};
    if (home->kind == SC_BINARY_DEX && frame.raw_name) {
        if (key.is_under_switch && frame.vaddr == frame.symbol_vaddr)
            frame.flags |= SC_FRAME_METHOD_ONLY;
        if (key.is_handed_over)
            frame.flags |= SC_FRAME_HANDED_OVER;
        frame.outline_line = key.outline_line;
        sc_positions positions;
        sc_positions_find(&frame, frame.vaddr, cache->maker.session->proguard, &positions);
        caller.outline_line = positions.outline_line;
    }
    sc_frame_maker_add(&cache->maker, frame, home, &callers->frames);
    caller.frame_count = callers->frames.count - caller.first_frame;
    return caller;
}

static sc_traits last_traits(const sc_address_cache *cache, const sc_frame_list *frames)
{
    return cache->maker.traits.items[frames->items[frames->count - 1].index];
}

static const sc_java_caller *recall(sc_java_callers *callers, sc_address_cache *cache,
                                    const sc_space *space, caller_key key)
{
    if (callers->known.count == MOST_KNOWN)
        sc_java_callers_deinit(callers);
    const sc_map_piece *piece = sc_maps_find(&space->maps, key.ip);
    key.place = piece->number;
    uint32_t number = sc_keys_number(&callers->keys, &key, sizeof key);
    if (number == callers->known.count) {
        sc_java_caller made = make_caller(callers, cache, space, piece, key);
        SC_PUSH(&callers->known, made);
    }
    return &callers->known.items[number];
}

uint16_t sc_java_callers_start(sc_java_callers *callers, sc_address_cache *cache,
                               const sc_space *space, uint64_t ip, const sc_frame_list *sampled)
{
    return last_traits(cache, sampled) & SC_TRAIT_OUTLINE
               ? recall(callers, cache, space, (caller_key){ip})->outline_line
               : 0;
}

// The chain rules will drop the compiled frame, and its cost is not that of this frame's line.
static bool is_handed_over(const sc_frame *caller, const sc_frame *compiled)
{
    return compiled && sc_frame_repeats_caller(compiled, caller);
}

static const sc_frame *last_frame(const sc_address_cache *cache, const sc_frame_list *frames)
{
    return sc_frame_at(cache->maker.session->frames, frames->items[frames->count - 1]);
}

void sc_java_callers_add(sc_java_callers *callers, sc_address_cache *cache, const sc_space *space,
                         uint64_t ip, sc_java_callees *callees, sc_frame_list *out)
{
    sc_traits callee = last_traits(cache, out);
    if (!(callee & SC_TRAIT_RUNTIME) || cache->maker.session->rules.chains.show_art_frames)
        callees->compiled = callee & SC_TRAIT_MERGED ? last_frame(cache, out) : NULL;
    size_t start = out->count;
    sc_address_cache_expand(cache, sc_address_cache_find(cache, space, ip), out);
    sc_traits traits = last_traits(cache, out);
    if (!(traits & SC_TRAIT_JAVA))
        return;
    caller_key key = {ip, 0, (callee & SC_TRAIT_SWITCH_INTERPRETER) != 0,
                      is_handed_over(last_frame(cache, out), callees->compiled),
                      callees->outline_line};
    if (!key.is_under_switch && !key.is_handed_over && !key.outline_line &&
        !(traits & SC_TRAIT_OUTLINE))
        return;

    const sc_java_caller *caller = recall(callers, cache, space, key);
    out->count = start;
    for (size_t i = 0; i < caller->frame_count; i++)
        SC_PUSH(out, callers->frames.items[caller->first_frame + i]);
    callees->outline_line = caller->outline_line;
}
