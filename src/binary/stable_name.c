#include "binary/stable_name.h"

#define CLONE                                                                                      \
    "(?:\\.(?:cold|localalias)(?:\\.\\d+)?|\\.(?:lto_priv|constprop|isra|part|llvm|__uniq|"        \
    "specialized|clone)\\.\\d+)+"
#define SCRIPT "[^/ ]+\\.(?:py|[cm]?[jt]sx?|rb|php|lua)"

// Each alternative matches only what is to go: \K drops what came before it from the match.
// clang-format off
static const char in_function[] =
    // What a compiler cloned or split off, as each demangler spells it.
    CLONE "$| \\(" CLONE "\\)$| \\[clone " CLONE "\\]"
    // Rust's hashes of a symbol and of a crate.
    "|::h[0-9a-f]{16}\\b|\\[[0-9a-f]{12,16}\\](?=::)"
    // The numbers of lambdas in C++, Rust and Go.
    "|#\\d+(?=\\})|'(?:lambda|unnamed)\\K\\d+(?=')|\\$_\\K\\d+\\b"
    "|\\.(?:func|gowrap|deferwrap)\\K\\d+(?:\\.\\d+)*(?=$|\\.)"
    // The same in Java and Kotlin, and the addresses of hidden classes.
    "|\\blambda\\$\\w+\\K\\$\\d+|\\$lambda\\K[$-]\\d+|\\$r8\\$lambda\\K\\$[\\w-]+|-\\$\\$Lambda\\$\\w+\\K\\$[\\w-]+"
    "|\\$\\$Lambda\\K(?:\\$\\d+)?[/.](?:0x[0-9a-f]+|\\d+)|\\$\\$Lambda\\K\\$\\d+|/0x[0-9a-f]{8,}"
    "|(?:SyntheticLambda|\\$Proxy|Generated\\w+Accessor|\\.access\\$)\\K\\d+"
    // V8's tiers.
    "|^(?:JS|LazyCompile|Function|InterpretedFunction|Script|Eval):\\K[*~^+']+"
    // A script's folder, and its line and column.
    "|(?<=[ (:])(?:file://)?\\.{0,2}/(?:[^/]+/)*(?=" SCRIPT "\\b)|(?<=\\()(?:[^/() ]+/)+(?=" SCRIPT "\\b)"
    "|:\\d+(?::\\d+)?(?=\\)?$)";

static const char in_library[] =
    "\\.so\\K(?:\\.\\d+)+$"                       // libz.so.1.3
    "|-[0-9a-f]{16}(?=$|\\.so)"                   // Cargo's hash
    "|[-_]?v?\\d+(?:\\.\\d+)+[\\w-]*(?=$|\\.so)"  // libc-2.31.so, python3.11
    "|-\\d+(?=\\.so)"                             // libLLVM-15.so
    "|\\.cpython\\K-\\d+";
// clang-format on

sc_unstable_parts sc_unstable_parts_compile(void)
{
    return (sc_unstable_parts){sc_regex_create_own(in_function), sc_regex_create_own(in_library)};
}

void sc_unstable_parts_deinit(sc_unstable_parts *parts)
{
    sc_regex_destroy(parts->in_function);
    sc_regex_destroy(parts->in_library);
}

void sc_stable_function_name(const sc_unstable_parts *parts, sc_span name, sc_buffer *out)
{
    sc_regex_add_without_matches(parts->in_function, name, out);
}

void sc_stable_library_name(const sc_unstable_parts *parts, sc_span file, sc_buffer *out)
{
    sc_regex_add_without_matches(parts->in_library, file, out);
}
