// What every fuzz target needs: libFuzzer's entry point, and checks that the sanitizers can see.
#ifndef SC_TESTS_FUZZ_H
#define SC_TESTS_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/span.h"
#include "binary/named_code.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Starts the definition of a target, whose body has the bytes in `input`.
#define FUZZ_TARGET(input)                                                                         \
    static void run_target(sc_span input);                                                         \
    int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)                                   \
    {                                                                                              \
        run_target((sc_span){(const char *)data, size});                                           \
        return 0;                                                                                  \
    }                                                                                              \
    static void run_target(sc_span input)

static inline void require(bool holds, const char *promise)
{
    if (holds)
        return;
    fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}

// Reads every byte of a result, so that one that points outside its input is caught.
static inline void touch(sc_span bytes)
{
    if (bytes.size)
        (void)sc_hash_bytes(bytes.data, bytes.size);
}

// Any input may be refused, so long as the refusal says something.
static inline bool succeeded(sc_error *error)
{
    if (!error)
        return true;
    require(error->message[0], "an error has a message");
    sc_error_destroy(error);
    return false;
}

static inline void touch_code(void *context SC_UNUSED, const sc_named_code *code)
{
    touch(code->name);
}

#endif
