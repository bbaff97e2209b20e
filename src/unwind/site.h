// All that is known about leaving a frame from one address.
#ifndef SC_UNWIND_SITE_H
#define SC_UNWIND_SITE_H

#include "unwind/exidx.h"
#include "unwind/rule.h"

typedef enum {
    SC_SITE_RULE,
    SC_SITE_EXIDX,
    SC_SITE_OUTERMOST, // Its table says that it has no caller.
    SC_SITE_NO_TABLE,  // Its file is here, and does not describe it.
    SC_SITE_GENERATED, // Code that no file holds, named by a perf map or a jitdump.
    SC_SITE_VDSO,      // In the kernel's own library, of which there is no copy.
    SC_SITE_NO_FILE,
} sc_site_kind;

typedef struct {
    sc_site_kind kind;
    bool follows_wide_call; // On 32-bit ARM: the call that returns here is known to be 4 bytes.
    union {
        const sc_rule *rule;
        sc_exidx_program program;
    };
} sc_site;

static inline bool sc_site_has_table(const sc_site *site)
{
    return site->kind == SC_SITE_RULE || site->kind == SC_SITE_EXIDX ||
           site->kind == SC_SITE_OUTERMOST;
}

#endif
