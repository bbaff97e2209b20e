#include "samples/frames/runtimes.h"

// A pattern matches a whole name, and its * any run of bytes. Lists end with NULL.
typedef const char *const *patterns;
#define ANY(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    sc_runtime runtime;
    // A function belongs to the row by its file's name, its file's path or its own name.
    patterns files;
    patterns paths;
    patterns names;
    patterns but_not;
    bool is_native; // Its names could also be Java's.
    bool is_script;
    patterns roles[SC_ROLE_COUNT]; // SC_ROLE_OWN if that matches, or else the last that does.
    sc_role otherwise;
} row;

// The first row that a function belongs to decides.
// clang-format off
static const row rows[] = {
    // The chain rules know ART's glue as upstream does: all of libart that touches Java.
    {SC_RUNTIME_ART,
     .files = ANY("libart.so", "libartd.so", "libart-compiler.so", "libartbase.so", "libdexfile.so",
                  "libopenjdk*.so", "libjavacore.so"),
     .names = ANY("art::*", "art_quick_*", "art_jni_*"),
     .roles[SC_ROLE_COLLECTOR] = ANY("art::gc::*", "* art::gc::Heap::Alloc*"),
     .roles[SC_ROLE_COMPILER] = ANY("art::jit::JitCompile*", "art::jit::Jit::CompileMethod*",
                                    "art::OptimizingCompiler::*"),
     .roles[SC_ROLE_LOADER] = ANY("art::ClassLinker::DefineClass*", "art::ClassLinker::FindClass*",
                                  "art::ClassLinker::LoadClass*", "art::ClassLinker::Link*",
                                  "art::ClassLinker::Initialize*", "art::ClassLinker::Verify*",
                                  "art::ClassLinker::DoResolve*", "art::verifier::*",
                                  "art::OatFileManager::OpenDexFiles*"),
     .roles[SC_ROLE_SERVICE] = ANY("art::Monitor::Lock*", "void art::Monitor::Lock*",
                                   "art::Thread::QuickDeliverException*",
                                   "*art::Thread::CreateInternalStackTrace*"),
     .otherwise = SC_ROLE_LIBRARY},

    {SC_RUNTIME_HOTSPOT,
     .files = ANY("libjvm.so", "libjli.so"),
     .roles[SC_ROLE_COLLECTOR] = ANY("G1*", "PS*", "ZDriver*", "ZWorker*", "Shenandoah*", "VM_G1*",
                                     "VM_GenCollect*", "VM_Parallel*", "VM_Serial*", "GangWorker::*",
                                     "WorkerThread::*", "ConcurrentGCThread::*", "GenCollectedHeap::*",
                                     "ParallelScavengeHeap::*", "SerialHeap::*", "DefNewGeneration::*"),
     .roles[SC_ROLE_COMPILER] = ANY("CompileBroker::*", "C2Compiler::*", "Compile::*", "Compilation::*",
                                    "Deoptimization::*"),
     .roles[SC_ROLE_LOADER] = ANY("SystemDictionary::*", "ClassFileParser::*", "ClassLoader::*",
                                  "KlassFactory::*", "InstanceKlass::link_class*", "Verifier::*",
                                  "JVM_DefineClass*", "JVM_LookupDefineClass"),
     .otherwise = SC_ROLE_RUNTIME},
    {SC_RUNTIME_HOTSPOT, .names = ANY("Interpreter"), .otherwise = SC_ROLE_INTERPRETER},
    {SC_RUNTIME_HOTSPOT,
     .names = ANY("StubRoutines*", "call_stub", "I2C/C2I adapters*", "MethodHandles adapters",
                  "vtable chunks", "vtable stub", "itable stub", "InlineCacheBuffer", "_new_*_Java",
                  "_complete_monitor_*_Java", "_rethrow_Java", "resolve_*_call", "wrong_method_stub",
                  "ic_miss_stub", "g1_*_slow", "SafepointBlob", "ExceptionBlob", "UncommonTrapBlob",
                  "DeoptimizationBlob", "new_*Runtime1 stub", "fast_new_*Runtime1 stub",
                  "slow_subtype_check Runtime1 stub", "counter_overflow Runtime1 stub"),
     .otherwise = SC_ROLE_STUB},

    {SC_RUNTIME_PYTHON,
     .names = ANY("py::*:/*", "py::*:<*", "py::*.py"),
     .is_script = true,
     .roles[SC_ROLE_LIBRARY] = ANY("*/lib/python3*", "*/lib64/python3*", "*:<frozen *"),
     .roles[SC_ROLE_OWN] = ANY("*/site-packages/*", "*/dist-packages/*"),
     .roles[SC_ROLE_LOADER] = ANY("*:<frozen importlib.*")},
    {SC_RUNTIME_PYTHON,
     .files = ANY("python", "python2*", "python3*", "libpython*"),
     .names = ANY("_Py*"),
     .roles[SC_ROLE_LIBRARY] = ANY("builtin_*"),
     .roles[SC_ROLE_DISPATCH] = ANY("_PyEval_*", "PyEval_Eval*", "_PyFrame_*", "_PyThreadState_P*Frame*",
                                    "*_Vectorcall*", "*vectorcall*", "PyObject_Call*", "_PyObject_Call*",
                                    "_PyObject_FastCall*", "_PyObject_MakeTpCall*", "_PyVectorcall_*",
                                    "cfunction_call*", "py_trampoline_evaluator*", "initialize_locals*",
                                    "clear_thread_frame*", "_Py_trampoline_func_*", "PyUnstable_Code_GetExtra"),
     .roles[SC_ROLE_COLLECTOR] = ANY("gc_collect*", "_PyGC_Collect*", "PyGC_Collect*", "_Py_RunGC*"),
     .otherwise = SC_ROLE_RUNTIME},
    {SC_RUNTIME_PYTHON, .paths = ANY("*/lib-dynload/*"), .otherwise = SC_ROLE_LIBRARY},

    {SC_RUNTIME_V8,
     .names = ANY("JS:*", "LazyCompile:*", "Function:*", "Script:*", "Eval:*", "InterpretedFunction:*"),
     .but_not = ANY("JS::*", "Function::*", "Script::*", "Eval::*"),
     .is_script = true,
     .roles[SC_ROLE_LIBRARY] = ANY("* node:*")},
    {SC_RUNTIME_V8,
     .names = ANY("Builtins_*", "Builtin:*", "BytecodeHandler:*"),
     .roles[SC_ROLE_STUB] = ANY("*Trampoline", "*JSEntry*", "*JSRunMicrotasksEntry", "*JSConstruct*",
                                "*JSBuiltinsConstructStub", "*CEntry_*", "*CallFunction_*", "*Call_Receiver*",
                                "*CallApiCallback*", "*AdaptorWithBuiltinExitFrame", "*ArgumentsAdaptor*",
                                "*BaselineOutOfLinePrologue", "*BaselineLeaveFrame", "*CompileLazy",
                                "*InterpreterPushArgs*", "*RunMicrotasks", "*PromiseFulfillReactionJob",
                                "*AwaitResolveClosure"),
     .roles[SC_ROLE_INTERPRETER] = ANY("*InterpreterEntryTrampoline*", "*InterpreterEnterAt*",
                                       "Builtins_*Handler", "BytecodeHandler:*"),
     .otherwise = SC_ROLE_LIBRARY},
    {SC_RUNTIME_V8,
     .files = ANY("node", "nodejs", "libnode.so*"),
     .names = ANY("v8::*"),
     .roles[SC_ROLE_COLLECTOR] = ANY("v8::internal::Heap::CollectGarbage*", "v8::internal::Scavenger*",
                                     "v8::internal::MarkCompactCollector::*", "v8::internal::Sweeper::*",
                                     "v8::internal::ConcurrentMarking::*", "v8::internal::Minor*",
                                     "v8::internal::IncrementalMarking*", "v8::internal::PageEvacuationJob::*",
                                     "v8::internal::PointersUpdatingJob::*"),
     .roles[SC_ROLE_COMPILER] = ANY("v8::internal::Compiler::*", "v8::internal::compiler::*",
                                    "v8::internal::OptimizingCompileDispatcher::*", "v8::internal::maglev::*",
                                    "v8::internal::baseline::*", "v8::internal::Deoptimizer::*"),
     .otherwise = SC_ROLE_RUNTIME},

    // Java's and Kotlin's standard libraries, under any virtual machine.
    {.files = ANY("libjava.so", "libnio.so", "libnet.so", "libzip.so", "libjimage.so"),
     .names = ANY("java.*", "javax.*", "jdk.*", "sun.*", "com.sun.*", "libcore.*", "dalvik.*", "kotlin.*",
                  "Ljava/*", "Ljdk/*", "Lsun/*", "java/*", "jdk/*", "sun/*"),
     .roles[SC_ROLE_LOADER] = ANY("java.lang.ClassLoader.loadClass*", "java.lang.ClassLoader.defineClass*"),
     .otherwise = SC_ROLE_LIBRARY},

    // C, C++ and Rust. A static program has no file to tell its C library by.
    {.files = ANY("libc.so*", "libc-2.*", "libm.so*", "libm-2.*", "libpthread*", "libdl.so*", "librt.so*",
                  "ld-linux*", "ld-2.*", "ld-musl*", "linker", "linker64", "libc++*", "libstdc++*",
                  "libgcc_s*", "libstd-*.so", "[vdso]"),
     .names = ANY("std::*", "__gnu_cxx::*", "__cxa_*", "operator new*", "operator delete*", "core::*",
                  "alloc::*", "hashbrown::*", "__rust*", "__rdl_*", "_start", "__libc_*", "__GI_*",
                  "__futex_*", "__pthread_*", "pthread_*", "syscall", "start_thread", "malloc", "calloc",
                  "realloc", "free", "_int_malloc", "_int_free*", "__mem*", "__str*", "qsort*",
                  "msort_with_tmp*"),
     .but_not = ANY("core::*)", "core::*) const", "alloc::*)", "alloc::*) const"), // C++, not Rust.
     .otherwise = SC_ROLE_LIBRARY},

    {SC_RUNTIME_GO,
     .names = ANY("runtime.*", "runtime/*", "internal/*", "vendor/golang.org/*", "archive/*", "bufio.*",
                  "bytes.*", "cmp.*", "compress/*", "container/*", "context.*", "crypto.*", "crypto/*",
                  "database/sql*", "encoding/*", "errors.*", "fmt.*", "go/*", "hash/*", "html.*", "html/*",
                  "image.*", "image/*", "io.*", "io/*", "iter.*", "log.*", "log/*", "maps.*", "math.*",
                  "math/*", "mime.*", "mime/*", "net.*", "net/*", "os.*", "os/*", "path.*", "path/*",
                  "reflect.*", "regexp.*", "regexp/*", "slices.*", "sort.*", "strconv.*", "strings.*",
                  "sync.*", "sync/*", "syscall.*", "testing.*", "text/*", "time.*", "unicode.*", "unicode/*",
                  "aeshashbody", "memeqbody", "cmpbody", "indexbytebody", "gcWriteBarrier"),
     // What compilers add to C's names, and Java's packages in folded stacks.
     .but_not = ANY("*.part.*", "*.isra.*", "*.constprop.*", "*.lto_priv.*", "*.llvm.*", "*.cold",
                    "io.*.*.*.*", "net.*.*.*.*"),
     .is_native = true,
     .roles[SC_ROLE_COLLECTOR] = ANY("runtime.gc*", "runtime.bgsweep*", "runtime.bgscavenge*",
                                     "runtime.sweepone", "runtime.(*sweepLocked).sweep", "runtime.wbBuf*",
                                     "runtime.scanobject", "runtime.markroot*"),
     .otherwise = SC_ROLE_LIBRARY},
};
// clang-format on

static bool matches(const char *pattern, sc_span text)
{
    const char *after_star = NULL;
    size_t star_end = 0;
    for (size_t at = 0; at < text.size;) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = at;
            if (!*pattern)
                return true;
        } else if (*pattern && *pattern == text.data[at]) {
            pattern++;
            at++;
        } else if (after_star) {
            pattern = after_star;
            at = ++star_end;
        } else {
            return false;
        }
    }
    return !pattern[*pattern == '*'];
}

static bool matches_any(patterns list, sc_span text)
{
    for (; list && *list && text.size; list++)
        if ((**list == *text.data || **list == '*') && matches(*list, text))
            return true;
    return false;
}

typedef struct {
    sc_span name;
    sc_span short_name;
    sc_span path;
    sc_span file;
    sc_code_kind kind;
} subject;

static bool has_name(patterns list, const subject *function)
{
    return matches_any(list, function->name) || (function->short_name.size != function->name.size &&
                                                 matches_any(list, function->short_name));
}

static bool belongs(const row *candidate, const subject *function)
{
    if (candidate->is_native && function->kind != SC_CODE_NATIVE)
        return false;
    return matches_any(candidate->files, function->file) ||
           matches_any(candidate->paths, function->path) ||
           (has_name(candidate->names, function) && !has_name(candidate->but_not, function));
}

static sc_role role_in(const row *home, const subject *function)
{
    if (has_name(home->roles[SC_ROLE_OWN], function))
        return SC_ROLE_OWN;
    for (sc_role role = SC_ROLE_COUNT - 1; role > SC_ROLE_OWN; role--)
        if (has_name(home->roles[role], function))
            return role;
    return home->otherwise;
}

// As "<&T as core::fmt::Display>::fmt": only Rust itself may implement its traits for such a type.
static bool is_rusts_own_method(sc_span name)
{
    sc_span type;
    sc_span trait;
    return sc_span_starts_with(name, "<") && sc_span_split(name, " as ", &type, &trait) &&
           !sc_span_contains(type, "::") &&
           matches_any(ANY("core::*", "std::*", "alloc::*"), trait);
}

sc_origin sc_origin_of(sc_span name, sc_span short_name, sc_span path, sc_code_kind kind)
{
    if (kind == SC_CODE_KERNEL || is_rusts_own_method(name))
        return (sc_origin){SC_ROLE_LIBRARY};
    subject function = {name, short_name, path, sc_span_base_name(path), kind};
    bool is_generated = kind != SC_CODE_NATIVE || sc_span_starts_with(function.file, "jitted-");
    for (const row *home = rows; home < rows + SC_COUNT(rows); home++)
        if (belongs(home, &function))
            return (sc_origin){(uint8_t)role_in(home, &function), (uint8_t)home->runtime,
                               home->is_script || (is_generated && !home->runtime)};
    return (sc_origin){SC_ROLE_OWN, .is_script = is_generated};
}

size_t sc_tier_mark_offset(sc_span name)
{
    static const char *const prefixes[] = {"JS:", "LazyCompile:", "Function:", "Script:", "Eval:"};
    for (size_t i = 0; i < SC_COUNT(prefixes); i++) {
        size_t size = strlen(prefixes[i]);
        if (name.size > size && sc_span_starts_with(name, prefixes[i]) && name.data[size] &&
            strchr("~^+*", name.data[size]))
            return size;
    }
    return 0;
}
