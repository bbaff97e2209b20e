#include "symbols/code_kind.h"

#include "binary/dex.h"

sc_code_kind sc_code_kind_of(const sc_frame *frame)
{
    sc_binary_kind kind = frame->binary->kind;
    if (kind == SC_BINARY_KERNEL || kind == SC_BINARY_KERNEL_MODULE ||
        frame->flags & SC_FRAME_KERNEL)
        return SC_CODE_KERNEL;
    if (kind == SC_BINARY_DEX)
        return SC_CODE_DEX;
    if (kind == SC_BINARY_JIT_CACHE)
        return SC_CODE_ART_JIT;
    if (frame->flags & SC_FRAME_JIT)
        return SC_CODE_GENERATED;
    return sc_is_oat_path(sc_name_span(frame->binary->path)) ? SC_CODE_OAT : SC_CODE_NATIVE;
}

sc_span sc_library_of(const sc_binary *binary)
{
    sc_span path = sc_name_span(binary->shown);
    if (sc_span_starts_with(path, "["))
        return path;
    // A perf map, and each file that `perf inject --jit` writes, has the pid in its name.
    sc_span file = sc_span_base_name(path);
    if (binary->kind == SC_BINARY_SYMBOL_MAP || sc_span_starts_with(file, "jitted-"))
        return sc_span_of("[generated code]");
    return file;
}
