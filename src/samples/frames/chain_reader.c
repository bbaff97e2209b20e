#include "samples/frames/chain_reader.h"

// A walk along one sample's addresses.
typedef struct {
    sc_address_cache *cache;
    const sc_pending *pending;
    sc_frame_list *out;
    const sc_recorder *recorder;
    unsigned mode;
    sc_space space;
    bool is_at_start; // No address has been met yet, so the next may repeat the sampled one.
    bool has_user_frames;
    sc_java_callers *java_callers; // Set where the lines of Java frames matter.
    sc_java_callees java_callees;
} chain_walk;

void sc_chain_reader_deinit(sc_chain_reader *reader)
{
    sc_address_cache_deinit(&reader->cache);
    sc_java_callers_deinit(&reader->java_callers);
    sc_unwinder_destroy(reader->unwinder);
    SC_ARRAY_DEINIT(&reader->addresses);
}

static inline void enter(chain_walk *walk, unsigned mode)
{
    walk->mode = mode;
    walk->space = sc_space_of(walk->pending, mode, walk->recorder);
}

static void follow_marker(chain_walk *walk, uint64_t marker)
{
    if (marker == SC_MARKER_KERNEL)
        enter(walk, SC_MODE_KERNEL);
    else if (marker == SC_MARKER_USER)
        enter(walk, SC_MODE_USER);
    else if (walk->recorder->records.has_guests)
        enter(walk, SC_MODE_GUEST_USER);
}

// A chain starts where the interrupt came. With precise sampling that is a little after the sampled
// address, and still not a caller of it.
static bool repeats_sampled_ip(const chain_walk *walk, uint64_t ip)
{
    return ip == walk->pending->ip ||
           (walk->recorder->chains.have_skid && walk->mode == walk->pending->mode);
}

// Adds addresses up to the next marker, and returns what is left.
static inline sc_span add_run(chain_walk *walk, sc_span addresses)
{
    sc_address_cache *cache = walk->cache;
    sc_frame_list *out = walk->out;
    const sc_space space = walk->space;
    const char *at = addresses.data;
    const char *end = at + addresses.size;
    SC_RESERVE(out, addresses.size / 8);
    sc_frame_id *next = out->items + out->count;
    while (at < end) {
        at = sc_address_cache_add_known(cache, &space.maps, at, end, &next);
        uint64_t ip = at < end ? sc_load_u64(at) : SC_FIRST_MARKER;
        if (ip >= SC_FIRST_MARKER)
            break;
        at += 8;
        out->count = (size_t)(next - out->items);
        sc_address_cache_expand(cache, sc_address_cache_find(cache, &space, ip), out);
        SC_RESERVE(out, (size_t)(end - at) / 8);
        next = out->items + out->count;
    }
    out->count = (size_t)(next - out->items);
    return (sc_span){at, (size_t)(end - at)};
}

// As `add_run`, with each address seen beside its callee.
static SC_NO_INLINE sc_span add_java_run(chain_walk *walk, sc_span addresses)
{
    for (uint64_t ip; addresses.size && (ip = sc_load_u64(addresses.data)) < SC_FIRST_MARKER;
         addresses = sc_span_skip(addresses, 8))
        sc_java_callers_add(walk->java_callers, walk->cache, &walk->space, ip, &walk->java_callees,
                            walk->out);
    return addresses;
}

// Stops before the user's part if `kernel_only`.
static void add_addresses(chain_walk *walk, sc_span addresses, bool kernel_only)
{
    while (addresses.size) {
        uint64_t ip = sc_load_u64(addresses.data);
        if (ip == SC_MARKER_USER_DEFERRED && walk->recorder->records.defers_chains)
            return; // A cookie follows.
        if (ip >= SC_FIRST_MARKER) {
            follow_marker(walk, ip);
            addresses = sc_span_skip(addresses, 8);
            continue;
        }
        walk->has_user_frames |= !walk->space.is_kernel;
        bool is_last = kernel_only && !walk->space.is_kernel;
        if (is_last) // Where the program was; the branch stack has its callers.
            addresses.size = 8;
        if (walk->is_at_start && repeats_sampled_ip(walk, ip))
            addresses = sc_span_skip(addresses, 8);
        walk->is_at_start = false;
        addresses = walk->java_callers ? add_java_run(walk, addresses) : add_run(walk, addresses);
    }
}

static void add_user_addresses(chain_walk *walk, sc_span addresses)
{
    enter(walk, SC_MODE_USER);
    add_addresses(walk, addresses, false);
}

static sc_span bytes_of(const sc_u64_list *addresses)
{
    return (sc_span){(const char *)addresses->items, addresses->count * 8};
}

// With --call-graph lbr, each branch is a call that has not returned.
static void add_branch_stack(sc_chain_reader *reader, chain_walk *walk, sc_span branches)
{
    reader->addresses.count = 0;
    if (!walk->has_user_frames && walk->pending->mode != SC_MODE_USER)
        SC_PUSH(&reader->addresses, sc_load_u64(branches.data + 8));
    for (size_t at = 0; at < branches.size; at += SC_BRANCH_SIZE)
        SC_PUSH(&reader->addresses, sc_load_u64(branches.data + at));
    walk->is_at_start = false;
    add_user_addresses(walk, bytes_of(&reader->addresses));
}

static bool add_unwound(sc_chain_reader *reader, chain_walk *walk, const sc_attr *attr,
                        const sc_sample_fields *fields)
{
    if (!reader->unwinder)
        reader->unwinder = sc_unwinder_create(reader->info);
    sc_saved_state state = {fields->register_abi, attr->user_register_mask, fields->registers,
                            fields->stack};
    reader->addresses.count = 0;
    bool is_whole =
        sc_unwind(reader->unwinder, &walk->pending->user_maps, &state, &reader->addresses);
    add_user_addresses(walk, bytes_of(&reader->addresses));
    return is_whole;
}

void sc_chain_add_callers(sc_chain_reader *reader, sc_pending *pending,
                          const sc_sample_fields *fields, sc_frame_list *out)
{
    chain_walk walk = {
        .cache = &reader->cache,
        .pending = pending,
        .out = out,
        .recorder = reader->info->recorder,
        .is_at_start = true,
    };
    enter(&walk, pending->mode);
    if (reader->cache.needs_lines && walk.recorder->chains.pass_through_art) {
        walk.java_callers = &reader->java_callers;
        walk.java_callees.outline_line =
            sc_java_callers_start(walk.java_callers, walk.cache, &walk.space, pending->ip, out);
    }

    const sc_attr *attr = &reader->info->attrs.items[pending->attr];
    bool has_branch_calls =
        (attr->branch_sample_type & SC_BRANCH_CALL_STACK) && fields->branches.size;
    add_addresses(&walk, fields->chain, has_branch_calls);
    if (has_branch_calls)
        add_branch_stack(reader, &walk, fields->branches);
    else if (pending->deferred_chain.size)
        add_user_addresses(&walk, pending->deferred_chain);
    else if (fields->registers.size && fields->stack.size && !walk.has_user_frames &&
             !add_unwound(reader, &walk, attr, fields))
        pending->sample.flags |= SC_SAMPLE_CUT_SHORT;
    if (pending->sample.unwind_failure && pending->sample.unwind_failure->error_code)
        pending->sample.flags |= SC_SAMPLE_CUT_SHORT;
}

void sc_chain_add_branch_end(sc_chain_reader *reader, const sc_pending *pending, uint64_t ip,
                             sc_frame_list *out)
{
    bool in_kernel =
        !sc_maps_find(&pending->user_maps, ip) && sc_maps_find(&pending->kernel_maps, ip);
    sc_space space =
        sc_space_of(pending, in_kernel ? SC_MODE_KERNEL : SC_MODE_USER, reader->info->recorder);
    size_t start = out->count;
    sc_address_cache_expand(&reader->cache, sc_address_cache_find(&reader->cache, &space, ip), out);
    out->count = start + 1;
}
