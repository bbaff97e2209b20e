// Names for the addresses of one recording's kernel and its modules.
#ifndef SC_SYMBOLS_KERNEL_H
#define SC_SYMBOLS_KERNEL_H

#include "recording/mmap.h"
#include "symbols/module.h"

SC_NEVER_NULL sc_kernel *sc_kernel_create(sc_modules *modules);
void sc_kernel_destroy(sc_kernel *kernel);

// These three belong to the thread that replays.
// To be called before a kernel mapping that follows a sample.
void sc_kernel_settle(sc_modules *modules);
SC_NEVER_NULL sc_module *sc_kernel_module(sc_kernel *kernel, const sc_mmap *record);
void sc_kernel_set_recorded_kallsyms(sc_kernel *kernel, sc_span text);

// As `sc_preloads_run`, for the module of the kernel's own mapping.
void sc_kernel_preload(sc_module *module);

// As `sc_modules_resolve`, for a mapping from `sc_kernel_module` and a zeroed frame.
SC_NEVER_NULL const sc_binary *sc_kernel_resolve(sc_kernel *kernel, const sc_address *address,
                                                 sc_frame *frame);

#endif
