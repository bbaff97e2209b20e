// From an address in a process to its site, through two caches. For one thread.
#ifndef SC_UNWIND_SITES_H
#define SC_UNWIND_SITES_H

#include "process/maps.h"
#include "unwind/site.h"

typedef struct sc_sites sc_sites;

// `signature_mask` has the bits that pointer authentication uses, or is 0 if they are not known.
SC_NEVER_NULL sc_sites *sc_sites_create(const sc_machine *machine, uint64_t signature_mask);
void sc_sites_destroy(sc_sites *sites);

// Chooses the address space of the next lookups, which must stay held until they are done.
void sc_sites_enter(sc_sites *sites, const sc_maps *maps);

// The site of an instruction that was about to run, or NULL if nothing is mapped there. Sites last
// as long as `sites`.
const sc_site *sc_sites_at(sc_sites *sites, uint64_t ip);
// The site of the call that returns to `*address`, from which any signature is removed.
const sc_site *sc_sites_at_return(sc_sites *sites, uint64_t *address);

#endif
