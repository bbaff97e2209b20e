#include "binary/demangle.h"

#include <setjmp.h>

#define HAVE_DECL_BASENAME 1 // Or libiberty declares its own.
#include <demangle.h>

#include "base/arena.h"
#include "binary/itanium.h"

// Back-references let a short name stand for an exponentially long one. The demanglers cannot be
// told to stop, so the functions that they call for memory and output jump out of them.
enum { MOST_BYTES_PER_NAME = 2 << 20 };

enum { RUST_HASH_SIZE = 17 };

typedef struct {
    sc_buffer *out;
    sc_arena arena;
    size_t spent;
    jmp_buf give_up;
} attempt;

// What this thread is demangling: malloc has no argument to carry it.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
static _Thread_local attempt *current;

static void spend(attempt *work, size_t size)
{
    if (size > MOST_BYTES_PER_NAME - work->spent)
        longjmp(work->give_up, 1);
    work->spent += size;
}

static void *allocate(size_t size)
{
    spend(current, size);
    return sc_arena_alloc(&current->arena, 1, size);
}

static bool demangle_cxx(attempt *work, sc_span mangled)
{
    const char *readable = sc_itanium_demangle(mangled.data, mangled.size, allocate);
    if (readable)
        sc_buffer_add_text(work->out, readable);
    return readable;
}

static void add_rust_text(const char *text, size_t size, void *context)
{
    attempt *work = context;
    spend(work, size);
    sc_buffer_add_bytes(work->out, text, size);
}

static void skip_rust_text(const char *text SC_UNUSED, size_t size, void *context)
{
    spend(context, size);
}

// libiberty counts up to the number of lifetimes after "FG" or "DG", however vast, and may print
// nothing meanwhile. Real ones have at most one digit. To tell a longer one from the same letters
// in an identifier, a copy is tried with the G spoiled, which only an identifier survives.
static bool binds_too_many_lifetimes(attempt *work, sc_span path)
{
    char *copy = (char *)sc_arena_copy_span(&work->arena, path).data;
    bool is_spoiled = false;
    for (size_t i = 1; i + 2 < path.size; i++) {
        if (copy[i] == 'G' && (copy[i - 1] == 'F' || copy[i - 1] == 'D') && copy[i + 1] != '_' &&
            copy[i + 2] != '_') {
            copy[i] = 'H';
            is_spoiled = true;
        }
    }
    return is_spoiled && !rust_demangle_callback(copy, 0, skip_rust_text, work);
}

bool sc_is_rust_hash(sc_span segment)
{
    uint64_t hash;
    return segment.size == RUST_HASH_SIZE && segment.data[0] == 'h' &&
           sc_span_parse_hex(sc_span_skip(segment, 1), &hash);
}

// rustc's legacy names pass for C++, but end in a hash. Returns such a name without its suffix, or
// else nothing. Dots occur inside it too.
static sc_span legacy_rust_path(sc_span mangled)
{
    const size_t tail_size = strlen("17") + RUST_HASH_SIZE + strlen("E");
    for (sc_span suffix; mangled.size > tail_size;) {
        sc_span tail = sc_span_skip(mangled, mangled.size - tail_size);
        if (sc_span_starts_with(tail, "17") && sc_span_ends_with(tail, "E") &&
            sc_is_rust_hash(sc_span_head(sc_span_skip(tail, 2), RUST_HASH_SIZE)))
            return mangled;
        if (!memchr(mangled.data, '.', mangled.size) ||
            !sc_span_split_last(mangled, '.', &mangled, &suffix))
            break;
    }
    return (sc_span){0};
}

// libiberty drops every suffix, but only that of link-time optimisation says nothing.
static bool demangle_rust(attempt *work, sc_span mangled, sc_span path)
{
    const char *terminated = sc_arena_copy_span(&work->arena, path).data;
    if (!rust_demangle_callback(terminated, 0, add_rust_text, work))
        return false;
    sc_span suffix = sc_span_skip(mangled, path.size);
    sc_span hash;
    sc_span_split(suffix, ".llvm.", &suffix, &hash);
    sc_buffer_add(work->out, suffix);
    return true;
}

static bool demangle_any(attempt *work, sc_span mangled)
{
    if (mangled.data[1] == 'R') {
        sc_span rest = mangled;
        sc_span path = sc_span_next_field(&rest, '.');
        return !binds_too_many_lifetimes(work, path) && demangle_rust(work, mangled, path);
    }
    sc_span path = legacy_rust_path(mangled);
    return (path.size && demangle_rust(work, mangled, path)) || demangle_cxx(work, mangled);
}

static bool demangle_within_budget(attempt *work, sc_span mangled)
{
    if (setjmp(work->give_up))
        return false;
    return demangle_any(work, mangled);
}

static bool demangle_symbol(sc_span raw, sc_buffer *out)
{
    if (!sc_span_starts_with(raw, "_Z") && !sc_span_starts_with(raw, "_R"))
        return false;
    size_t size = 0;
    while (size < raw.size && raw.data[size] && raw.data[size] != ' ' && raw.data[size] != '@')
        size++;
    if (size > SC_LONGEST_MANGLED_NAME)
        return false;

    size_t start = out->count;
    attempt work = {.out = out};
    current = &work;
    bool demangled = demangle_within_budget(&work, sc_span_head(raw, size));
    current = NULL;
    sc_arena_deinit(&work.arena);
    if (demangled)
        sc_buffer_add(out, sc_span_skip(raw, size));
    else
        out->count = start;
    return demangled;
}

bool sc_demangle(sc_span raw, sc_buffer *out)
{
    static const char linker_prefix[] = "__dl_";
    if (!sc_span_starts_with(raw, linker_prefix))
        return demangle_symbol(raw, out);
    raw = sc_span_skip(raw, strlen(linker_prefix));
    sc_buffer_add_text(out, "[linker]");
    if (!demangle_symbol(raw, out))
        sc_buffer_add(out, raw);
    return true;
}
