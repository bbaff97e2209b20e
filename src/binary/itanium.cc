// LLVM's demangler is a set of C++ headers. Here it is given what it would take from the C++
// runtime, so that none is linked, and is kept private, so that it meets no other copy of itself.

// Its nodes have virtual destructors, which name this, but no node is ever destroyed. Under a
// symbol of its own, it does not replace the operator of a program that links libscorch.
void operator delete(void *) noexcept __asm__("sc_itanium_delete");
void operator delete(void *) noexcept
{
}

extern "C" {
#include "binary/itanium.h"
}

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string_view>

#include <llvm/Demangle/DemangleConfig.h>
#undef DEMANGLE_NAMESPACE_BEGIN
#define DEMANGLE_NAMESPACE_BEGIN                                                                   \
    namespace                                                                                      \
    {                                                                                              \
    namespace itanium_demangle                                                                     \
    {

namespace
{
thread_local sc_itanium_allocator *take_memory;

// From inside the demangler, these hide their namesakes in ::std.
namespace itanium_demangle::std
{
using namespace ::std;

void *malloc(size_t size)
{
    auto *header = static_cast<size_t *>(take_memory(sizeof(size_t) + size));
    *header = size;
    return header + 1;
}

void *realloc(void *memory, size_t size)
{
    void *moved = malloc(size);
    if (memory)
        memcpy(moved, memory, min(size, static_cast<size_t *>(memory)[-1]));
    return moved;
}

void free(void *)
{
}

[[maybe_unused]] void terminate()
{
    abort();
}

// The standard substr can throw.
struct string_view : ::std::string_view {
    using ::std::string_view::basic_string_view;

    string_view substr(size_t from, size_t count = npos) const
    {
        from = min(from, size());
        return {data() + from, min(count, size() - from)};
    }
};
} // namespace itanium_demangle::std
} // namespace

#include <llvm/Demangle/ItaniumDemangle.h>

namespace
{
namespace itanium_demangle
{

// The headers leave this to their user. It skips what tells local names apart: "_" and a digit,
// "__", a number and "_", or a number that ends the name.
const char *parse_discriminator(const char *first, const char *last)
{
    auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    if (last - first < 2 || first[0] != '_')
        return std::all_of(first, last, is_digit) ? last : first;
    if (is_digit(first[1]))
        return first + 2;
    const char *end = std::find_if_not(first + 2, last, is_digit);
    return first[1] == '_' && end != last && *end == '_' ? end + 1 : first;
}

struct node_maker {
    void reset()
    {
    }

    template <typename T, typename... Arguments> T *makeNode(Arguments &&...arguments)
    {
        return new (take_memory(sizeof(T))) T(std::forward<Arguments>(arguments)...);
    }

    void *allocateNodeArray(size_t count)
    {
        return take_memory(count * sizeof(Node *));
    }
};

// A number as "%a" shows it: digit.fraction * 2^exponent.
struct hex_float {
    bool is_negative;
    bool is_finite;
    unsigned digit;
    uint64_t fraction; // Aligned to the left.
    int exponent;

    static hex_float of_double(uint64_t bits)
    {
        int biased = bits >> 52 & 0x7ff;
        return {bits >> 63 != 0, biased != 0x7ff, biased != 0, bits << 12,
                std::max(biased, 1) - 1023};
    }

    static hex_float of_float(uint32_t bits)
    {
        float narrow;
        memcpy(&narrow, &bits, sizeof narrow);
        double wide = narrow;
        uint64_t wide_bits;
        memcpy(&wide_bits, &wide, sizeof wide);
        return of_double(wide_bits);
    }

    static hex_float of_x87(uint64_t top, uint64_t mantissa)
    {
        int biased = top & 0x7fff;
        return {top >> 15 != 0, biased != 0x7fff, unsigned(mantissa >> 60), mantissa << 4,
                std::max(biased, 1) - 16386};
    }

    const char *spell(const char *suffix) const
    {
        const size_t room = 40;
        char *text = static_cast<char *>(take_memory(room));
        const char *sign = is_negative ? "-" : "";
        if (!is_finite) {
            snprintf(text, room, "%s%s%s", sign, fraction ? "nan" : "inf", suffix);
            return text;
        }
        int size = snprintf(text, room, "%s0x%x.%016" PRIx64, sign, digit, fraction);
        while (text[size - 1] == '0')
            size--;
        size -= text[size - 1] == '.';
        snprintf(text + size, room - size, "p%+d%s", digit || fraction ? exponent : 0, suffix);
        return text;
    }
};

struct parser : AbstractManglingParser<parser, node_maker> {
    using AbstractManglingParser::AbstractManglingParser;

    bool take_hex(int digits, uint64_t *value)
    {
        for (*value = 0; digits; digits--) {
            char c = consume();
            if ((c < '0' || c > '9') && (c < 'a' || c > 'f'))
                return false;
            *value = *value << 4 | (c <= '9' ? c - '0' : c - 'a' + 10);
        }
        return true;
    }

    // LLVM's own depends on the long double and the printf of the host. This is x86-64 Linux's.
    template <typename Float> Node *parseFloatingLiteral()
    {
        constexpr bool is_float = std::is_same_v<Float, float>;
        constexpr bool is_x87 = std::is_same_v<Float, long double>;
        uint64_t top, bits;
        if (!take_hex(is_x87 ? 4 : 0, &top) || !take_hex(is_float ? 8 : 16, &bits) ||
            !consumeIf('E'))
            return nullptr;
        return make<NameType>(is_float ? hex_float::of_float(uint32_t(bits)).spell("f")
                              : is_x87 ? hex_float::of_x87(top, bits).spell("L")
                                       : hex_float::of_double(bits).spell(""));
    }
};

} // namespace itanium_demangle
} // namespace

const char *sc_itanium_demangle(const char *mangled, size_t size, sc_itanium_allocator *allocate)
{
    take_memory = allocate;
    itanium_demangle::parser parser(mangled, mangled + size);
    const itanium_demangle::Node *tree = parser.parse();
    if (!tree)
        return nullptr;
    itanium_demangle::OutputBuffer text;
    tree->print(text);
    text += '\0';
    return text.getBuffer();
}
